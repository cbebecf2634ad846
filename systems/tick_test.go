package systems_test

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/internal/property"
	wt "github.com/tendon/tendon/internal/worldtest"
	"github.com/tendon/tendon/systems"
	"pgregory.net/rapid"
)

// everyPhase registers something for each phase, last phase first.
func everyPhase(w *ecs.World, c *calls) {
	systems.Destroy(w, wt.System[loot](c, "destroy later"))
	systems.LateUpdate(w, wt.System[body](c, "late"))
	systems.Change(w, func(*ecs.World, ecs.Entity, *body, body) { c.Add("change") })
	events.Subscribe(w, func(_ *ecs.World, name string) { c.Add(name) })
	systems.Update(w, wt.System[body](c, "update"))
	systems.EachTick(w, func(w *ecs.World) { events.Enqueue(w, "queued in update") }, systems.WhilePaused())
	systems.Start(w, wt.System[body](c, "start"))
	events.Go(w, func(t *events.Task) error { t.Sleep(0); c.Add("task"); return nil })
	events.After(w, 0, "timer")
	events.Enqueue(w, "queued")
	_ = events.Post(w, "posted")
	w.DestroyLater(w.Spawn(loot{}))
	ecs.Get[body](w, w.Spawn(body{})).N++
}

func TestATickRunsItsPhasesInOrder(t *testing.T) {
	w, c := wt.New(t), new(calls)
	everyPhase(w, c)
	wt.Tick(t, w, 1)
	c.Expect(t, "posted, queued, timer, task, start, update, queued in update, change, late, destroy later")
}

func TestPauseStopsTheClockAndUnmarkedUpdatesButNotEvents(t *testing.T) {
	w, c := wt.New(t), new(calls)
	everyPhase(w, c)
	systems.SetPaused(w, true)
	wt.Tick(t, w, 1)
	c.Expect(t, "posted, queued, start, queued in update, change, destroy later")
	c.Add(systems.Now(w), w.Delta(), systems.RealDelta(w), systems.Ticks(w))
	systems.SetPaused(w, false)
	systems.SetTimeScale(w, 0.25)
	wt.Tick(t, w, 1)
	c.Add(systems.Now(w), w.Delta(), systems.RealDelta(w), systems.Ticks(w))
	c.Expect(t, "0s 0 1 1, timer, task, update, queued in update, late, 250ms 0.25 1 2")
}

func TestEachSystemCoversAllItsEntitiesBeforeTheNext(t *testing.T) {
	w, c := wt.New(t), new(calls)
	systems.Update(w, func(_ *ecs.World, _ ecs.Entity, b *body) { c.Add("one", b.N) })
	systems.EachTick(w, each(c, "tick"))
	systems.Update3(w, func(_ *ecs.World, _ ecs.Entity, _ *burn, b *body, v *view) { c.Add("three", b.N, v.N) })
	systems.UpdateRuns4(w, func(_ *ecs.World, _ []ecs.Entity, b []body, _ []burn, _ []loot, v []view) { c.Add(b, v) })
	w.Spawn(body{1}, view{3}, burn{}, loot{})
	w.Spawn(body{2}, view{4}, burn{}, loot{})
	wt.Tick(t, w, 1)
	c.Expect(t, "one 1, one 2, tick, three 1 3, three 2 4, [{1} {2}] [{3} {4}]")
}

func TestAComponentMadeDuringATickWaitsForTheNext(t *testing.T) {
	for _, withStart := range []bool{false, true} {
		w, c := wt.New(t), new(calls)
		e := w.Spawn(view{})
		events.Subscribe(w, func(w *ecs.World, _ ping) {
			ecs.Add(w, e, body{})
			w.Spawn(body{})
		})
		if withStart {
			systems.Start(w, func(*ecs.World, ecs.Entity, *body) {})
		}
		systems.Update2(w, func(*ecs.World, ecs.Entity, *view, *body) { c.Add("pair") })
		systems.LateUpdate(w, wt.System[body](c, "late"))
		events.Enqueue(w, ping{})
		wt.Tick(t, w, 1)
		c.Expect(t, "")
		wt.Tick(t, w, 1)
		c.Expect(t, "pair, late, late")
	}
}

