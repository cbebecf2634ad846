package systems_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	wt "github.com/tendon/tendon/internal/worldtest"
	"github.com/tendon/tendon/systems"
)

func TestReloadRunsSetupsAndLoadButNotAwakeOrStart(t *testing.T) {
	w, c, version := wt.New(t), new(calls), 0
	wt.Install(t, w, "m", func(m *systems.Module) {
		version++
		record[body](m, c)
		systems.Update(m, wt.System[body](c, fmt.Sprint("update v", version)))
	})
	e := w.Spawn(body{1})
	wt.Tick(t, w, 1)
	c.Expect(t, "awake {1}, load {1}, start {1}, update v1")
	ecs.Get[body](w, e).N = 2
	wt.OK(t, systems.Reload(w))
	wt.Tick(t, w, 1)
	c.Expect(t, "load {2}, update v2")
}

func TestModulesKeepTheirPlaceThroughReloadAndReplacement(t *testing.T) {
	w, c := wt.New(t), new(calls)
	register := func(s ecs.Scope, name string) {
		systems.EachTick(s, each(c, name))
		events.Subscribe(s, wt.Handler[ping](c, name))
	}
	expect := func(order string) {
		t.Helper()
		wt.Tick(t, w, 1)
		c.Expect(t, order)
		events.Publish(w, ping{})
		c.Expect(t, order)
	}
	wt.Install(t, w, "a", func(m *systems.Module) { register(m, "a") })
	register(w, "world")
	wt.Install(t, w, "b", func(m *systems.Module) { register(m, "b") })
	wt.OK(t, systems.Reload(w))
	expect("a, world, b")
	wt.Install(t, w, "a", func(m *systems.Module) { register(m, "a1"); register(m, "a2") })
	expect("a1, a2, world, b")
	systems.Uninstall(w, "a")
	systems.Uninstall(w, "unknown")
	wt.OK(t, systems.Reload(w))
	expect("world, b")
	wt.Equal(t, "installed", systems.Installed(w, "a"), false)
}

func TestFailedReloadLeavesEveryOldTable(t *testing.T) {
	broken := errors.New("broken")
	mistakes := map[string]func(m *systems.Module){
		"broken":          func(*systems.Module) { panic(broken) },
		"Spawn":           func(m *systems.Module) { m.World().Spawn(loot{}) },
		"nobody":          func(m *systems.Module) { systems.EachTick(m, func(*ecs.World) {}, systems.After("nobody")) },
		"nil function":    func(m *systems.Module) { systems.Awake[body](m, nil) },
		"means nothing":   func(m *systems.Module) { systems.EachTick(m, func(*ecs.World) {}, systems.Bubble()) },
		"use the value t": func(m *systems.Module) { systems.Awake(m, func(*ecs.World, ecs.Entity, **body) {}) },
	}
	for cause, mistake := range mistakes {
		t.Run(cause, func(t *testing.T) {
			w, c, version := wt.New(t), new(calls), 0
			wt.Install(t, w, "good", func(m *systems.Module) {
				version++
				v := fmt.Sprint(" v", version)
				systems.Load(m, wt.System[body](c, "load"+v))
				systems.Change(m, func(*ecs.World, ecs.Entity, *body, body) { c.Add("change" + v) })
				events.Subscribe(m, wt.Handler[ping](c, "ping"+v))
				events.Every(m, 2*time.Second, ping{})
				events.Go(m, func(t *events.Task) error {
					for {
						c.Add("task" + v)
						t.Sleep(2 * time.Second)
					}
				})
			})
			wt.Install(t, w, "bad", func(m *systems.Module) {
				if version == 2 {
					mistake(m)
				}
			})
			e := w.Spawn(body{})
			wt.Tick(t, w, 1)
			c.Expect(t, "task v1, load v1")

			ecs.Get[body](w, e).N++
			err := systems.Reload(w)
			wt.Mentions(t, err, cause, "bad")
			wt.Equal(t, "unwraps", errors.Is(err, broken), cause == "broken")
			wt.Tick(t, w, 1)
			c.Expect(t, "ping v1, task v1, change v1")
			wt.Equal(t, "entities", w.Len(), 1)

			wt.Tick(t, w, 1)
			wt.OK(t, systems.Reload(w))
			wt.Tick(t, w, 1)
			c.Expect(t, "load v3, task v3, ping v3")
		})
	}
}

func TestFailedInstallChangesNothing(t *testing.T) {
	w, c := wt.New(t), new(calls)
	w.Spawn(body{})
	err := systems.Install(w, "m", func(m *systems.Module) {
		record[body](m, c)
		events.After(m, 0, ping{})
		m.World().Spawn(body{})
	})
	wt.Mentions(t, err, "Spawn", "setup", "after Install")
	wt.Equal(t, "installed", systems.Installed(w, "m"), false)
	wt.Equal(t, "registered", len(systems.Registered(w)), 0)
	wt.Tick(t, w, 1)
	c.Expect(t, "")
	wt.Mentions(t, systems.Install(w, "", func(*systems.Module) {}), "name")
	wt.Mentions(t, systems.Install(w, "m", nil), "setup")
}

