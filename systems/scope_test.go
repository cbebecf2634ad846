package systems_test

import (
	"slices"
	"testing"
	"time"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	wt "github.com/tendon/tendon/internal/worldtest"
	"github.com/tendon/tendon/systems"
)

// registerAll makes one registration of each sort, which all record within a tick.
func registerAll(s ecs.Scope, c *calls) {
	systems.EachTick(s, each(c, "system"))
	events.Subscribe(s, wt.Handler[ping](c, "handler"))
	events.Every(s, time.Second, pong{})
	events.Go(s, func(t *events.Task) error {
		for {
			t.NextTick()
			c.Add("task")
		}
	})
	ecs.Defer(s, func() { c.Add("ended") })
}

// probe expects what registerAll made to run exactly once, or not at all.
func probe(t *testing.T, w *ecs.World, c *calls, alive bool) {
	t.Helper()
	defer events.Subscribe(w, wt.Handler[pong](c, "timer")).Cancel()
	events.Publish(w, ping{})
	wt.Tick(t, w, 1)
	if alive {
		c.Expect(t, "handler, timer, task, system")
	} else {
		c.Expect(t, "")
	}
}

func TestAScopeEndsAllThatIsRegisteredOnIt(t *testing.T) {
	scopes := map[string]func(w *ecs.World) (ecs.Scope, func()){
		"entity": func(w *ecs.World) (ecs.Scope, func()) {
			e := w.Spawn()
			return w.Owner(e), func() { w.Destroy(e) }
		},
		"child": func(w *ecs.World) (ecs.Scope, func()) {
			parent := w.Spawn()
			return w.Owner(w.Spawn(ecs.ChildOf(parent))), func() { w.Destroy(parent) }
		},
		"cleared": func(w *ecs.World) (ecs.Scope, func()) { return w.Owner(w.Spawn()), w.Clear },
		"module": func(w *ecs.World) (s ecs.Scope, end func()) {
			wt.Install(t, w, "m", func(m *systems.Module) { s = m })
			return s, func() { systems.Uninstall(w, "m") }
		},
	}
	for name, open := range scopes {
		t.Run(name, func(t *testing.T) {
			w, c := wt.New(t), new(calls)
			s, end := open(w)
			registerAll(s, c)
			probe(t, w, c, true)
			end()
			c.Expect(t, "ended")
			probe(t, w, c, false)

			w.Spawn()
			registerAll(s, c)
			c.Expect(t, "ended")
			probe(t, w, c, false)
			wt.Equal(t, "registered", len(systems.Registered(w)), 0)
		})
	}
}

func TestEffectsDoNotStackWhenAComponentComesAgain(t *testing.T) {
	phases := map[string]func(ecs.Scope, func(*ecs.World, ecs.Entity, *burn), ...systems.Option){
		"Awake": systems.Awake[burn], "Load": systems.Load[burn], "Start": systems.Start[burn],
	}
	for name, register := range phases {
		t.Run(name, func(t *testing.T) {
			w, c := wt.New(t), new(calls)
			register(w, func(w *ecs.World, e ecs.Entity, _ *burn) { registerAll(w.Owner(e), c) })
			e := w.Spawn(burn{})
			for range 2 {
				wt.Tick(t, w, 1)
				ecs.Remove[burn](w, e)
				ecs.Add(w, e, burn{})
				wt.Tick(t, w, 1)
				ecs.Add(w, e, burn{})
			}
			wt.Tick(t, w, 1)
			*c = nil
			probe(t, w, c, true)
			ecs.Remove[burn](w, e)
			c.Expect(t, "ended")
			probe(t, w, c, false)
		})
	}
}

func TestWhatUpdateRegistersOutlastsTheComponent(t *testing.T) {
	w, c := wt.New(t), new(calls)
	systems.Update(w, func(w *ecs.World, e ecs.Entity, _ *burn) {
		registerAll(w.Owner(e), c)
		ecs.Remove[burn](w, e)
	})
	w.Spawn(burn{})
	wt.Tick(t, w, 1)
	*c = nil
	probe(t, w, c, true)
}

