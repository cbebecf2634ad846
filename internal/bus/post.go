package bus

import (
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/internal/core"
)

// MaxPosted is how many posted events may wait for a tick.
const MaxPosted = 1 << 20

// ErrFull is the error of a Post past MaxPosted.
var ErrFull = fmt.Errorf("%d posted events are waiting already; tick the world, or slow the sender", MaxPosted)

// inbox is the only part of a world that other goroutines touch. They fill one
// queue while the tick drains the other.
type inbox struct {
	// pending spares an empty tick the lock.
	pending atomic.Bool
	mu      sync.Mutex
	filling *queue
	count   int
	// returned lists the tasks whose blocking work is done.
	returned []wake

	draining *queue
}

func inboxOf(w *core.World) *inbox {
	if in, ok := w.Inbox().Load().(*inbox); ok {
		return in
	}
	in := &inbox{filling: new(queue), draining: new(queue)}
	in.filling.lanes.Init()
	in.draining.lanes.Init()
	w.Inbox().CompareAndSwap(nil, in)
	return inboxOf(w)
}

// Post queues ev for the next tick. Any goroutine may call it.
func Post[E any](w *core.World, ev E) (err error) {
	if typeOf(ev) == nil {
		return errors.New("events: Post got a nil interface; pass an event value")
	}
	in := inboxOf(w)
	in.mu.Lock()
	switch {
	case w.Closed():
		err = ecs.ErrClosed
	case in.count >= MaxPosted:
		err = ErrFull
	default:
		if push(in.filling, ev, 0); in.count == 0 {
			in.pending.Store(true)
		}
		in.count++
	}
	in.mu.Unlock()
	if err != nil {
		return fmt.Errorf("events: cannot post %v: %w", typeOf(ev), err)
	}
	return nil
}

// workDone has the next tick resume a task. Any goroutine may call it.
func (in *inbox) workDone(wake wake) {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.returned = append(in.returned, wake)
	in.pending.Store(true)
}

func (b *Bus) deliverPosted() {
	in, ok := b.w.Inbox().Load().(*inbox)
	if !ok || !in.pending.Load() {
		return
	}
	in.mu.Lock()
	in.filling, in.draining, in.count = in.draining, in.filling, 0
	b.woken, in.returned = append(b.woken, in.returned...), nil
	in.pending.Store(false)
	in.mu.Unlock()
	in.draining.deliver(b.w, in.draining.take())
}

func (in *inbox) discard() {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.filling.discard()
	in.returned = nil
}