func TestReloadFromASystemOrHandlerWaitsForTheEndOfTheTick(t *testing.T) {
	w, c := wt.New(t), new(calls)
	wt.Install(t, w, "m", func(m *systems.Module) {
		c.Add("setup")
		systems.LateUpdate(m, wt.System[body](c, "late"))
		events.Subscribe(m, func(w *ecs.World, _ ping) { c.Add("asked", systems.Reload(w)) })
	})
	w.Spawn(body{})
	events.Enqueue(w, ping{})
	events.Enqueue(w, ping{})
	wt.Tick(t, w, 2)
	c.Expect(t, "setup, asked <nil>, asked <nil>, late, setup, late")
	events.Publish(w, ping{})
	wt.Tick(t, w, 1)
	c.Expect(t, "asked <nil>, late, setup")
}

func TestTasksOfASetupStartAfterTheSwap(t *testing.T) {
	w, c := wt.New(t), new(calls)
	wt.Install(t, w, "m", func(m *systems.Module) {
		events.Go(m, func(t *events.Task) error {
			t.World().Spawn(body{})
			return nil
		})
		systems.Awake(m, wt.System[body](c, "awake"))
		c.Add("set up")
	})
	c.Expect(t, "set up, awake")
}

func TestLateSystemsReachComponentsThatExist(t *testing.T) {
	w, c := wt.New(t), new(calls)
	systems.Load(w, wt.System[body](c, "other load"))
	w.Spawn(body{1})
	w.Disable(w.Spawn(body{2}))
	wt.Tick(t, w, 1)
	*c = nil
	wt.Install(t, w, "m", func(m *systems.Module) {
		record[body](m, c)
		systems.Update(m, wt.System[body](c, "update"))
	})
	wt.Tick(t, w, 1)
	c.Expect(t, "load {1}, load {2}, update")
}

// Clean-up that a swap sets off runs with one whole set of systems in place.
func TestNoCodeRunsBetweenTheOldTablesAndTheNew(t *testing.T) {
	cleanUps := map[string]func(m *systems.Module, fn func()){
		"Defer": func(m *systems.Module, fn func()) { ecs.Defer(m, fn) },
		"task": func(m *systems.Module, fn func()) {
			events.Go(m, func(t *events.Task) error {
				defer fn()
				t.Sleep(time.Hour)
				return nil
			})
		},
	}
	for name, cleanUp := range cleanUps {
		t.Run(name, func(t *testing.T) {
			w, c := wt.New(t), new(calls)
			var banner ecs.Entity
			wt.Install(t, w, "waves", func(m *systems.Module) {
				cleanUp(m, func() {
					w.Destroy(banner)
					w.Spawn(view{})
					events.Publish(w, ping{})
				})
			})
			wt.Install(t, w, "views", func(m *systems.Module) {
				systems.Awake(m, wt.System[view](c, "awake"))
				systems.Destroy(m, wt.System[view](c, "destroy"))
				events.Subscribe(m, wt.Handler[ping](c, "ping"))
			})
			banner = w.Spawn(view{})
			wt.OK(t, systems.Reload(w))
			c.Expect(t, "awake, destroy, awake, ping")
		})
	}
}

func TestWhatADroppedLoadSpawnedGetsItsDestroy(t *testing.T) {
	drops := map[string]func(w *ecs.World) error{
		"Reload":    systems.Reload,
		"Uninstall": func(w *ecs.World) error { systems.Uninstall(w, "m"); return nil },
	}
	for name, drop := range drops {
		t.Run(name, func(t *testing.T) {
			w, c, withLoad := wt.New(t), new(calls), true
			wt.Install(t, w, "m", func(m *systems.Module) {
				if withLoad {
					systems.Load(m, func(w *ecs.World, _ ecs.Entity, _ *body) { w.Spawn(view{}) })
				}
				systems.Destroy(m, wt.System[view](c, "destroy"))
			})
			w.Spawn(body{})
			withLoad = false
			wt.OK(t, drop(w))
			c.Expect(t, "destroy")
			wt.Equal(t, "entities", w.Len(), 1)
		})
	}
}

func TestAComponentThatCleanUpSpawnsIsNotLoadedDouble(t *testing.T) {
	w, first := wt.New(t), true
	wt.Install(t, w, "m", func(m *systems.Module) {
		if first {
			ecs.Defer(m, func() { w.Spawn(body{}) })
		}
		systems.Load(m, func(w *ecs.World, e ecs.Entity, _ *body) { w.Spawn(view{}, ecs.ChildOf(e)) })
	})
	first = false
	wt.OK(t, systems.Reload(w))
	wt.Equal(t, "views", ecs.NewQuery[view](w).Count(), 1)
}
