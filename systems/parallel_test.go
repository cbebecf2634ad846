package systems_test

import (
	"fmt"
	"log/slog"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/internal/property"
	wt "github.com/tendon/tendon/internal/worldtest"
	"github.com/tendon/tendon/systems"
)

type worked struct{ ID, Visits int }

func ExampleParallel() {
	type Boid struct{ Speed float64 }
	w := ecs.NewWorld()
	systems.Update(w, func(w *ecs.World, e ecs.Entity, b *Boid) {
		b.Speed += 2 * w.Delta() // its own components only
	}, systems.Parallel())
	w.Prefab(Boid{}).SpawnMany(100_000, nil)

	err := systems.Tick(w, time.Second)
	_, first := ecs.NewQuery[Boid](w).First()
	fmt.Println(first.Speed, err)
	// Output: 2 <nil>
}

func TestParallelFormsVisitWhatTheSerialOneDoes(t *testing.T) {
	forms := map[string]func(w *ecs.World, visit func(*worked)){
		"Update": func(w *ecs.World, visit func(*worked)) {
			systems.Update(w, func(_ *ecs.World, _ ecs.Entity, c *worked) { visit(c) }, systems.Parallel())
		},
		"UpdateRuns": func(w *ecs.World, visit func(*worked)) {
			systems.UpdateRuns(w, func(_ *ecs.World, _ []ecs.Entity, cs []worked) {
				for i := range cs {
					visit(&cs[i])
				}
			}, systems.Parallel())
		},
		"EachParallel": func(w *ecs.World, visit func(*worked)) {
			q := ecs.NewQuery[worked](w)
			systems.EachTick(w, func(*ecs.World) { q.EachParallel(func(_ ecs.Entity, c *worked) { visit(c) }) })
		},
	}
	for name, register := range forms {
		property.Check(t, func(t *rapid.T) {
			w, gap := ecs.NewWorld(), rapid.IntRange(2, 200).Draw(t, "gap")
			var all []ecs.Entity
			for i := range rapid.IntRange(0, 3000).Draw(t, "entities") {
				if all = append(all, w.Spawn(worked{ID: i})); i%gap == 0 {
					w.Disable(all[i])
				}
			}
			register(w, func(c *worked) { c.Visits++ })
			for range 3 {
				if err := systems.Tick(w, time.Second); err != nil {
					t.Fatal(err)
				}
			}
			for i, e := range all {
				if got, want := ecs.Get[worked](w, e).Visits, 3*min(1, i%gap); got != want {
					t.Fatalf("%s: entity %d had %d visits, want %d", name, i, got, want)
				}
			}
		})
	}
}

func TestAParallelSystemRunsOnSeveralCoresAtOnce(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	w := wt.New(t)
	w.Prefab(worked{}).SpawnMany(64, func(i int, e ecs.Entity) { ecs.Get[worked](w, e).ID = i })
	var met sync.WaitGroup
	met.Add(2)
	systems.Update(w, func(_ *ecs.World, _ ecs.Entity, c *worked) {
		if c.ID == 0 || c.ID == 63 {
			met.Done()
			met.Wait() // A serial loop would never get past this.
			c.Visits++
		}
	}, systems.Parallel())
	wt.Tick(t, w, 1)
	if _, first := ecs.NewQuery[worked](w).First(); first.Visits != 1 {
		t.Errorf("the first entity had %d visits", first.Visits)
	}
}

