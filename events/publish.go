package events

import (
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/internal/bus"
	"github.com/tendon/tendon/internal/core"
)

// Targeted is an event that is meant for one entity. Package systems routes it
// to that entity's components.
type Targeted interface{ Target() ecs.Entity }

// Publish calls the handlers of ev now. What they publish is handled before the
// next handler runs. An event passed as an interface goes by its dynamic type.
func Publish[E any](w *ecs.World, ev E) {
	inline(func() { bus.Publish((*core.World)(w), ev) })
}

// Enqueue publishes ev at the tick's next delivery point: at its start, or after
// Update. Events are delivered first in, first out, whatever their types. One
// that is queued during a delivery waits for the next.
func Enqueue[E any](w *ecs.World, ev E) { bus.Enqueue((*core.World)(w), ev) }

// MaxPosted is how many posted events may wait for a tick.
const MaxPosted = bus.MaxPosted

// ErrFull is returned by [Post] while [MaxPosted] events are waiting.
var ErrFull = bus.ErrFull

// Post publishes ev at the start of the next tick. It is the one call that any
// goroutine may make at any time, and each sender's order is kept. It never
// blocks: it fails with [ErrFull] or [ecs.ErrClosed] instead.
func Post[E any](w *ecs.World, ev E) error { return bus.Post((*core.World)(w), ev) }

// Handle makes fn the one handler of Req, while s lasts. A second handler is a
// mistake that names the type: Install returns it, and elsewhere Handle panics.
func Handle[Req, Resp any](s ecs.Scope, fn func(w *ecs.World, req Req) (Resp, error)) {
	bus.Handle(s, fn)
}

// Invoke calls the handler of Req and returns its answer. It is an error if
// there is none, if it answers with another type, or if it panics.
func Invoke[Resp, Req any](w *ecs.World, req Req) (Resp, error) {
	return bus.Invoke[Resp]((*core.World)(w), req)
}
