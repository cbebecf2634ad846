package systems_test

import (
	"errors"
	"runtime"
	"strings"
	"testing"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	wt "github.com/tendon/tendon/internal/worldtest"
	"github.com/tendon/tendon/systems"
)

var errBroken = errors.New("broken")

func TestAFaultySystemStopsNoOtherSystemOrEntity(t *testing.T) {
	type system = func(*ecs.World, ecs.Entity, *body)
	named := systems.Named("culprit")
	for kind, register := range map[string]func(m *systems.Module, fn system){
		"Awake":      func(m *systems.Module, fn system) { systems.Awake(m, fn, named) },
		"Load":       func(m *systems.Module, fn system) { systems.Load(m, fn, named) },
		"Start":      func(m *systems.Module, fn system) { systems.Start(m, fn, named) },
		"Update":     func(m *systems.Module, fn system) { systems.Update(m, fn, named) },
		"LateUpdate": func(m *systems.Module, fn system) { systems.LateUpdate(m, fn, named) },
		"Destroy":    func(m *systems.Module, fn system) { systems.Destroy(m, fn, named) },
		"Change": func(m *systems.Module, fn system) {
			systems.Change(m, func(w *ecs.World, e ecs.Entity, b *body, _ body) { fn(w, e, b) }, named)
		},
		"On": func(m *systems.Module, fn system) {
			systems.On(m, func(w *ecs.World, e ecs.Entity, b *body, _ hit) { fn(w, e, b) }, named)
		},
		"OnAll": func(m *systems.Module, fn system) {
			systems.OnAll(m, func(w *ecs.World, e ecs.Entity, b *body, _ ping) { fn(w, e, b) }, named)
		},
	} {
		t.Run(kind, func(t *testing.T) {
			w, log, reached := wt.New(t), wt.Log(t), [2]int{}
			wt.Install(t, w, "mod", func(m *systems.Module) {
				register(m, func(w *ecs.World, _ ecs.Entity, b *body) {
					if reached[0]++; b.N == 63 || b.N == 64 || b.N == 199 {
						for range w.Entities() {
							panic(errBroken)
						}
					}
				})
				register(m, func(*ecs.World, ecs.Entity, *body) { reached[1]++ })
			})
			w.Spawn()
			var all []ecs.Entity
			for i := range 200 {
				e := w.Spawn(body{i + 1000*strings.Count(kind, "Change")})
				ecs.Get[body](w, e).N, all = i, append(all, e)
				events.Publish(w, hit{e})
				w.DestroyLater(e)
			}
			events.Publish(w, ping{})
			err := systems.Tick(w, 0)

			wt.Equal(t, "reached", reached, [2]int{200, 200})
			wt.Mentions(t, err, kind+"[", "systems_test.body", "culprit", `"mod"`, all[63].String(), "broken", "3 times")
			wt.Equal(t, "unwraps", errors.Is(err, errBroken), true)
			wt.Mentions(t, ecs.Faults(err)[0].Stack, "fault_test.go")
			wt.Equal(t, "log lines", strings.Count(log.String(), "\n"), 1)
			wt.Equal(t, "entities", w.Len(), 1)
			wt.Tick(t, w, 1)
		})
	}
}

func TestAFaultIsLoggedAtOnceAndOnlyOnceAndAlwaysReported(t *testing.T) {
	w, log := wt.New(t), wt.Log(t)
	events.Subscribe(w, func(*ecs.World, hit) { panic(42) })
	e := w.Spawn()
	for _, report := range []func() error{func() error { return systems.Tick(w, 0) }, w.Close} {
		events.Publish(w, hit{e})
		wt.Mentions(t, log, "Subscribe[systems_test.hit]", "fault_test.go")
		faults := ecs.Faults(report())
		if len(faults) != 1 || faults[0].Value != 42 || faults[0].Entity != e || faults[0].Count != 1 {
			t.Errorf("got %v", faults)
		}
	}
	wt.Equal(t, "log lines", strings.Count(log.String(), "\n"), 1)
}

type badKey struct{}

func (badKey) Key() int           { panic(errBroken) }
func (badKey) Target() ecs.Entity { panic(errBroken) }

func TestAPanicInAnyOtherUserCodeIsAFault(t *testing.T) {
	wt.Log(t)
	for name, cause := range map[string]func(w *ecs.World){
		"EachTick": func(w *ecs.World) { systems.EachTick(w, func(*ecs.World) { panic(errBroken) }) },
		"runs":     func(w *ecs.World) { systems.UpdateRuns(w, func(*ecs.World, []ecs.Entity, []body) { panic(errBroken) }) },
		"If": func(w *ecs.World) {
			systems.EachTick(w, func(*ecs.World) {}, systems.If(func(*ecs.World) bool { panic(errBroken) }))
		},
		"Defer":     func(w *ecs.World) { e := w.Spawn(); ecs.Defer(w.Owner(e), func() { panic(errBroken) }); w.Destroy(e) },
		"SpawnMany": func(w *ecs.World) { w.Prefab().SpawnMany(1, func(int, ecs.Entity) { panic(errBroken) }) },
		"Key":       func(w *ecs.World) { events.SubscribeKey(w, 1, func(*ecs.World, badKey) {}) },
		"Target":    func(w *ecs.World) { systems.On(w, func(*ecs.World, ecs.Entity, *body, badKey) {}) },
	} {
		w, c := wt.New(t), new(calls)
		w.Spawn(body{})
		cause(w)
		events.Enqueue(w, badKey{})
		systems.EachTick(w, each(c, "went on"))
		wt.Equal(t, name, errors.Is(systems.Tick(w, 0), errBroken), true)
		c.Expect(t, "went on")
	}
}

