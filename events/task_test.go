package events_test

import (
	"context"
	"math"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	wt "github.com/tendon/tendon/internal/worldtest"
	"github.com/tendon/tendon/systems"
)

// sleeper starts a task that ends with err after some seconds.
func sleeper(s ecs.Scope, seconds time.Duration, err error) *events.Task {
	return events.Go(s, func(t *events.Task) error {
		t.Sleep(seconds * time.Second)
		return err
	})
}

// run starts a task that has no error.
func run(s ecs.Scope, fn func(t *events.Task), opts ...events.Option) *events.Task {
	return events.Go(s, func(t *events.Task) error {
		fn(t)
		return nil
	}, opts...)
}

// waits has each wait, in a form that never ends by itself.
var waits = map[string]func(t *events.Task){
	"Sleep":   func(t *events.Task) { t.Sleep(math.MaxInt64) },
	"Until":   func(t *events.Task) { t.Until(func() bool { return false }) },
	"Wait":    func(t *events.Task) { _ = t.Wait(sleeper(t.World(), 1e6, nil)) },
	"WaitAny": func(t *events.Task) { _, _ = t.WaitAny(sleeper(t.World(), 1e6, nil)) },
	"WaitFor": func(t *events.Task) { events.WaitFor[unit](t, nil, 0) },
	"Await": func(t *events.Task) {
		_, _ = events.Await(t, func(ctx context.Context) (int, error) { <-ctx.Done(); return 0, ctx.Err() })
	},
}

// expectGoroutines waits until no more than n goroutines are left.
func expectGoroutines(t *testing.T, n int) {
	t.Helper()
	for start := time.Now(); runtime.NumGoroutine() > n; time.Sleep(time.Millisecond) {
		if time.Since(start) > 10*time.Second {
			t.Fatalf("%d goroutines are left, want %d", runtime.NumGoroutine(), n)
		}
	}
}

func TestTasksRunToTheirFirstWaitThenByDueTimeAndAsTheyWaited(t *testing.T) {
	w, c := wt.New(t), new(calls)
	for i, d := range []time.Duration{900, 500, 900, 0, 1001} {
		run(w, func(t *events.Task) {
			c.Add("start", i)
			t.Sleep(d * time.Millisecond)
			c.Add(i)
			t.Sleep(0)
			c.Add("end", i)
		})
	}
	c.Expect(t, "start 0, start 1, start 2, start 3, start 4")
	wt.Tick(t, w, 1)
	c.Expect(t, "3, 1, 0, 2")
	wt.Tick(t, w, 1)
	c.Expect(t, "end 3, end 1, end 0, end 2, 4")
}

func TestNextTickAndUntilCountPausedTicksOnlyIfAsked(t *testing.T) {
	w, c := wt.New(t), new(calls)
	body := func(t *events.Task) {
		t.NextTick()
		c.Add("tick", systems.Ticks(w))
		t.Until(func() bool { return systems.Ticks(w) >= 2 })
		c.Add("until", systems.Ticks(w))
	}
	run(w, body)
	run(w, body, systems.WhilePaused())
	systems.SetPaused(w, true)
	wt.Tick(t, w, 3)
	systems.SetPaused(w, false)
	wt.Tick(t, w, 1)
	c.Expect(t, "tick 1, until 2, tick 4, until 4")
}

func TestATaskUnwindsFromEveryWaitAndLeaksNothing(t *testing.T) {
	before := runtime.NumGoroutine()
	for name, wait := range waits {
		for how, end := range map[string]func(*ecs.World, ecs.Entity, *events.Task){
			"Cancel":  func(_ *ecs.World, _ ecs.Entity, t *events.Task) { t.Cancel() },
			"Destroy": func(w *ecs.World, e ecs.Entity, _ *events.Task) { w.Destroy(e) },
			"Close":   func(w *ecs.World, _ ecs.Entity, _ *events.Task) { _ = w.Close() },
		} {
			t.Run(name+","+how, func(t *testing.T) {
				w, c := wt.New(t), new(calls)
				e := w.Spawn(ping{7})
				task := run(w.Owner(e), func(t *events.Task) {
					defer func() { c.Add("deferred", ecs.Get[ping](w, e).N) }()
					defer wait(t)
					wait(t)
					c.Add("went on")
				})
				wt.Tick(t, w, 2)
				wt.Equal(t, "done before", task.Done(), false)
				end(w, e, task)
				c.Expect(t, "deferred 7")
				wt.Equal(t, "error", task.Err(), events.ErrCanceled)
			})
		}
	}
	expectGoroutines(t, before)
}

func TestATaskThatEndsItsOwnScopeRunsNoFurtherThanItsNextWait(t *testing.T) {
	for _, wait := range waits {
		w, c := wt.New(t), new(calls)
		e := w.Spawn()
		task := run(w.Owner(e), func(t *events.Task) {
			defer c.Add("deferred")
			w.Destroy(e)
			c.Add("destroyed")
			wait(t)
			c.Add("went on")
		})
		c.Expect(t, "destroyed, deferred")
		wt.Equal(t, "error", task.Err(), events.ErrCanceled)
	}
}

