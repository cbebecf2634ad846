package ecs_test

import (
	"slices"
	"sync"
	"testing"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	wt "github.com/tendon/tendon/internal/worldtest"
	"github.com/tendon/tendon/systems"
)

func TestAPointerStaysGoodUntilItsComponentIsRemoved(t *testing.T) {
	w := wt.New(t)
	e := w.Spawn(pos{}, large{})
	p, l, late := ecs.Get[pos](w, e), ecs.Get[large](w, e), ecs.Add(w, e, vel{})
	for _, other := range spawnNumbers(w, 5000, pos{}, large{}) {
		ecs.Add(w, other, vel{})
		w.Destroy(other)
	}
	w.Prefab(pos{}, large{}).SpawnMany(5000, nil)
	ecs.Add(w, e, red{})
	ecs.Remove[red](w, e)
	wt.Tick(t, w, 200)
	p.X, l.N, late.X = 1, 2, 3
	wt.Same(t, "values", []float64{ecs.Get[pos](w, e).X, float64(ecs.Get[large](w, e).N), ecs.Get[vel](w, e).X}, 1, 2, 3)
}

func TestSlotsAreNotReusedWhileCodeMayHoldAPointer(t *testing.T) {
	places := map[string]func(w *ecs.World, parent ecs.Entity, fn func()){
		"loop": func(w *ecs.World, _ ecs.Entity, fn func()) {
			ecs.NewQuery[red](w).Each(func(ecs.Entity, *red) { fn() })
		},
		"runs": func(w *ecs.World, _ ecs.Entity, fn func()) {
			ecs.NewQuery[red](w).Runs(func([]ecs.Entity, []red) { fn() })
		},
		"children": func(w *ecs.World, parent ecs.Entity, fn func()) {
			for range w.Children(parent) {
				fn()
			}
		},
		"handler": func(w *ecs.World, _ ecs.Entity, fn func()) {
			events.Subscribe(w, func(*ecs.World, red) { fn() })
			events.Publish(w, red{})
		},
		"tick": func(w *ecs.World, _ ecs.Entity, fn func()) {
			systems.EachTick(w, func(*ecs.World) { fn() })
			wt.Tick(t, w, 1)
		},
	}
	for name, within := range places {
		w := wt.New(t)
		parent := w.Spawn(red{})
		w.Spawn(ecs.ChildOf(parent))
		e := w.Spawn(number{}, large{})
		within(w, parent, func() {
			stale, staleLarge := ecs.Get[number](w, e), ecs.Get[large](w, e)
			w.Destroy(e)
			ecs.NewQuery[number](w).Each(func(ecs.Entity, *number) {})
			next := w.Spawn(number{1}, large{N: 1})
			stale.N, staleLarge.N = -1, -1
			wt.Same(t, name, []int{ecs.Get[number](w, next).N, ecs.Get[large](w, next).N}, 1, 1)
		})
		wt.Equal(t, name+": slot afterwards", w.Spawn(number{}, large{}).Index(), e.Index())
	}
}

func TestADeadHandleStaysDeadOnEveryPath(t *testing.T) {
	w := wt.New(t)
	dead := append(spawnNumbers(w, 1000), ecs.Entity{})
	w.Clear()
	// The slots go to entities of the same kind and of another.
	living := slices.Concat(spawnNumbers(w, 100), spawnNumbers(w, 1000, red{}))
	store, q := ecs.StoreOf[number](w), ecs.NewQuery[number](w)
	for _, e := range dead {
		ecs.Remove[number](w, e)
		store.Remove(e)
		w.Disable(e)
		w.DestroyLater(e)
		w.Destroy(e)
		if w.Alive(e) || w.Enabled(e) || q.Matches(e) || ecs.Has[number](w, e) || store.Has(e) ||
			ecs.Get[number](w, e) != nil || store.Get(e) != nil || ecs.Add(w, e, blue{}) != nil || store.Add(e, number{}) != nil ||
			w.Components(e) != nil || w.SetParent(e, living[0]) == nil || !w.Parent(e).IsZero() {
			t.Fatalf("%v is not dead", e)
		}
	}
	wt.Tick(t, w, 1)
	wt.Equal(t, "matches", q.Count(), len(living))
}

func TestResourcesAreOnePerWorldAndOutlastClear(t *testing.T) {
	a, b := wt.New(t), wt.New(t)
	ecs.Resource[number](a).N = 1
	a.Clear()
	wt.Same(t, "values", []int{ecs.Resource[number](a).N, ecs.Resource[number](b).N}, 1, 0)
}

func TestWorldsOnTwoGoroutinesAreIndependent(t *testing.T) {
	var both sync.WaitGroup
	var handles [2][]ecs.Entity
	for i, first := range [][]any{{pos{}, vel{}, number{}}, {number{}, vel{}, pos{}}} {
		w := wt.New(t)
		both.Go(func() {
			w.Prefab(first...)
			systems.Update2(w, func(w *ecs.World, e ecs.Entity, _ *pos, n *number) {
				events.Enqueue(w, *n)
				w.Destroy(e)
			})
			events.Subscribe(w, func(w *ecs.World, n number) { handles[i] = append(handles[i], w.Spawn(pos{}, n)) })
			spawnNumbers(w, 100, pos{}, vel{})
			for range 20 {
				if err := systems.Tick(w, 1); err != nil {
					t.Error(err)
				}
			}
		})
	}
	both.Wait()
	wt.Equal(t, "spawns", len(handles[0]), 2000)
	wt.Same(t, "handles", handles[0], handles[1]...)
}

func TestStatsCountEntitiesComponentsAndBytes(t *testing.T) {
	w := wt.New(t)
	w.Destroy(spawnNumbers(w, 101, pos{})[0])
	w.Spawn(pos{})
	stats := w.Stats()
	wt.Same(t, "entities, types, numbers, places", []int{stats.Entities, len(stats.Types), stats.Types[0].Count, stats.Types[1].Count}, 101, 2, 100, 101)
	wt.Equal(t, "bytes", stats.Types[1].Bytes, stats.Slots*16)
}
