package bus

import (
	"errors"
	"iter"
	"runtime/debug"
	"time"

	"github.com/tendon/tendon/internal/core"
)

// ErrCanceled is the error of a task that was cancelled.
var ErrCanceled = errors.New("events: the task was canceled")

// Task is a coroutine, or a group of them that PublishAsync started. No field is
// exported, because events.Task is defined from this type.
type Task struct {
	// What a resume touches comes first, and fits one cache line.
	b     *Bus
	next  func() (struct{}, bool)
	yield func(struct{}) bool
	// wait numbers the wait that the task is in, and is zero while it runs.
	wait uint64
	// alarm is the agenda that will end the wait, at due.
	alarm *agenda[*Task]
	due   time.Duration
	// origin is the setup or Load that will start the task again, or nil.
	origin *core.Build
	// depth is the world's depth while the task's own code runs.
	depth                            int32
	returned, cancelled, whilePaused bool

	started, done, transient bool
	// abandoned is set on a group that was itself cancelled.
	abandoned bool
	// claimed is set once the task's error has been handed over or reported.
	claimed bool

	cause uint64
	reg   core.Reg

	fn   func(*Task) error
	err  error
	site core.Site
	// subject is the target of the event that started the task.
	subject core.Entity
	waiters []waiter
	// watchers counts the waits that will take this task's error, and busy the
	// members that have yet to end.
	watchers, busy int32
	// group is the PublishAsync task that this one is a member of.
	group   *Task
	members []*Task
	// ended orders the tasks that are done.
	ended uint64
}

// taskItem is a task as a registration.
type taskItem Task

// unwind is what a cancelled task's wait panics with.
type unwind struct{}

// Go starts fn as a task of s.
func Go(s core.Scope, site core.Site, options core.Options, fn func(*Task) error) *Task {
	w := core.WorldOf(s)
	if site.Code == 0 {
		panic("events: Go got a nil function; pass the code to run")
	}
	t := Of(w).newTask(site, options, fn)
	t.origin = w.Origin()
	t.launch(t.reg.Bind((*taskItem)(t), s, t.origin))
	return t
}

func (b *Bus) newTask(site core.Site, options core.Options, fn func(*Task) error) *Task {
	site.Name = options.Name
	return &Task{b: b, fn: fn, site: site, whilePaused: options.WhilePaused, transient: options.Transient, cause: b.w.Cause()}
}

// launch starts a task whose scope has taken it, and cancels any other.
func (t *Task) launch(bound bool) {
	if !bound {
		(*taskItem)(t).Stop()
		return
	}
	t.reg.Describe(&t.site)
	t.reg.Start()
}

func (item *taskItem) RunsOnStart() {}

func (item *taskItem) WindDown() { item.reg.End() }

func (item *taskItem) Start() {
	t := (*Task)(item)
	if w := t.b.w; w.Restricted() && !w.MayCall(&t.site, t.entity()) {
		t.reg.End()
		return
	}
	t.started = true
	t.b.run(t)
}

// Stop cancels the task: at once if it is waiting, and at its next wait if it
// is the one that ended its scope.
func (item *taskItem) Stop() {
	t := (*Task)(item)
	if t.done || t.returned {
		return
	}
	t.cancelled = true
	switch {
	case !t.started:
		t.err = ErrCanceled
		t.finish()
	case t.wait != 0:
		t.b.run(t)
	}
}

func (item *taskItem) Info() core.Info {
	t := (*Task)(item)
	return core.Info{Site: &t.site, Scope: t.reg.ScopeID(), Left: item.Left(), Lost: t.origin == nil && !t.transient}
}

// Left returns the game time until the task wakes, or zero if it does not sleep.
func (item *taskItem) Left() time.Duration {
	if item.alarm != &item.b.alarms[sleepers] {
		return 0
	}
	return item.due - item.b.w.Clock().Now
}

// entity returns the entity that the task's faults name.
func (t *Task) entity() core.Entity {
	if t.subject.IsZero() {
		return t.reg.ScopeID().Entity
	}
	return t.subject
}