func TestOptionsOrderFilterAndSkipSystems(t *testing.T) {
	w, c, open := wt.New(t), new(calls), false
	wt.Install(t, w, "first", func(m *systems.Module) {
		systems.EachTick(m, each(c, "late"), systems.Late())
		systems.EachTick(m, each(c, "last"), systems.Last())
		systems.EachTick(m, each(c, "c"), systems.After("b"))
		systems.EachTick(m, each(c, "b"), systems.Named("b"))
		systems.Awake(m, wt.System[body](c, "awake 2"), systems.Named("b"))
	})
	wt.Install(t, w, "second", func(m *systems.Module) {
		systems.EachTick(m, each(c, "a"), systems.Before("first"))
		systems.Update(m, wt.System[body](c, "burning"), systems.Where(ecs.With[burn]()), systems.If(func(*ecs.World) bool { return open }))
		systems.Awake(m, wt.System[body](c, "awake 1"), systems.Before("b"), systems.Where(ecs.With[burn]()))
	})
	w.Spawn(body{})
	w.Spawn(body{}, burn{})
	c.Expect(t, "awake 2, awake 1, awake 2")
	wt.Tick(t, w, 1)
	c.Expect(t, "a, b, c, last, late")
	open = true
	wt.OK(t, systems.Reload(w))
	wt.Tick(t, w, 1)
	c.Expect(t, "a, b, c, burning, last, late")
}

func TestEveryOrderThatCanBeMetIsMet(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		w, ran := ecs.NewWorld(), []int{}
		rank := rapid.Permutation([]int{0, 1, 2, 3, 4, 5, 6}).Draw(t, "a valid order")
		wishes := rapid.SliceOfN(rapid.SliceOfN(rapid.IntRange(0, 6), 0, 3), 7, 7).Draw(t, "wishes")
		for i, others := range wishes {
			opts := []systems.Option{systems.Named(strconv.Itoa(i))}
			for _, other := range others {
				if rank[i] < rank[other] {
					opts = append(opts, systems.Before(strconv.Itoa(other)))
				} else if other != i {
					opts = append(opts, systems.After(strconv.Itoa(other)))
				}
			}
			systems.EachTick(w, func(*ecs.World) { ran = append(ran, i) }, opts...)
		}
		if err := systems.Tick(w, 0); err != nil || len(ran) != 7 {
			t.Fatal(err, ran)
		}
		for i, others := range wishes {
			for _, other := range others {
				if rank[i] < rank[other] != (slices.Index(ran, i) < slices.Index(ran, other)) {
					t.Fatalf("%d and %d are swapped in %v", i, other, ran)
				}
			}
		}
	})
}

func TestACycleOrAnUnknownNameIsAnErrorThatNamesIt(t *testing.T) {
	for cause, wish := range map[string]systems.Option{"cycle": systems.Before("aim"), `"nobody"`: systems.After("nobody")} {
		w, c := wt.New(t), new(calls)
		register := func(s ecs.Scope) {
			systems.EachTick(s, each(c, "ran"), systems.Named("aim"), systems.Before("fire"))
			systems.EachTick(s, each(c, "ran"), systems.Named("fire"), wish)
		}
		wt.Mentions(t, systems.Install(w, "m", func(m *systems.Module) { register(m) }), cause, "fire")
		wt.Tick(t, w, 1)
		c.Expect(t, "")
		register(w)
		wt.Mentions(t, systems.Tick(w, 0), cause, "fire")
		c.Expect(t, "ran, ran")
	}
}

func TestMisusingTickIsAnErrorAndDoesNothing(t *testing.T) {
	w := wt.New(t)
	systems.EachTick(w, func(w *ecs.World) { wt.Mentions(t, systems.Tick(w, 1), "from a system", "game loop") })
	wt.Mentions(t, systems.Tick(w, -1), "negative")
	for _, scale := range []float64{-1, math.NaN(), math.Inf(1)} {
		wt.Mentions(t, wt.Panic(func() { systems.SetTimeScale(w, scale) }), "SetTimeScale", "finite")
	}
	wt.Tick(t, w, 1)
	wt.OK(t, w.Close())
	for _, err := range []error{systems.Tick(w, 1), systems.Reload(w), systems.Install(w, "m", func(*systems.Module) {})} {
		wt.Equal(t, "closed", errors.Is(err, ecs.ErrClosed), true)
	}
	wt.Equal(t, "now", systems.Now(w), time.Second)
}