// chains has each way to nest. The result starts a chain, whose every link
// calls step and goes on as many times as that returns.
var chains = map[string]func(w *ecs.World, step func() int) func(){
	"Subscribe": func(w *ecs.World, step func() int) func() {
		next := func() { events.Publish(w, ping{}) }
		events.Subscribe(w, func(*ecs.World, ping) { repeat(step(), next) })
		return next
	},
	"OnAll": func(w *ecs.World, step func() int) func() {
		next := func() { events.Publish(w, ping{}) }
		w.Spawn(view{})
		systems.OnAll(w, func(*ecs.World, ecs.Entity, *view, ping) { repeat(step(), next) })
		return next
	},
	"Awake": func(w *ecs.World, step func() int) func() {
		next := func() { w.Spawn(body{}) }
		systems.Awake(w, func(*ecs.World, ecs.Entity, *body) { repeat(step(), next) })
		return next
	},
	"Load": func(w *ecs.World, step func() int) func() {
		var blank []ecs.Entity
		w.Prefab().SpawnMany(30_000, func(_ int, e ecs.Entity) { blank = append(blank, e) })
		next := func() {
			e := blank[0]
			blank = blank[1:]
			ecs.Add(w, e, body{})
		}
		systems.Load(w, func(*ecs.World, ecs.Entity, *body) { repeat(step(), next) })
		return next
	},
	"Handle": func(w *ecs.World, step func() int) func() {
		next := func() { _, _ = events.Invoke[int](w, ping{}) }
		events.Handle(w, func(*ecs.World, ping) (int, error) { repeat(step(), next); return 0, nil })
		return next
	},
	"Go": func(w *ecs.World, step func() int) (next func()) {
		// New goroutines start with the mean stack of the last collection. One
		// made deep in another chain would exhaust a 32-bit address space.
		runtime.GC()
		return func() { events.Go(w, func(*events.Task) error { repeat(step(), next); return nil }) }
	},
}

func repeat(n int, fn func()) {
	for range n {
		fn()
	}
}

func TestCallsMayNestTenThousandDeep(t *testing.T) {
	for name, chain := range chains {
		w, links := wt.New(t), 0
		chain(w, func() int { links++; return min(1, 10_000-links) })()
		wt.Equal(t, name, links, 10_000)
		wt.Tick(t, w, 1)
	}
}

// Every link goes on twice, so abandoning only the deepest would never end.
func TestADeeperChainIsAbandonedWholeWithOneFault(t *testing.T) {
	wt.Log(t)
	for name, chain := range chains {
		t.Run(name, func(t *testing.T) {
			w, c, links := wt.New(t), new(calls), 0
			start := chain(w, func() int { links++; return 2 })
			systems.EachTick(w, func(*ecs.World) { start() })
			systems.EachTick(w, func(w *ecs.World) { c.Add(w.Alive(w.Spawn())) })
			faults := ecs.Faults(systems.Tick(w, 0))
			if len(faults) != 1 || faults[0].Count != 1 || links > 10_000 {
				t.Fatalf("got %d links and %v", links, faults)
			}
			wt.Mentions(t, faults[0], name, "10000", "Enqueue")
			c.Expect(t, "true")
		})
	}
}

func TestAnAbandonedChainStillRunsTheDestroySystemsThatItOwes(t *testing.T) {
	wt.Log(t)
	type fuse struct{ next ecs.Entity }
	w, destroyed := wt.New(t), 0
	systems.Destroy(w, func(w *ecs.World, _ ecs.Entity, f *fuse) { w.Destroy(f.next) })
	systems.Destroy(w, func(*ecs.World, ecs.Entity, *fuse) { destroyed++ })
	var first ecs.Entity
	for range 12_000 {
		first = w.Spawn(fuse{first})
	}
	w.Destroy(first)
	wt.Same(t, "destroyed, left, faults", []int{destroyed, w.Len(), len(ecs.Faults(systems.Tick(w, 0)))}, 12_000, 0, 1)
}

func TestCloseEndsWhenDestroySystemsKeepAdding(t *testing.T) {
	w, owed := wt.New(t), 0
	all := []ecs.Entity{w.Spawn(), w.Spawn(), w.Spawn()}
	systems.Awake(w, func(*ecs.World, ecs.Entity, *body) { owed++ })
	systems.Destroy(w, func(w *ecs.World, _ ecs.Entity, _ *body) {
		owed--
		for _, e := range append(all, w.Spawn(body{})) {
			ecs.Add(w, e, body{})
		}
	})
	ecs.Add(w, all[0], body{})
	wt.OK(t, w.Close())
	wt.Same(t, "owed, left", []int{owed, w.Len()}, 0, 0)
}
