package core

import (
	"fmt"
	"reflect"

	"github.com/tendon/tendon/internal/codec"
)

// Store holds the components of one type.
type Store struct {
	// columns[i] belongs to page first+i. first is a multiple of 64, so that
	// the summaries of all stores line up word by word.
	columns []column
	first   uint32
	// words is the size in 8-byte words of a small pointer-free type, or zero.
	words uint8
	// cleanup is set if removing a value takes more than clearing its bit.
	cleanup bool
	// hidden stores hold what a Change system has seen.
	hidden bool
	// tagged is set once a lifecycle system has registered on its entity's scope.
	tagged    bool
	listFresh bool
	listTidy  bool
	w         *World
	// hooks is nil until the type has a lifecycle system or a requirement.
	hooks *hookSet

	// Summaries over columns: those with a value, with a value that has not
	// started, and with data of their own instead of a part of a kind's slab.
	occupied, fresh, late bitset

	layout
	typ  reflect.Type
	name string
	id   int
	// kinds lists the kinds that have the type.
	kinds []*kind
	// dormant is set while it stands in for a saved type that the program has not used.
	dormant bool

	attached, mostAttached int
	// drained counts the late columns that ran empty since the last tidy.
	drained int
	// vacated lists the slots whose large value was removed.
	vacated    []uint32
	spareSlabs [largestClass + 1]Spares[Address]
	spareBoxes Spares[Address]

	// due lists the components that start in this tick, and vetted says that
	// one Start system has been over them.
	due    []pageSlots
	vetted bool

	// copier is set once a prefab or a requirement has stored a value.
	copier *copier
	// required is what Add brings along, as of requiredEpoch.
	required      []part
	requiredEpoch int
}

// column is one type's share of one page.
type column struct {
	// bits marks the slots that have the component. It says nothing of empty slots.
	bits uint64
	data Address
	// entities repeats the page's, so that a look-up reads nothing else. It is
	// nil while the column has no data.
	entities *[pageSize]Entity
	// fresh marks the values that were added and have not started.
	fresh uint64
}

// StoreOf returns the store for T.
func StoreOf[T any](w *World) *Store {
	if s := w.stores.Get(KeyOf(reflect.TypeFor[T]())); s != nil {
		return (*Store)(s)
	}
	return w.Store(reflect.TypeFor[T]())
}

// Store returns the store for t, and makes it on first use.
func (w *World) Store(t reflect.Type) *Store {
	if s := Lookup[Store](&w.stores, KeyOf(t)); s != nil {
		return s
	}
	switch {
	case t.Kind() == reflect.Pointer:
		panic(fmt.Sprintf("ecs: got %v as a component; use the value type %v, not a pointer", t, t.Elem()))
	case t == reflect.TypeFor[Parentage]():
		panic("ecs: got ChildOf as a component; pass it to Spawn, or call SetParent")
	}
	w.MustBeSerial("the first use of " + t.String())
	if w.keeper != nil && w.keeper.WakeStore(t) {
		return w.Store(t)
	}
	s := w.newStore(t, TypeName(t))
	Insert(&w.stores, KeyOf(t), s)
	return s
}

func (w *World) newStore(t reflect.Type, name string) *Store {
	s := &Store{w: w, name: name, id: len(w.allStores)}
	s.setType(t)
	w.allStores = append(w.allStores, s)
	return s
}

func (s *Store) setType(t reflect.Type) {
	s.typ, s.layout, s.words = t, layoutOf(t), 0
	s.cleanup = len(s.pointers) > 0 || s.boxed()
	if !s.cleanup && s.size%8 == 0 {
		s.words = uint8(s.size / 8)
	}
}

// TypeName returns t's name in a save, with the full path of its package.
func TypeName(t reflect.Type) string { return codec.Name(t) }

// Type returns the type of the store's values.
func (s *Store) Type() reflect.Type { return s.typ }

// column returns the store's column for a page, or nil if it is out of range.
func (s *Store) column(page uint32) *column {
	if i := uint(page - s.first); i < uint(len(s.columns)) {
		return &s.columns[i]
	}
	return nil
}

// bits returns the bits of the store's column for a page.
func (s *Store) bits(page uint32) uint64 {
	if i := uint(page - s.first); i < uint(len(s.columns)) {
		return s.columns[i].bits
	}
	return 0
}

// Inline calls fn. A function whose body is a literal passed to Inline is cheap
// in the compiler's eyes, so it is inlined, and the literal with it. Such
// functions must not nest.
func Inline(fn func()) { fn() }

// Get returns e's component in s, which must be the store for T, or nil.
func Get[T any](s *Store, e Entity) (value *T) {
	Inline(func() {
		if i := uint(uint32(e.bits)>>pageBits - s.first); i < uint(len(s.columns)) {
			c, at := &s.columns[i], e.bits%pageSize
			if c.bits&(1<<at) != 0 && c.entities[at] == e {
				value = At[T](c.data, int(at))
			}
		}
	})
	return
}

// Has reports whether e has the component.
func (s *Store) Has(e Entity) bool {
	i := uint(uint32(e.bits)>>pageBits - s.first)
	return i < uint(len(s.columns)) &&
		s.columns[i].bits&(1<<(e.bits%pageSize)) != 0 && s.columns[i].entities[e.bits%pageSize] == e
}

// Find returns the address of e's component, or nil.
func (s *Store) Find(e Entity) Address {
	if !s.Has(e) {
		return nil
	}
	return s.valueOf(e)
}

// valueOf is Find for an entity that is known to have the component.
func (s *Store) valueOf(e Entity) Address { return s.at(s.columns[e.page()-s.first].data, e.index()) }

// erase takes away a component that e has, calling no system.
func (s *Store) erase(e Entity) {
	i := e.page() - s.first
	c := &s.columns[i]
	c.bits &^= e.bit()
	c.fresh &^= e.bit()
	if s.cleanup {
		s.releaseValue(c, e)
	}
	if !s.late.has(i) {
		p := s.w.pages[e.page()]
		if p.thinned = true; c.bits&p.alive == 0 {
			s.occupied.unset(i)
		}
	} else if c.bits == 0 {
		s.occupied.unset(i)
		if s.drained++; s.drained > 64+len(s.late) {
			s.wantTidy()
		}
	}
}

func (s *Store) releaseValue(c *column, e Entity) {
	if len(s.pointers) > 0 {
		s.release(s.at(c.data, e.index()))
	}
	if s.boxed() {
		s.vacated = append(s.vacated, e.slot())
		s.wantTidy()
	}
}

// GetIn is Get for the world's store of T.
func GetIn[T any](w *World, e Entity) *T {
	s := (*Store)(w.stores.Get(KeyOf(reflect.TypeFor[T]())))
	if s == nil {
		if w.parallel > 0 && reflect.TypeFor[T]().Kind() != reflect.Pointer {
			return nil
		}
		s = StoreOf[T](w)
	}
	return Get[T](s, e)
}
