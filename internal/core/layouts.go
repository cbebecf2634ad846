package core

import (
	"cmp"
	"fmt"
	"math/bits"
	"reflect"
	"slices"
	"sync"
)

// Layout counts the entities that have one set of components.
type Layout struct {
	Types []reflect.Type
	Count int
}

// String gives the count and the types.
func (l Layout) String() string { return fmt.Sprintf("%d × %v", l.Count, l.Types) }

// Layouts counts the live entities by their set of components, the commonest first.
func (w *World) Layouts() (all []Layout) {
	var places layoutTable[int]
	for _, p := range w.pages {
		places.split(p, p.alive, func(types []reflect.Type) int {
			all = append(all, Layout{Types: types})
			return len(all) - 1
		}, func(place int, alike uint64) { all[place].Count += bits.OnesCount64(alike) })
	}
	slices.SortStableFunc(all, func(a, b Layout) int {
		return cmp.Or(b.Count-a.Count, slices.CompareFunc(a.Types, b.Types, func(a, b reflect.Type) int {
			return cmp.Compare(TypeName(a), TypeName(b))
		}))
	})
	return all
}

// layoutTable holds a value for each set of component types that it has met.
type layoutTable[V any] struct {
	// values is keyed by a bit per store.
	values map[string]V
	key    []byte
}

// split calls visit for each group of a page's slots that have the same types.
// It first calls meet for a set of types that is new to the table.
func (t *layoutTable[V]) split(p *page, slots uint64, meet func([]reflect.Type) V, visit func(value V, alike uint64)) {
	for slots != 0 {
		first, alike := slots&-slots, slots
		t.key = t.key[:0]
		for s := range p.stores() {
			switch has := s.bits(p.index); {
			case !s.shown():
			case has&first == 0:
				alike &^= has
			default:
				for len(t.key) <= s.id/8 {
					t.key = append(t.key, 0)
				}
				t.key[s.id/8] |= 1 << (s.id % 8)
				alike &= has
			}
		}
		value, met := t.values[string(t.key)]
		if !met {
			var types []reflect.Type
			for _, s := range p.storesOf(first) {
				types = append(types, s.typ)
			}
			if t.values == nil {
				t.values = map[string]V{}
			}
			value = meet(types)
			t.values[string(t.key)] = value
		}
		visit(value, alike)
		slots &^= alike
	}
}

// verdicts remembers what a layout filter's function has answered.
type verdicts struct {
	w      *World
	accept func([]reflect.Type) bool
	// lock is for Matches and Count, which the body of a parallel loop may call.
	lock  sync.Mutex
	table layoutTable[bool]
}

func (v *verdicts) pass(p *page, slots uint64) (passed uint64) {
	v.lock.Lock()
	defer v.lock.Unlock()
	v.table.split(p, slots, v.ask, func(accepted bool, alike uint64) {
		if accepted {
			passed |= alike
		}
	})
	return passed
}

// ask turns a panic into a fault and a no, since a system lists its matches
// outside its guard. In a parallel loop, the guard of the body takes it.
func (v *verdicts) ask(types []reflect.Type) (accepted bool) {
	if v.w.parallel > 0 {
		return v.accept(types)
	}
	v.w.Guard(&Site{Kind: "WithLayout", Code: CodeOf(v.accept)}, Entity{}, func() { accepted = v.accept(types) })
	return accepted
}