func TestASystemThatEndsItselfStopsAtOnce(t *testing.T) {
	for _, end := range []func(*ecs.World){func(w *ecs.World) { systems.Uninstall(w, "m") }, func(w *ecs.World) { _ = w.Close() }} {
		w, c := wt.New(t), new(calls)
		wt.Install(t, w, "m", func(m *systems.Module) {
			systems.Update(m, func(w *ecs.World, _ ecs.Entity, _ *body) { c.Add("update"); end(w) })
			systems.EachTick(m, each(c, "next"))
		})
		w.Prefab(body{}).SpawnMany(100, nil)
		wt.Tick(t, w, 1)
		c.Expect(t, "update")
	}
}

func TestOnReachesItsTargetOrBubblesToTheNearestAncestor(t *testing.T) {
	w, c := wt.New(t), new(calls)
	systems.On(w, func(_ *ecs.World, _ ecs.Entity, u *unit, _ hit) { c.Add("on", u.Name) })
	systems.On(w, func(_ *ecs.World, _ ecs.Entity, u *unit, _ hit) { c.Add("bubble", u.Name) }, systems.Bubble())
	systems.OnAll(w, func(_ *ecs.World, _ ecs.Entity, u *unit, _ ping) { c.Add("all", u.Name) })
	turret := w.Spawn(unit{"turret"}, ecs.ChildOf(w.Spawn(unit{"ship"})))
	barrel := w.Spawn(ecs.ChildOf(turret))
	send := func() {
		for _, target := range []ecs.Entity{turret, barrel, {}, w.Spawn()} {
			events.Publish(w, hit{target})
		}
		events.Publish(w, ping{})
	}
	send()
	c.Expect(t, "on turret, bubble turret, bubble turret, all ship, all turret")
	w.Disable(turret)
	send()
	c.Expect(t, "all ship")
}

func TestOnSkipsATargetThatDiedDuringTheDispatch(t *testing.T) {
	w, c := wt.New(t), new(calls)
	systems.On(w, func(w *ecs.World, e ecs.Entity, _ *body, _ hit) {
		w.Destroy(e)
		w.Spawn(body{})
	})
	systems.On(w, func(*ecs.World, ecs.Entity, *body, hit) { c.Add("second") })
	systems.Destroy(w, func(w *ecs.World, e ecs.Entity, _ *body) { events.Publish(w, hit{e}) })
	events.Publish(w, hit{w.Spawn(body{})})
	c.Expect(t, "")
	wt.Equal(t, "entities", w.Len(), 1)
}

func TestASteadyTickAllocatesNothing(t *testing.T) {
	w := wt.New(t)
	shot, seen := w.Prefab(view{}, burn{}), 0
	count := func(*ecs.World, ecs.Entity, *view) { seen++ }
	wt.Install(t, w, "m", func(m *systems.Module) {
		systems.Awake(m, count)
		systems.Load(m, count)
		systems.Start(m, count)
		systems.Destroy(m, count)
		systems.Update2(m, func(w *ecs.World, e ecs.Entity, v *view, _ *burn) {
			if v.N++; v.N > 5 {
				w.DestroyLater(e)
			}
		})
		systems.Change(m, func(w *ecs.World, e ecs.Entity, _ *view, _ view) { events.Enqueue(w, hit{e}) })
		systems.On(m, func(w *ecs.World, e ecs.Entity, _ *view, _ hit) { ecs.Add(w, e, body{seen}) })
		systems.LateUpdate(m, func(w *ecs.World, e ecs.Entity, _ *body) { ecs.Remove[body](w, e) })
		systems.OnAll(m, func(*ecs.World, ecs.Entity, *view, ping) { seen++ })
		systems.EachTick(m, func(*ecs.World) { shot.SpawnMany(100, nil) })
		events.Every(m, 1, ping{})
		events.Go(m, func(t *events.Task) error {
			for {
				t.Sleep(1)
				t.NextTick()
			}
		})
	})
	wt.AllocatesNothing(t, "a tick", func() { _ = systems.Tick(w, 1) })
	wt.Equal(t, "entities", w.Len(), 600)
}
