package events

import (
	"context"
	"time"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/internal/bus"
	"github.com/tendon/tendon/internal/core"
)

// Task is a function that can wait in the middle. Only one task runs at a time,
// while the rest of the game stands still, so it may use the world freely.
//
// When its scope ends or it is cancelled, the wait that it is in, or its next
// one, does not return: the task unwinds and its deferred calls run. Only the
// task's own function may call the methods that wait, and they panic elsewhere.
type Task bus.Task

// ErrCanceled is the error of a task that was cancelled or whose scope ended.
var ErrCanceled = bus.ErrCanceled

// Go starts fn as a task of s, and returns when it first waits or ends. In a
// module's setup, it starts once the module is in place.
//
// An error that no task is waiting for at the end of the tick becomes a fault.
func Go(s ecs.Scope, fn func(t *Task) error, opts ...Option) *Task {
	options := core.Collect("Go", opts, "Transient", "Named", "WhilePaused")
	site := core.Site{Kind: "Go", Code: core.CodeOf(fn)}
	return (*Task)(bus.Go(s, site, options, func(t *bus.Task) error { return fn((*Task)(t)) }))
}

// SubscribeAsync is [Subscribe] with each call of fn run as a task of s.
// Cancelling the subscription leaves the tasks that it has started running.
func SubscribeAsync[E any](s ecs.Scope, fn func(t *Task, ev E) error, opts ...Option) Subscription {
	site, options := handlerSite("SubscribeAsync", fn, opts, "WhilePaused")
	return Subscription{bus.SubscribeAsync(s, site, options, func(t *bus.Task, ev E) error { return fn((*Task)(t), ev) })}
}

// PublishAsync is [Publish], and returns a task that is done when every async
// handler is, with their errors joined. Cancelling it cancels them.
func PublishAsync[E any](w *ecs.World, ev E) *Task {
	return (*Task)(bus.PublishAsync((*core.World)(w), ev))
}

// World returns the task's world.
func (t *Task) World() *ecs.World { return (*ecs.World)((*bus.Task)(t).World()) }

// Done reports whether the task has ended.
func (t *Task) Done() bool { return (*bus.Task)(t).Done() }

// Err returns what the task ended with: its function's error, an [*ecs.Fault]
// if it panicked, or [ErrCanceled]. It is nil until the task is done.
func (t *Task) Err() error { return (*bus.Task)(t).Err() }

// Cancel ends the task as the end of its scope would.
func (t *Task) Cancel() { (*bus.Task)(t).Cancel() }

// Sleep waits until the start of the first later tick by which d of game time
// has passed.
func (t *Task) Sleep(d time.Duration) {
	inline(func() {
		(*bus.Task)(t).BeginSleep(d)
		(*bus.Task)(t).Suspend()
	})
}

// NextTick waits until the start of the next tick. Paused ticks count only for
// a task with the option systems.WhilePaused.
func (t *Task) NextTick() {
	inline(func() {
		(*bus.Task)(t).BeginNextTick()
		(*bus.Task)(t).Suspend()
	})
}

// Until waits, a tick at a time, until condition holds.
func (t *Task) Until(condition func() bool) { (*bus.Task)(t).Until(condition) }

// Wait waits until all of others are done, and returns their errors joined. If
// that would make t wait for itself, it returns an error instead.
func (t *Task) Wait(others ...*Task) error { return (*bus.Task)(t).Wait(inner(others)) }

// WaitAny waits until one of others is done, and returns its position and its
// error. The rest go on running.
func (t *Task) WaitAny(others ...*Task) (int, error) {
	return (*bus.Task)(t).WaitAny(inner(others))
}

func inner(tasks []*Task) (list []*bus.Task) {
	for _, t := range tasks {
		list = append(list, (*bus.Task)(t))
	}
	return list
}

// WaitFor waits for the next E that passes filter, and goes on in the middle of
// that event's dispatch, as a handler would. A nil filter passes all. If timeout
// is positive, it gives up after that much game time and returns false.
func WaitFor[E any](t *Task, filter func(ev E) bool, timeout time.Duration) (E, bool) {
	return bus.WaitFor((*bus.Task)(t), filter, timeout)
}

// Await runs blocking work on a goroutine of its own, and goes on with its result
// at the start of a later tick. The work must not use the world, except to [Post].
// If the task is cancelled, so is ctx, and the result is dropped.
func Await[T any](t *Task, work func(ctx context.Context) (T, error)) (T, error) {
	return bus.Await((*bus.Task)(t), work)
}