func TestAHundredThousandTasksEndWithTheirOwners(t *testing.T) {
	n := wt.Many(100_000)
	for name, end := range map[string]func(*ecs.World) error{
		"destroyed": func(w *ecs.World) error { ecs.NewQuery[unit](w).DestroyAll(); return nil },
		"reloaded":  systems.Reload,
		"closed":    (*ecs.World).Close,
	} {
		before, w, deferred := runtime.NumGoroutine(), wt.New(t), make([]int, 0, n)
		systems.Load(w, func(w *ecs.World, e ecs.Entity, _ *unit) {
			if i := len(deferred); i < n {
				deferred = append(deferred, 0)
				run(w.Owner(e), func(t *events.Task) {
					defer func() { deferred[i]++ }()
					t.Sleep(time.Hour)
				})
			}
		})
		run(w, func(*events.Task) { w.Prefab(unit{}).SpawnMany(n, nil) })
		wt.OK(t, end(w))
		wt.Same(t, name+": tasks, fewest and most deferred calls", []int{len(deferred), slices.Min(deferred), slices.Max(deferred)}, n, 1, 1)
		expectGoroutines(t, before)
	}
}

func TestTasksRunWhicheverGoroutineDrivesTheWorld(t *testing.T) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	w, c := wt.New(t), new(calls)
	body := func(t *events.Task) {
		defer c.Add("unwound")
		t.NextTick()
		c.Add("ticked")
		events.WaitFor[ping](t, nil, 0)
		c.Add("heard")
		t.Sleep(time.Hour)
	}
	run(w, body)
	for _, locked := range []bool{false, true} {
		var other sync.WaitGroup
		other.Go(func() {
			if locked {
				runtime.LockOSThread()
			}
			c.Add(systems.Tick(w, 0))
			events.Publish(w, ping{})
			run(w, body)
		})
		other.Wait()
	}
	wt.OK(t, w.Close())
	c.Expect(t, "ticked, <nil>, heard, ticked, <nil>, heard, unwound, unwound, unwound")
}

func TestATaskMayWaitInsideALoopWhileSlotsAreRecycled(t *testing.T) {
	w := wt.New(t)
	var all, visited []ecs.Entity
	w.Prefab(unit{}).SpawnMany(300, func(_ int, e ecs.Entity) { all = append(all, e) })
	task := run(w, func(t *events.Task) {
		for e := range ecs.NewQuery[unit](w).All() {
			visited = append(visited, e)
			t.NextTick()
		}
	})
	wt.Tick(t, w, 1)
	for _, e := range all[3:299] {
		w.Destroy(e)
	}
	wt.Tick(t, w, 1)
	wt.Equal(t, "slot", w.Spawn(unit{}).Index(), all[3].Index())
	w.Prefab(unit{}).SpawnMany(400, nil)
	wt.Tick(t, w, 2)
	wt.Same(t, "visited", visited, all[0], all[1], all[2], all[299])
	wt.Equal(t, "done", task.Done(), true)
}

func TestWaitingFromOutsideATaskGetsAMessage(t *testing.T) {
	wt.Log(t)
	for name, wait := range waits {
		w := wt.New(t)
		waiting, done := run(w, wait, systems.Named("boss")), run(w, func(*events.Task) {})
		wt.Mentions(t, wt.Panic(func() { wait(waiting) }), name, "boss", "outside", "events.Go")
		wt.Mentions(t, wt.Panic(func() { wait(done) }), "outside")
		run(w, func(*events.Task) { wait(waiting) })
		wt.Mentions(t, systems.Tick(w, 0), "outside")
		run(w, func(t *events.Task) {
			events.Subscribe(w, func(*ecs.World, ping) { wait(t) })
			events.Publish(w, ping{})
		})
		wt.Mentions(t, systems.Tick(w, 0), "outside")
		wt.Equal(t, "done", waiting.Done(), false)
	}
}

func TestAWaitThatCouldNeverEndIsAnError(t *testing.T) {
	w := wt.New(t)
	var errs []error
	var first, group *events.Task
	first = run(w, func(t *events.Task) {
		errs = append(errs, t.Wait(t))
		t.NextTick()
		_ = t.Wait(run(w, func(t *events.Task) {
			t.NextTick()
			_, err := t.WaitAny(first)
			errs = append(errs, t.Wait(first), err)
		}))
	})
	events.SubscribeAsync(w, func(t *events.Task, _ ping) error {
		t.NextTick()
		errs = append(errs, t.Wait(group))
		return nil
	})
	group = events.PublishAsync(w, ping{})
	wt.Tick(t, w, 2)
	wt.Equal(t, "errors", len(errs), 4)
	for _, err := range errs {
		wt.Mentions(t, err, "wait for itself")
	}
	foreign := sleeper(wt.New(t), 1, nil)
	run(w, func(task *events.Task) {
		_, err := task.WaitAny()
		wt.Mentions(t, err, "no tasks")
		wt.Mentions(t, task.Wait(nil), "nil task")
		wt.Mentions(t, task.Wait(foreign), "another world")
	})
	wt.Equal(t, "done", first.Done() && group.Done(), true)
}