// body is the coroutine.
func (t *Task) body(yield func(struct{}) bool) {
	t.yield = yield
	defer func() {
		t.returned = true
		switch value := recover(); value.(type) {
		case nil:
		case unwind:
			t.err = ErrCanceled
		default:
			t.b.w.Recovered(&t.site, t.entity(), value)
			t.err = &core.Fault{System: t.site.String(), Entity: t.entity(), Value: value, Stack: string(debug.Stack()), Count: 1}
			t.claimed = true
		}
	}()
	t.err = t.fn(t)
}

// resume runs a task until it waits or ends. The caller is on a goroutine that
// may switch coroutines.
func (b *Bus) resume(t *Task) {
	core.Inline(func() {
		w := b.w
		if t.next == nil {
			t.makeCoroutine()
		}
		w.Enter()
		outer, context := b.running, w.SwapContext(w.TaskContext(t.origin))
		b.running, t.wait, t.depth = t, 0, w.Depth()
		if w.Trace() != nil {
			b.resumeTraced(t)
		} else {
			t.next()
		}
		b.running = outer
		w.SwapContext(context)
		if t.alarm != nil {
			t.alarm.add(entry[*Task]{t, t.due, t.wait})
		} else if t.returned {
			t.finish()
		}
		w.Leave()
	})
}

func (t *Task) makeCoroutine() { t.next, _ = iter.Pull(t.body) }

// resumeTraced records a stretch of a task, as caused by what woke it or else
// by its last stretch.
func (b *Bus) resumeTraced(t *Task) {
	w, outer := b.w, b.w.Cause()
	if outer == 0 {
		w.SwapCause(t.cause)
	}
	span := w.BeginSpan(&t.site, t.entity())
	t.cause = w.Cause()
	t.next()
	w.EndSpan(span)
	w.SwapCause(outer)
}

// finish marks a task done, and lets those that wait for it go on: straight
// away if it ran to its end, and at the next tick if something cut it short,
// since that something is still under way.
func (t *Task) finish() {
	b := t.b
	b.lastWait++
	t.done, t.ended, t.fn, t.next, t.yield = true, b.lastWait, nil, nil, nil
	t.reg.End()
	for _, waiter := range t.waiters {
		if t.cancelled || !b.hopped {
			b.woken = append(b.woken, waiter.wake)
		} else {
			b.ready = append(b.ready, waiter.wake)
		}
	}
	t.waiters = nil
	switch {
	case t.group != nil:
		t.group.cancelled = t.cancelled
		t.group.memberDone()
	case t.failed() && !t.claimed:
		b.unclaimed = append(b.unclaimed, t)
	}
}

// failed reports whether the task ended with an error other than being cancelled.
func (t *Task) failed() bool {
	return t.err != nil && t.err != ErrCanceled //nolint:errorlint // An error that also holds others is a failure.
}

// reportUnclaimed turns the errors that no task is waiting for into faults.
func (b *Bus) reportUnclaimed() {
	watched := b.unclaimed[:0]
	for _, t := range b.unclaimed {
		if t.watchers > 0 {
			watched = append(watched, t)
		} else {
			t.report()
		}
	}
	clear(b.unclaimed[len(watched):])
	if b.unclaimed = watched; len(watched) == 0 {
		b.unclaimed = nil
	}
}

func (t *Task) report() {
	if t.claimed || !t.failed() {
		return
	}
	if t.claimed = true; t.members == nil {
		t.b.w.Report(&t.site, t.entity(), t.err, "")
	}
	for _, member := range t.members {
		member.report()
	}
}

// World returns the task's world.
func (t *Task) World() *core.World { return t.b.w }

// Done reports whether the task has ended.
func (t *Task) Done() bool { return t.done }

// Err returns the error that the task ended with.
func (t *Task) Err() error {
	if !t.done {
		return nil
	}
	return t.err
}

// Cancel ends the task, or every task of a group.
func (t *Task) Cancel() {
	t.reg.End()
	t.abandoned = !t.done
	for _, member := range t.members {
		member.Cancel()
	}
}
