package numeric

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
)

// Modifier changes a stat for as long as it is applied. A stat is its base plus
// every Flat, raised by the sum of every Percent. The Final modifiers are then
// applied to that result in the same way.
type Modifier struct {
	// Flat is added to the value.
	Flat float64
	// Percent raises the value: 25 is a quarter more, and -100 leaves nothing.
	Percent float64
	// Final puts the modifier in the second round, as for a stun that no bonus
	// may outweigh.
	Final bool
	// Source names where it came from, for [RemoveSource] and for display.
	Source string
}

// Handle refers to one applied modifier. It is plain data, so a component or a
// timer's event can hold it across a save.
type Handle[K cmp.Ordered] struct {
	entity ecs.Entity
	key    K
	id     uint64
}

// Changed is published at once when the result of a stat changes, and only then.
type Changed[K cmp.Ordered] struct {
	Entity   ecs.Entity
	Stat     K
	Old, New float64
}

// Target returns the entity whose stat changed.
func (c Changed[K]) Target() ecs.Entity { return c.Entity }

// Key returns the stat, for events.SubscribeKey.
func (c Changed[K]) Key() K { return c.Stat }

// serial is the resource that numbers modifiers. Being the world's, it keeps an
// old Handle from matching a modifier of a Stats that was added later.
type serial struct{ last uint64 }

// Get returns a stat of e with its modifiers applied, or 0 if it was never set.
func Get[K cmp.Ordered](w *ecs.World, e ecs.Entity, key K) float64 {
	return ecs.Get[Stats[K]](w, e).Get(key)
}

// SetBase sets a stat's value before modifiers. It does nothing on a dead
// entity, and panics on NaN or an infinity.
func SetBase[K cmp.Ordered](w *ecs.World, e ecs.Entity, key K, base float64) {
	checkFinite(key, "base", base)
	change(w, e, key, func(s *stat[K]) { s.base = base })
}

// Add applies a modifier to a stat. On a dead entity it returns the zero Handle.
// It panics on NaN or an infinity.
func Add[K cmp.Ordered](w *ecs.World, e ecs.Entity, key K, m Modifier) (h Handle[K]) {
	checkFinite(key, "Flat", m.Flat)
	checkFinite(key, "Percent", m.Percent)
	change(w, e, key, func(s *stat[K]) {
		ids := ecs.Resource[serial](w)
		ids.last++
		h = Handle[K]{e, key, ids.last}
		s.modifiers = append(s.modifiers, applied{h.id, m})
		s.totals.add(m)
	})
	return h
}

// Remove takes a modifier off. The stat becomes, to the last bit, what it would
// be had the modifier never been added. Removing it again does nothing.
func Remove[K cmp.Ordered](w *ecs.World, h Handle[K]) {
	removeWhere(w, h.entity, h.key, func(a applied) bool { return a.id == h.id })
}

// RemoveSource takes every modifier with the given Source off e's stats, with
// at most one event per stat.
func RemoveSource[K cmp.Ordered](w *ecs.World, e ecs.Entity, source string) {
	stats := ecs.Get[Stats[K]](w, e)
	if stats == nil {
		return
	}
	// Handlers may change the stats in any way, so the loop runs over a copy.
	keys := make([]K, 0, 32)
	for i := range stats.list {
		keys = append(keys, stats.list[i].key)
	}
	for _, key := range keys {
		removeWhere(w, e, key, func(a applied) bool { return a.modifier.Source == source })
	}
}

func removeWhere[K cmp.Ordered](w *ecs.World, e ecs.Entity, key K, match func(applied) bool) {
	if ecs.Get[Stats[K]](w, e).find(key) == nil {
		return
	}
	change(w, e, key, func(s *stat[K]) {
		s.modifiers = slices.DeleteFunc(s.modifiers, match)
		s.totals = totals{}
		for _, a := range s.modifiers {
			s.totals.add(a.modifier)
		}
	})
}

func change[K cmp.Ordered](w *ecs.World, e ecs.Entity, key K, edit func(*stat[K])) {
	s := writable(w, e, key)
	if s == nil {
		return
	}
	old := s.value()
	edit(s)
	if now := s.value(); cmp.Compare(old, now) != 0 {
		events.Publish(w, Changed[K]{e, key, old, now})
	}
}

func checkFinite[K cmp.Ordered](key K, part string, value float64) {
	if math.IsNaN(value) || math.IsInf(value, 0) {
		panic(fmt.Sprintf("numeric: the %s for stat %v is %v; pass a finite number", part, key, value))
	}
}