func TestAParallelSystemIsRefusedEveryChangeAndGoesOn(t *testing.T) {
	type other struct{ N int }
	for name, change := range map[string]func(w *ecs.World, e ecs.Entity){
		"Spawn":        func(w *ecs.World, _ ecs.Entity) { w.Spawn(worked{}) },
		"Destroy":      (*ecs.World).Destroy,
		"DestroyLater": (*ecs.World).DestroyLater,
		"Disable":      (*ecs.World).Disable,
		"Add":          func(w *ecs.World, e ecs.Entity) { ecs.Add(w, e, worked{}) },
		"a new type":   func(w *ecs.World, e ecs.Entity) { ecs.Add(w, e, other{}) },
		"Remove":       ecs.Remove[worked],
		"SetParent":    func(w *ecs.World, e ecs.Entity) { _ = w.SetParent(e, ecs.Entity{}) },
		"Clear":        func(w *ecs.World, _ ecs.Entity) { w.Clear() },
		"Publish":      func(w *ecs.World, _ ecs.Entity) { events.Publish(w, other{}) },
		"Enqueue":      func(w *ecs.World, _ ecs.Entity) { events.Enqueue(w, other{}) },
		"After":        func(w *ecs.World, _ ecs.Entity) { events.After(w, 0, other{}) },
		"Subscribe":    func(w *ecs.World, _ ecs.Entity) { events.Subscribe(w, func(*ecs.World, other) {}) },
		"Go":           func(w *ecs.World, _ ecs.Entity) { events.Go(w, func(*events.Task) error { return nil }) },
		"Reload":       func(w *ecs.World, _ ecs.Entity) { _ = systems.Reload(w) },
		"SetPaused":    func(w *ecs.World, _ ecs.Entity) { systems.SetPaused(w, true) },
		"a loop":       func(w *ecs.World, _ ecs.Entity) { ecs.NewQuery[worked](w).Each(func(ecs.Entity, *worked) {}) },
	} {
		w := wt.New(t)
		var all []ecs.Entity
		w.Prefab(worked{}).SpawnMany(1000, func(i int, e ecs.Entity) { ecs.Get[worked](w, e).ID, all = i, append(all, e) })
		systems.Update(w, func(w *ecs.World, e ecs.Entity, c *worked) {
			if c.Visits++; c.ID%10 == 7 && !ecs.Has[other](w, e) {
				change(w, e)
			}
		}, systems.Parallel())
		faults := ecs.Faults(systems.Tick(w, time.Second))
		if len(faults) != 1 || faults[0].Count != 100 || faults[0].Entity != all[7] || faults[0].Stack == "" ||
			!strings.Contains(faults[0].Error(), "not allowed in a parallel loop") {
			t.Errorf("%s: got the faults %v", name, faults)
		}
		for _, e := range all {
			if c := ecs.Get[worked](w, e); c == nil || c.Visits != 1 || w.Len() != len(all) {
				t.Fatalf("%s: %v is %v, among %d entities", name, e, c, w.Len())
			}
		}
	}
}

type writerFunc func()

func (f writerFunc) Write(text []byte) (int, error) {
	f()
	return len(text), nil
}

// A loop is shared out at first, and runs alone once it is known to be light.
func TestAParallelLoopsFaultIsLoggedOnceTheWorldMayBeUsed(t *testing.T) {
	wt.Log(t)
	for _, soundTicks := range []int{0, 200} {
		w, c := wt.New(t), new(calls)
		events.Subscribe(w, wt.Handler[ping](c, "logged"))
		slog.SetDefault(slog.New(slog.NewTextHandler(writerFunc(func() { events.Publish(w, ping{}) }), nil)))
		w.Spawn(worked{})
		systems.Update(w, func(_ *ecs.World, _ ecs.Entity, c *worked) {
			if c.Visits++; c.Visits > soundTicks {
				panic("worn out")
			}
		}, systems.Parallel())
		wt.Tick(t, w, soundTicks)
		wt.Mentions(t, systems.Tick(w, 0), "worn out")
		c.Expect(t, "logged")
	}
}

func TestAParallelLoopInAnAbandonedChainRunsHoweverLightItIs(t *testing.T) {
	wt.Log(t)
	w := wt.New(t)
	e, q, links := w.Spawn(worked{}), ecs.NewQuery[worked](w), 0
	events.Subscribe(w, func(w *ecs.World, _ ping) {
		events.Publish(w, ping{})
		links++
		q.EachParallel(func(_ ecs.Entity, c *worked) { c.Visits++ })
	})
	events.Publish(w, ping{})
	wt.Mentions(t, systems.Tick(w, 0), "abandoned")
	wt.Equal(t, "visits", ecs.Get[worked](w, e).Visits, links)
}
