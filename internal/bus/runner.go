package bus

import (
	"runtime"

	"github.com/tendon/tendon/internal/core"
)

// tasks decides which task runs when, and on which goroutine.
//
// A coroutine that is made on a goroutine locked to its thread, such as main
// under Ebitengine, kills the process when another resumes it. So coroutines
// are made and switched only on a fresh goroutine, while the caller waits.
type tasks struct {
	running *Task
	// hopped is set while such a goroutine, or a task, drives the world.
	hopped bool
	// first is the task that the hop is for, or nil for all that are due.
	first   *Task
	hopBody func()
	hopDone chan bool

	lastWait uint64
	// dueWaits is the last wait that began before this tick.
	dueWaits uint64
	alarms   [anyTick + 1]agenda[*Task]
	// ready goes on before the hop ends, and woken at the next tick.
	ready, woken []wake
	unclaimed    []*Task
	gathering    gathering
}

// A task's alarm is set for a time, or for a tick: any that is not paused, or
// any at all.
const (
	sleepers = iota
	nextTick
	anyTick
)

// wake ends one wait of a task, if that is still under way.
type wake struct {
	task *Task
	wait uint64
}

// run resumes t now.
func (b *Bus) run(t *Task) {
	if b.hopped {
		b.resume(t)
	} else {
		b.hop(t)
	}
}

func (b *Bus) hop(first *Task) {
	if b.hopBody == nil {
		b.hopBody, b.hopDone = b.drive, make(chan bool, 1)
	}
	b.hopped, b.first = true, first
	go b.hopBody()
	returned := <-b.hopDone
	if b.hopped, b.first = false, nil; !returned {
		// A task called runtime.Goexit, as testing.T.Fatal does.
		runtime.Goexit()
	}
}

func (b *Bus) drive() {
	returned := false
	defer func() { b.hopDone <- returned }()
	if b.first != nil {
		b.resumeWithWaiters(b.first)
	} else {
		b.driveDue()
	}
	returned = true
}

func (b *Bus) resumeWithWaiters(t *Task) {
	b.resume(t)
	b.resumeReady()
}

func (b *Bus) resumeReady() {
	for i := 0; i < len(b.ready); i++ {
		if next := b.ready[i]; next.task.wait == next.wait {
			b.resume(next.task)
		}
	}
	b.ready = core.Emptied(b.ready)
}

// dueAgendas returns the agendas that this tick serves.
func (b *Bus) dueAgendas() []agenda[*Task] {
	if b.w.Clock().Paused {
		return b.alarms[anyTick:]
	}
	return b.alarms[:]
}

// resumeDue resumes the due tasks, of the waits up to the given one.
func (b *Bus) resumeDue(waits uint64) {
	due, agendas := len(b.woken) > 0, b.dueAgendas()
	for i := range agendas {
		if a := &agendas[i]; a.held > 0 {
			a.advance(b.w.Clock().Now)
			due = due || a.anyDue()
		}
	}
	if due {
		b.dueWaits = waits
		b.hop(nil)
	}
}

func (b *Bus) driveDue() {
	woken := b.woken
	b.woken = nil
	for _, next := range woken {
		if next.task.wait == next.wait {
			b.resumeWithWaiters(next.task)
		}
	}
	agendas := b.dueAgendas()
	for i := range agendas {
		for a := &agendas[i]; ; {
			if e, ok := a.take(b.dueWaits); !ok {
				break
			} else if staleWait(e) {
				a.stale--
			} else {
				e.item.alarm = nil
				// This is resumeWithWaiters without its frame, whose return would be mispredicted.
				if b.resume(e.item); len(b.ready) > 0 {
					b.resumeReady()
				}
			}
		}
	}
}

func staleWait(e entry[*Task]) bool { return e.item.wait != e.id }
