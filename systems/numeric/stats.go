// Package numeric holds an entity's stats, such as speed or damage: each is a
// base value and modifiers, keyed by an enum of the game's own.
//
// [SetBase], [Add], [Remove] and [RemoveSource] change a stat and publish
// [Changed], and [Get] reads it. There is no module to install.
package numeric

import (
	"cmp"
	"maps"
	"slices"

	"github.com/tendon/tendon/ecs"
)

// Stats is the component that holds the stats keyed by K. The zero value has
// every stat at 0, and the functions that change a stat add it where needed.
type Stats[K cmp.Ordered] struct {
	list []stat[K] `save:"copy"` // by rising key
	// owner is the entity that may write to list. One value can be given to many
	// entities, and each makes its own copy before its first write.
	owner ecs.Entity
}

type stat[K cmp.Ordered] struct {
	key       K
	base      float64
	modifiers []applied // in the order added
	totals    totals
}

type applied struct {
	id       uint64
	modifier Modifier
}

// totals are the sums of a stat's modifiers. They are only ever added to, or
// summed afresh: subtracting would leave rounding behind.
type totals struct{ flat, percent, finalFlat, finalPercent float64 }

func (t *totals) add(m Modifier) {
	if m.Final {
		t.finalFlat += m.Flat
		t.finalPercent += m.Percent
	} else {
		t.flat += m.Flat
		t.percent += m.Percent
	}
}

func (s *stat[K]) value() float64 {
	t := s.totals
	return raise(raise(s.base+t.flat, t.percent)+t.finalFlat, t.finalPercent)
}

// raise divides last, so that whole numbers give whole results where they should.
func raise(value, percent float64) float64 {
	if percent == 0 {
		return value
	}
	return value * (100 + percent) / 100
}

// NewStats returns the component with the given base values, for Spawn or Prefab.
// It panics on a value that is NaN or infinite.
func NewStats[K cmp.Ordered](bases map[K]float64) Stats[K] {
	var s Stats[K]
	for _, key := range slices.Sorted(maps.Keys(bases)) {
		checkFinite(key, "base", bases[key])
		s.list = append(s.list, stat[K]{key: key, base: bases[key]})
	}
	return s
}

// Get returns a stat with its modifiers applied. On nil it returns 0.
func (s *Stats[K]) Get(key K) float64 {
	if st := s.find(key); st != nil {
		return st.value()
	}
	return 0
}

// Base returns a stat without its modifiers. On nil it returns 0.
func (s *Stats[K]) Base(key K) float64 {
	if st := s.find(key); st != nil {
		return st.base
	}
	return 0
}

// Modifiers returns a copy of a stat's modifiers, in the order added.
func (s *Stats[K]) Modifiers(key K) []Modifier {
	var all []Modifier
	if st := s.find(key); st != nil {
		for _, a := range st.modifiers {
			all = append(all, a.modifier)
		}
	}
	return all
}

// Clone returns a copy that shares nothing, to give another entity the same stats.
func (s Stats[K]) Clone() Stats[K] {
	list := slices.Clone(s.list)
	for i := range list {
		list[i].modifiers = slices.Clone(list[i].modifiers)
	}
	return Stats[K]{list: list}
}

// search returns where key is or belongs. It is on the path of every Get, where
// the standard searches cost a call or a copy of a stat for each step.
func (s *Stats[K]) search(key K) (index int, found bool) {
	lo, hi := 0, len(s.list)
	for lo < hi {
		if mid := (lo + hi) / 2; s.list[mid].key < key {
			lo = mid + 1
		} else {
			hi = mid
		}
	}
	return lo, lo < len(s.list) && s.list[lo].key == key
}

func (s *Stats[K]) find(key K) *stat[K] {
	if s == nil {
		return nil
	}
	if i, found := s.search(key); found {
		return &s.list[i]
	}
	return nil
}

// writable returns e's stat, making it if need be, or nil if e is dead.
func writable[K cmp.Ordered](w *ecs.World, e ecs.Entity, key K) *stat[K] {
	s := ecs.Get[Stats[K]](w, e)
	if s == nil {
		s = ecs.Add(w, e, Stats[K]{})
	}
	if s == nil {
		return nil
	}
	if s.owner != e {
		*s = s.Clone()
		s.owner = e
	}
	i, found := s.search(key)
	if !found {
		s.list = slices.Insert(s.list, i, stat[K]{key: key})
	}
	return &s.list[i]
}
