package bus

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"time"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/internal/core"
)

type waiter struct {
	wake
	// needed is set unless another task's end would do as well.
	needed bool
}

// beginWait checks that t may wait, and returns the number of the wait.
func (t *Task) beginWait(op string) uint64 {
	b := t.b
	if b.running != t || b.w.Depth() != t.depth {
		t.misused(op)
	}
	if t.cancelled {
		panic(unwind{})
	}
	b.lastWait++
	return b.lastWait
}

func (t *Task) misused(op string) {
	panic(fmt.Sprintf("events: %s was called on the task %q from outside it; only a task's own function may wait, "+
		"so start a task with events.Go and call %[1]s on the t that it is given", op, t.site.Label()))
}

// Suspend hands control back until the wait that was begun ends. It is inlined,
// because every return after a switch of stacks is mispredicted.
func (t *Task) Suspend() {
	core.Inline(func() {
		if t.yield(struct{}{}); t.alarm != nil || t.cancelled {
			t.wokenEarly()
		}
	})
}

func (t *Task) suspend(wait uint64) {
	t.wait = wait
	t.Suspend()
}

func (t *Task) wokenEarly() {
	if a := t.alarm; a != nil {
		t.alarm = nil
		a.cancelled(staleWait)
	}
	if t.cancelled {
		panic(unwind{})
	}
}

// setAlarm leaves the entry for resume to add, off the task's own cold stack.
func (t *Task) setAlarm(alarm int, due time.Duration, wait uint64) {
	t.alarm, t.due, t.wait = &t.b.alarms[alarm], due, wait
}

// BeginSleep begins a wait for d of game time.
func (t *Task) BeginSleep(d time.Duration) {
	wait := t.beginWait("Sleep")
	t.setAlarm(sleepers, t.b.w.Clock().Later(max(d, 0)), wait)
}

// BeginNextTick begins a wait for the next tick.
func (t *Task) BeginNextTick() {
	alarm := nextTick
	if t.whilePaused {
		alarm = anyTick
	}
	t.setAlarm(alarm, 0, t.beginWait("NextTick"))
}

// Until waits for the first tick at which condition holds, unless it does now.
func (t *Task) Until(condition func() bool) {
	for t.beginWait("Until"); !condition(); {
		t.BeginNextTick()
		t.Suspend()
	}
}

// Wait waits for all of others, and returns their errors.
func (t *Task) Wait(others []*Task) error {
	t.beginWait("Wait")
	if err := t.mayWaitFor("Wait", others); err != nil {
		return err
	}
	defer watch(others, -1)
	watch(others, +1)
	var errs []error
	for i, other := range others {
		if !other.done {
			if t.blocks(other) {
				return waitsForItself("Wait", t)
			}
			t.waitForAny(others[i:i+1], true)
		}
	}
	for _, other := range others {
		if other.claimed = true; other.failed() || other.err != nil && !slices.Contains(errs, ErrCanceled) {
			errs = append(errs, other.err)
		}
	}
	if len(errs) == 1 {
		return errs[0]
	}
	return errors.Join(errs...)
}

// WaitAny waits for the first of others to end, and returns its position and error.
func (t *Task) WaitAny(others []*Task) (int, error) {
	t.beginWait("WaitAny")
	if err := t.mayWaitFor("WaitAny", others); err != nil {
		return -1, err
	}
	if len(others) == 0 {
		return -1, errors.New("events: WaitAny got no tasks, and would wait for ever; pass at least one")
	}
	if !slices.ContainsFunc(others, (*Task).Done) {
		if !slices.ContainsFunc(others, func(other *Task) bool { return !t.blocks(other) }) {
			return -1, waitsForItself("WaitAny", t)
		}
		defer watch(others, -1)
		watch(others, +1)
		t.waitForAny(others, len(others) == 1)
	}
	first := slices.IndexFunc(others, (*Task).Done)
	for i, other := range others {
		if other.done && other.ended < others[first].ended {
			first = i
		}
	}
	others[first].claimed = true
	return first, others[first].err
}

func (t *Task) mayWaitFor(op string, others []*Task) error {
	for _, other := range others {
		switch {
		case other == nil:
			return fmt.Errorf("events: %s got a nil task; pass what Go or PublishAsync returned", op)
		case other.b != t.b:
			return fmt.Errorf("events: %s got a task of another world; have that world Post an event instead", op)
		case other == t:
			return waitsForItself(op, t)
		}
	}
	return nil
}

func waitsForItself(op string, t *Task) error {
	return fmt.Errorf("events: %s would make the task %q wait for itself, and so for ever; "+
		"wait only for tasks that do not wait for it", op, t.site.Label())
}

func watch(tasks []*Task, change int32) {
	for _, t := range tasks {
		t.watchers += change
	}
}

func (t *Task) waitForAny(others []*Task, needed bool) {
	wait := t.beginWait("Wait")
	for _, other := range others {
		if len(other.waiters) == cap(other.waiters) {
			other.waiters = slices.DeleteFunc(other.waiters, func(w waiter) bool { return w.task.wait != w.wait })
			other.waiters = slices.Grow(other.waiters, len(other.waiters))
		}
		other.waiters = append(other.waiters, waiter{wake{t, wait}, needed})
	}
	t.suspend(wait)
}

// blocks reports whether other cannot end before t does.
func (t *Task) blocks(other *Task) bool {
	if t.group == nil && len(t.waiters) == 0 {
		return false
	}
	met := map[*Task]bool{}
	for todo := []*Task{t}; len(todo) > 0; {
		next := core.Pop(&todo)
		if next == nil || met[next] {
			continue
		}
		met[next], todo = true, append(todo, next.group)
		for _, w := range next.waiters {
			if w.needed && w.task.wait == w.wait {
				todo = append(todo, w.task)
			}
		}
	}
	return met[other]
}

// WaitFor waits for an E that passes filter, for at most timeout if that is positive.
func WaitFor[E any](t *Task, filter func(E) bool, timeout time.Duration) (got E, ok bool) {
	wait, b := t.beginWait("WaitFor"), t.b
	// The subscription is this wait's alone, so no setup or Load gives it a place.
	outer := b.w.SwapContext(core.Context{})
	site := core.Site{Kind: "WaitFor", Code: t.site.Code}
	sub := Subscribe(b.w, site, core.Options{Name: t.site.Name}, func(_ *ecs.World, ev E) {
		if t.wait == wait && (filter == nil || filter(ev)) && t.wait == wait {
			got, ok = ev, true
			b.run(t)
		}
	})
	b.w.SwapContext(outer)
	sub.waiter, sub.Site.Place = true, core.Place{}
	defer sub.End()
	if timeout > 0 {
		t.setAlarm(sleepers, b.w.Clock().Later(timeout), wait)
	}
	t.suspend(wait)
	return got, ok
}

// Await runs work on a goroutine of its own, and waits for it.
func Await[T any](t *Task, work func(context.Context) (T, error)) (T, error) {
	wait, in := t.beginWait("Await"), inboxOf(t.b.w)
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	var result T
	var panicked *core.Fault
	err := errors.New("events: the work given to Await called runtime.Goexit; return an error instead")
	go func() {
		defer func() {
			if value := recover(); value != nil {
				panicked = &core.Fault{System: "Await", Value: value, Stack: string(debug.Stack()), Count: 1}
			}
			if ctx.Err() == nil {
				in.workDone(wake{t, wait})
			}
		}()
		result, err = work(ctx)
	}()
	t.suspend(wait)
	if panicked != nil {
		t.b.w.Report(&t.site, t.entity(), panicked.Value, panicked.Stack)
		return result, panicked
	}
	return result, err
}
