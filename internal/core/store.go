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
	// plain is the size of a small pointer-free type, or zero.
	plain uint8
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
	entities *handles
	// fresh marks the values that were added and have not started.
	fresh uint64
}

// StoreOf returns the store for T.
func StoreOf[T any](w *World) *Store { return w.StoreFor((*T)(nil)) }

// StoreFor returns the store for the type that a nil pointer points to.
func (w *World) StoreFor(pointer any) *Store {
	if s := w.stores.Get(KeyOfValue(pointer)); s != nil {
		return (*Store)(s)
	}
	return w.Store(reflect.TypeOf(pointer).Elem())
}

// Store returns the store for t, and makes it on first use.
func (w *World) Store(t reflect.Type) *Store {
	if s := Lookup[Store](&w.stores, keyFor(t)); s != nil {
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
	Insert(&w.stores, keyFor(t), s)
	return s
}

func (w *World) newStore(t reflect.Type, name string) *Store {
	s := &Store{w: w, name: name, id: len(w.allStores)}
	s.setType(t)
	w.allStores = append(w.allStores, s)
	return s
}

func (s *Store) setType(t reflect.Type) {
	s.typ, s.layout, s.plain = t, layoutOf(t), 0
	if s.cleanup = len(s.pointers) > 0 || s.boxed(); !s.cleanup {
		s.plain = uint8(s.size)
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
// functions must not nest: an outer one calls its literal itself, which has the
// same effect for a large body.
func Inline(fn func()) { fn() }

// Has reports whether e has the component.
func (s *Store) Has(e Entity) bool {
	i := uint(uint32(e.bits)>>pageBits - s.first)
	return i < uint(len(s.columns)) && s.columns[i].bits&(1<<(e.bits%pageSize)) != 0 && *s.columns[i].entities.at(e.bits) == e
}

// Get returns e's component in s, which must be the store for T, or nil.
func Get[T any](s *Store, e Entity) (value *T) {
	Inline(func() {
		if s.Has(e) {
			value = Values[T]{s.columnOf(e).data}.At(e.index())
		}
	})
	return
}

// Find returns the address of e's component, or nil.
func (s *Store) Find(e Entity) (value Address) {
	Inline(func() {
		if s.Has(e) {
			value = s.ValueOf(e)
		}
	})
	return
}

// FindIn is Find in the store for the type that a nil pointer points to.
func (w *World) FindIn(pointer any, e Entity) Address {
	if s := (*Store)(w.stores.Get(KeyOfValue(pointer))); s != nil {
		return s.Find(e)
	}
	t := reflect.TypeOf(pointer).Elem()
	if w.parallel > 0 && t.Kind() != reflect.Pointer {
		return nil
	}
	return w.Store(t).Find(e)
}

// ValueOf is Find for an entity that is known to have the component.
func (s *Store) ValueOf(e Entity) Address { return s.at(s.columnOf(e).data, e.index()) }

// columnOf returns the column of an entity that is known to have one.
func (s *Store) columnOf(e Entity) *column { return &s.columns[uint(uint32(e.bits)>>pageBits-s.first)] }
