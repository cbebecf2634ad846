package core

import (
	"bytes"
	"math/bits"
	"reflect"
	"slices"
	"unsafe"

	"github.com/tendon/tendon/internal/snapshot"
)

// Invariant for this file: bytes are copied in bulk only into stores whose type
// holds no pointers. All other values go through their type or Store.write.

// Stores returns the stores of the component types, dormant ones too, by name.
func (w *World) Stores() []*Store {
	stores := slices.DeleteFunc(slices.Clone(w.allStores), func(s *Store) bool { return s.hidden })
	slices.SortStableFunc(stores, byName)
	return stores
}

// Name returns the name of the store's type in a save.
func (s *Store) Name() string { return s.name }

// Dormant reports whether the store only records which entities have a type that
// the program has not used yet.
func (s *Store) Dormant() bool { return s.dormant }

// NewDormantStore returns a store that stands in for the named type.
func (w *World) NewDormantStore(name string) *Store {
	s := w.newStore(reflect.TypeFor[struct{}](), name)
	s.dormant = true
	return s
}

// Wake makes a dormant store the one for t. Fill must then give it its values.
func (s *Store) Wake(t reflect.Type) {
	w := s.w
	w.version++
	w.Interrupt()
	s.dormant = false
	s.setType(t)
	Insert(&w.stores, keyFor(t), s)
	for i := range s.late.all() {
		s.columns[i].data = s.newSlab(0)
	}
	for _, k := range s.kinds {
		if s.cleanup {
			k.cleanup = append(k.cleanup, s)
		}
		at := slices.Index(k.stores, s)
		for _, x := range k.extents {
			x.slabs[at] = s.newSlab(x.class)
			for i := range x.pages {
				s.column(x.first + uint32(i)).data = s.cell(x.slabs[at], i*pageSize)
			}
		}
	}
}

// Presence lists the store's components, but for the slots that leave returns.
func (s *Store) Presence(leave func(page uint32) uint64) []snapshot.Presence {
	list := make([]snapshot.Presence, 0, s.attached)
	for i := range s.occupied.all() {
		c, p := &s.columns[i], s.w.pages[s.first+i]
		if slots := c.bits & p.alive &^ leave(p.index); slots != 0 {
			list = append(list, snapshot.Presence{Page: p.index, Slots: slots, Waiting: (c.fresh | p.born) & slots})
		}
	}
	return list
}

// Slots returns the slots of a page that have the component.
func (s *Store) Slots(page uint32) uint64 { return s.bits(page) & s.w.pages[page].alive }

// runs calls fn for each stretch of adjacent values in mask, until it returns false.
func (s *Store) runs(mask uint64, fn func(start, n int) bool) bool {
	for mask != 0 {
		start, n := bits.TrailingZeros64(mask), 1
		if !s.boxed() {
			n = bits.TrailingZeros64(^(mask >> start))
		}
		if !fn(start, n) {
			return false
		}
		mask &= fullPage << (start + n)
	}
	return true
}

// Runs calls fn for each stretch of n adjacent values in list, until it fails.
// They belong to the slots from first on.
func (s *Store) Runs(list []snapshot.Presence, fn func(first uint32, n int, values Address) error) (err error) {
	for i := 0; i < len(list) && err == nil; i++ {
		page, c := list[i].Page, s.column(list[i].Page)
		if n := s.fullPages(list[i:]); n > 1 {
			err, i = fn(page<<pageBits, n*pageSize, c.data), i+n-1
			continue
		}
		s.runs(list[i].Slots, func(start, n int) bool {
			err = fn(page<<pageBits+uint32(start), n, s.at(c.data, start))
			return err == nil
		})
	}
	return err
}

// fullPages counts the full pages at the start of list that lie in one slab.
func (s *Store) fullPages(list []snapshot.Presence) (n int) {
	first := list[0].Page
	if s.boxed() || s.late.has(first-s.first) {
		return 0
	}
	x := s.w.pages[first].extent
	for n < len(list) && list[n].Slots == fullPage && list[n].Page == first+uint32(n) && s.w.pages[list[n].Page].extent == x {
		n++
	}
	return n
}

// Fill gives the entities in list the values that lie side by side at values,
// calling no system.
func (s *Store) Fill(list []snapshot.Presence, values Address) {
	var offset uintptr
	for _, presence := range list {
		p := s.w.pages[presence.Page]
		c := s.column(p.index)
		if c == nil || c.entities == nil {
			c = s.attachLate(p)
		}
		s.occupied.set(p.index - s.first)
		if c.bits |= presence.Slots; presence.Waiting != 0 {
			s.markFresh(c, p.index, presence.Waiting)
		}
		s.runs(presence.Slots, func(start, n int) bool {
			from, size := unsafe.Add(values, offset), uintptr(n)*s.size
			if offset += size; len(s.pointers) == 0 && !s.boxed() {
				copy(unsafe.Slice((*byte)(s.cell(c.data, start)), size), unsafe.Slice((*byte)(from), size))
				return true
			}
			if !s.boxed() && n > 1 {
				reflect.Copy(reflect.SliceAt(s.typ, s.cell(c.data, start), n), reflect.SliceAt(s.typ, from, n))
				return true
			}
			for i := range n {
				s.write(c.data, start+i, unsafe.Add(from, uintptr(i)*s.size))
			}
			return true
		})
	}
}

// Watches returns the watches of the type's Change systems.
func (s *Store) Watches() []*Watch {
	if s.hooks == nil {
		return nil
	}
	return s.hooks.watches
}

// Key identifies the watch among those of its type.
func (watch *Watch) Key() SystemKey { return watch.key }

// Pending narrows a list of components to those that the watch will fire for.
// With exact, values whose bytes differ are taken to differ.
func (watch *Watch) Pending(list []snapshot.Presence, exact bool) (pending []snapshot.Presence) {
	s := watch.store
	for _, p := range list {
		var differ uint64
		for slot := range snapshot.Slots(p.Page, p.Slots&watch.seen.bits(p.Page)) {
			i := int(slot % pageSize)
			now, seen := s.at(s.column(p.Page).data, i), s.at(watch.seen.column(p.Page).data, i)
			if !bytes.Equal(s.bytes(now), s.bytes(seen)) && (exact || !s.equal(now, seen)) {
				differ |= 1 << i
			}
		}
		if differ != 0 {
			pending = append(pending, snapshot.Presence{Page: p.Page, Slots: differ})
		}
	}
	return pending
}

func (s *Store) equal(a, b Address) bool {
	x, y := reflect.NewAt(s.typ, a).Elem(), reflect.NewAt(s.typ, b).Elem()
	return x.Comparable() && y.Comparable() && x.Equal(y)
}

// Drop takes the components in list from a dormant store.
func (s *Store) Drop(list []snapshot.Presence) {
	for _, p := range list {
		for slot := range snapshot.Slots(p.Page, p.Slots) {
			s.erase(s.column(p.Page), s.w.entityAt(slot))
		}
	}
}
