package events_test

import (
	"context"
	"errors"
	"runtime"
	"testing"
	"time"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	wt "github.com/tendon/tendon/internal/worldtest"
	"github.com/tendon/tendon/systems"
)

var errA, errB = errors.New("a"), errors.New("b")

func TestWaitJoinsErrorsAndWaitAnyGivesTheFirstToEnd(t *testing.T) {
	w, c := wt.New(t), new(calls)
	run(w, func(t *events.Task) {
		err := t.Wait(sleeper(w, 3, errA), sleeper(w, 1, errB), sleeper(w, 2, nil))
		c.Add(systems.Now(w), errors.Is(err, errA), errors.Is(err, errB))
		slow := sleeper(w, 2, nil)
		i, err := t.WaitAny(slow, sleeper(w, 1, errB))
		c.Add(systems.Now(w), i, err, slow.Done())
		events.Subscribe(w, func(*ecs.World, ping) { slow.Cancel() })
		events.Enqueue(w, ping{})
		c.Add(errors.Is(t.Wait(slow), events.ErrCanceled), t.Wait())
	})
	wt.Tick(t, w, 5)
	c.Expect(t, "3s true true, 4s 1 b false, true <nil>")
}

func TestAnErrorThatNobodyWaitsForBecomesOneFault(t *testing.T) {
	wt.Log(t)
	for name, start := range map[string]func(w *ecs.World){
		"at once":      func(w *ecs.World) { events.Go(w, func(*events.Task) error { return errA }) },
		"later":        func(w *ecs.World) { sleeper(w, 1, errA) },
		"Publish":      func(w *ecs.World) { events.Publish(w, ping{}) },
		"PublishAsync": func(w *ecs.World) { events.PublishAsync(w, ping{}) },
		"lost the race": func(w *ecs.World) {
			run(w, func(t *events.Task) { _, _ = t.WaitAny(sleeper(w, 0, nil), sleeper(w, 1, errA)) })
		},
		"waiter cancelled": func(w *ecs.World) {
			run(w, func(t *events.Task) { _ = t.Wait(sleeper(w, 1, errA)) }).Cancel()
		},
		"panic": func(w *ecs.World) {
			run(w, func(t *events.Task) { _ = t.Wait(run(w, func(*events.Task) { panic(errA) })) })
		},
	} {
		w := wt.New(t)
		events.SubscribeAsync(w, func(t *events.Task, _ ping) error { t.NextTick(); return errA })
		start(w)
		faults := ecs.Faults(systems.Tick(w, time.Second))
		if len(faults) != 1 || faults[0].Count != 1 || !errors.Is(faults[0], errA) {
			t.Errorf("%s: got %v", name, faults)
		}
		wt.Tick(t, w, 1)
	}
}

func TestCloseReportsTheErrorsThatNoTickHas(t *testing.T) {
	wt.Log(t)
	w := wt.New(t)
	events.Go(w, func(*events.Task) error { return errA })
	run(w, func(t *events.Task) {
		defer panic(errB)
		t.NextTick()
	})
	err := w.Close()
	wt.Same(t, "reported", []bool{errors.Is(err, errA), errors.Is(err, errB)}, true, true)
}

func TestPublishAsyncStartsEveryHandlerAndEndsWithTheLast(t *testing.T) {
	w, c := wt.New(t), new(calls)
	async := func(seconds time.Duration, err error) {
		events.SubscribeAsync(w, func(t *events.Task, _ ping) error {
			c.Add(err)
			events.Publish(w, pong{})
			t.Sleep(seconds * time.Second)
			return err
		})
	}
	async(2, errA)
	events.Subscribe(w, wt.Handler[ping](c, "plain"))
	async(1, errB)
	// What a handler publishes is not waited for.
	events.SubscribeAsync(w, func(t *events.Task, _ pong) error { t.Sleep(time.Hour); return nil })
	run(w, func(t *events.Task) {
		err := t.Wait(events.PublishAsync(w, ping{}))
		c.Add(systems.Now(w), errors.Is(err, errA), errors.Is(err, errB))
	})
	c.Expect(t, "a, plain, b")
	wt.Tick(t, w, 3)
	c.Expect(t, "2s true true")
}

func TestPublishAsyncWithNoHandlerIsDoneAtOnce(t *testing.T) {
	w, c := wt.New(t), new(calls)
	run(w, func(t *events.Task) {
		all := events.PublishAsync(w, ping{})
		c.Add(all.Done(), t.Wait(all))
	})
	c.Expect(t, "true <nil>")
}

func TestPublishAsyncEndsWhenItsHandlersAreCancelled(t *testing.T) {
	w := wt.New(t)
	e := w.Spawn()
	events.SubscribeAsync(w.Owner(e), func(t *events.Task, _ ping) error { t.Sleep(time.Hour); return nil })
	cancelled, orphaned := events.PublishAsync(w, ping{}), events.PublishAsync(w, ping{})
	cancelled.Cancel()
	wt.Same(t, "done", []bool{cancelled.Done(), orphaned.Done()}, true, false)
	wt.Equal(t, "error", cancelled.Err(), events.ErrCanceled)
	w.Destroy(e)
	wt.Equal(t, "done with its scope", orphaned.Done(), true)
	wt.Tick(t, w, 1)
}

func TestWaitForFiltersAndTimesOut(t *testing.T) {
	w, c := wt.New(t), new(calls)
	run(w, func(t *events.Task) {
		for range 3 {
			c.Add(events.WaitFor(t, func(ev ping) bool { return ev.N > 1 }, 2*time.Second))
		}
	})
	wt.Tick(t, w, 1)
	for n := range 4 {
		events.Publish(w, ping{n})
	}
	wt.Tick(t, w, 1)
	c.Expect(t, "{2} true, {3} true")
	wt.Tick(t, w, 1)
	c.Expect(t, "{0} false")
	wt.Equal(t, "still heard", events.Heard[ping](w), false)
}

func TestCancellingOneOfSeveralWaitersLeavesTheOthers(t *testing.T) {
	w, c := wt.New(t), new(calls)
	var tasks []*events.Task
	for i := range 4 {
		tasks = append(tasks, run(w, func(t *events.Task) {
			events.WaitFor[ping](t, nil, 0)
			c.Add(i)
			tasks[2].Cancel()
		}))
	}
	tasks[0].Cancel()
	events.CancelAll(w)
	events.Publish(w, ping{})
	c.Expect(t, "1, 3")
}

func TestAwaitBringsBackAResultAnErrorOrAPanic(t *testing.T) {
	wt.Log(t)
	w, c, gate := wt.New(t), new(calls), make(chan int)
	task := run(w, func(t *events.Task) {
		c.Add(events.Await(t, func(context.Context) (int, error) { return <-gate, errA }))
		_, err := events.Await(t, func(context.Context) (int, error) { panic(errB) })
		c.Add(errors.Is(err, errB))
	})
	wt.Tick(t, w, 3)
	c.Expect(t, "")
	gate <- 7
	var faults error
	for !task.Done() {
		faults = errors.Join(faults, systems.Tick(w, 0))
		runtime.Gosched()
	}
	c.Expect(t, "7 a, true")
	wt.Equal(t, "faults", len(ecs.Faults(faults)), 1)
}