func TestLoadNeverDoublesWhatItRegisters(t *testing.T) {
	for i, name := range []string{"entity", "module", "world"} {
		t.Run(name, func(t *testing.T) {
			w, c := wt.New(t), new(calls)
			wt.Install(t, w, "m", func(m *systems.Module) {
				systems.Load(m, func(w *ecs.World, e ecs.Entity, _ *body) { registerAll([]ecs.Scope{w.Owner(e), m, w}[i], c) })
			})
			e := w.Spawn(body{})
			for range 3 {
				wt.OK(t, systems.Reload(w))
				c.Expect(t, "ended")
				probe(t, w, c, true)
			}
			ecs.Remove[body](w, e)
			c.Expect(t, "ended")
			probe(t, w, c, false)
		})
	}
}

func TestLoadTwiceLeavesOneChildAndOneOutsideBody(t *testing.T) {
	w, bodies := wt.New(t), 0
	wt.Install(t, w, "m", func(m *systems.Module) {
		systems.Load(m, func(w *ecs.World, e ecs.Entity, _ *body) {
			w.Spawn(view{}, ecs.ChildOf(e))
			bodies++
			ecs.Defer(w.Owner(e), func() { bodies-- })
		})
		systems.Load(m, func(w *ecs.World, _ ecs.Entity, _ *view) { w.Spawn(loot{}) })
	})
	e := w.Spawn(body{})
	wt.OK(t, systems.Reload(w))
	wt.OK(t, systems.Reload(w))
	wt.Same(t, "children, entities, bodies", []int{len(slices.Collect(w.Children(e))), w.Len(), bodies}, 1, 3, 1)
	ecs.Remove[body](w, e)
	wt.Same(t, "entities, bodies", []int{w.Len(), bodies}, 1, 0)
}

func TestWhatAwakeRegistersStaysWithAComponentThatLoadAdded(t *testing.T) {
	w, c := wt.New(t), new(calls)
	systems.Awake(w, func(w *ecs.World, e ecs.Entity, _ *burn) { registerAll(w.Owner(e), c) })
	systems.Load(w, func(w *ecs.World, e ecs.Entity, _ *body) {
		if !ecs.Has[burn](w, e) {
			ecs.Add(w, e, burn{})
		}
	})
	w.Spawn(body{})
	wt.OK(t, systems.Reload(w))
	probe(t, w, c, true)
}

func TestWhatLoadRegistersAgainKeepsItsPlace(t *testing.T) {
	w, c := wt.New(t), new(calls)
	systems.Load(w, func(w *ecs.World, e ecs.Entity, u *unit) { events.Subscribe(w.Owner(e), wt.Handler[ping](c, u.Name)) })
	first := w.Spawn()
	w.Spawn(unit{"a"})
	events.Subscribe(w, wt.Handler[ping](c, "b"))
	ecs.Add(w, first, unit{"c"})
	for range 3 {
		events.Publish(w, ping{})
		c.Expect(t, "a, b, c")
		wt.OK(t, systems.Reload(w))
	}
}

func TestATimerThatIsMadeAgainKeepsItsTimeLeft(t *testing.T) {
	makers := map[string]func(m *systems.Module, set func(ecs.Scope)){
		"setup": func(m *systems.Module, set func(ecs.Scope)) { set(m) },
		"Load": func(m *systems.Module, set func(ecs.Scope)) {
			systems.Load(m, func(w *ecs.World, e ecs.Entity, _ *body) { set(w.Owner(e)) })
		},
	}
	for name, maker := range makers {
		t.Run(name, func(t *testing.T) {
			w, c := wt.New(t), new(calls)
			events.Subscribe(w, func(w *ecs.World, p ping) { c.Add(p.N, "at", systems.Now(w)) })
			wt.Install(t, w, "m", func(m *systems.Module) {
				maker(m, func(s ecs.Scope) {
					events.Every(s, 3*time.Second, ping{1})
					events.After(s, 2*time.Second, ping{2})
					if systems.Now(w) < 3*time.Second {
						events.After(s, 5*time.Second, ping{3})
					}
				})
			})
			w.Spawn(body{})
			for range 7 {
				wt.Tick(t, w, 1)
				wt.OK(t, systems.Reload(w))
			}
			c.Expect(t, "2 at 2s, 1 at 3s, 1 at 6s")
		})
	}
}
