// Package bus is the machinery under package events: channels, queues, timers,
// tasks and requests. Package systems drives it once per tick.
package bus

import (
	"reflect"

	"github.com/tendon/tendon/internal/core"
)

// Bus is the event state of one world.
type Bus struct {
	w *core.World
	// channels lists the world's channels in the order of first use.
	channels []anyChannel
	byType   map[reflect.Type]anyChannel
	// used has every event type met so far, with a channel or not.
	used     map[reflect.Type]bool
	requests core.TypeMap
	queue    queue
	timers
	tasks
}

// Of returns the bus of w, and makes it on first use.
func Of(w *core.World) *Bus {
	if b, ok := w.Bus().(*Bus); ok {
		return b
	}
	return newBus(w)
}

func newBus(w *core.World) *Bus {
	w.MustBeSerial("an event")
	b := &Bus{w: w, byType: map[reflect.Type]anyChannel{}, used: map[reflect.Type]bool{}}
	b.requests.Init()
	b.queue.lanes.Init()
	w.SetBus(b)
	return b
}

// BeginTick delivers the posted and the queued events, fires the due timers and
// resumes the due tasks.
func (b *Bus) BeginTick() {
	if b.w.Clock().Ticks%core.SweepTicks == 0 {
		b.sweep()
	}
	waits := b.lastWait
	queued := b.queue.take()
	b.deliverPosted()
	b.queue.deliver(b.w, queued)
	if !b.w.Clock().Paused {
		b.fireTimers()
	}
	b.resumeDue(waits)
}

// EndTick turns the errors that no task waited for into faults.
func (b *Bus) EndTick() { b.reportUnclaimed() }

func (b *Bus) sweep() {
	b.trimTable()
	b.dueTimers.sweep()
	for i := range b.alarms {
		b.alarms[i].sweep()
	}
}

// Close releases the events that will never be delivered.
func (b *Bus) Close() {
	b.reportUnclaimed()
	b.queue.discard()
	if in, ok := b.w.Inbox().Load().(*inbox); ok {
		in.discard()
	}
}
