package core

import (
	"cmp"
	"math/bits"
	"reflect"
	"slices"
	"time"
)

// Stats counts what a world holds.
type Stats struct {
	// Entities is the number of live entities.
	Entities int
	// Slots is the number of entity slots that have memory behind them.
	Slots int
	// Types has an entry for each component type in use, sorted by name.
	Types []TypeStats
}

// TypeStats counts the components of one type.
type TypeStats struct {
	Type  reflect.Type
	Count int
	// Bytes is the memory set aside for values, without what they point to.
	Bytes int
}

// Stats counts entities, components and bytes.
func (w *World) Stats() Stats {
	stats := Stats{Entities: w.live}
	for _, p := range w.pages {
		if p != &w.void {
			stats.Slots += pageSize
		}
	}
	for _, s := range slices.SortedStableFunc(slices.Values(w.allStores), byName) {
		if !s.shown() {
			continue
		}
		t := TypeStats{Type: s.typ, Bytes: s.attached * pageSize * int(s.stride)}
		for i := range s.occupied.all() {
			t.Count += bits.OnesCount64(s.columns[i].bits & w.pages[s.first+i].alive)
		}
		if s.boxed() {
			t.Bytes += t.Count * int(s.size)
		}
		stats.Types = append(stats.Types, t)
	}
	return stats
}

func byName(a, b *Store) int { return cmp.Compare(a.name, b.name) }

// shown reports whether the store is for a type that the program knows.
func (s *Store) shown() bool { return !s.hidden && !s.dormant }

// storesOf returns the shown stores that have a value in a slot, sorted by name.
func (p *page) storesOf(slot uint64) []*Store {
	stores := slices.SortedStableFunc(p.stores(), byName)
	return slices.DeleteFunc(stores, func(s *Store) bool { return !s.shown() || s.bits(p.index)&slot == 0 })
}

// Components returns pointers to e's components, sorted by type name.
func (w *World) Components(e Entity) (pointers []any) {
	if !w.present(e) {
		return nil
	}
	for _, s := range w.pages[e.page()].storesOf(e.bit()) {
		if value := s.Find(e); value != nil {
			pointers = append(pointers, reflect.NewAt(s.typ, value).Interface())
		}
	}
	return pointers
}

// Info describes a system, handler, timer or task.
type Info struct {
	Site  *Site
	Scope ScopeID
	// Left is the time until a timer fires or a sleeping task wakes.
	Left time.Duration
	// Lost is set if a save would neither hold it nor bring it back, and it was
	// not marked as fine to lose.
	Lost bool
}

// Info describes a system or handler.
func (s *System) Info() Info {
	return Info{Site: &s.Site, Scope: s.ScopeID(), Lost: !s.Recurs() && !s.Options.Transient}
}

// Registered describes what is registered on the world, its modules and its
// entities, in that order.
func (w *World) Registered() (all []Info) {
	w.EachItem(func(item Item) {
		if described, ok := item.(interface{ Info() Info }); ok {
			if info := described.Info(); info.Site != nil {
				all = append(all, info)
			}
		}
	})
	return all
}
