package bus

import (
	"github.com/tendon/tendon/internal/core"
)

// queue is first in, first out across types. Each type has a lane of its own,
// so that no event is boxed.
type queue struct {
	lanes core.TypeMap
	// order says which lane's turn it is, and spare is its storage for next time.
	order, spare []turn
	shelf        core.Spares[[]turn]
}

// turn is n events in a row from one lane.
type turn struct {
	lane anyLane
	n    int
	// cause is the traced span that queued them.
	cause uint64
}

type anyLane interface {
	deliver(w *core.World, n int)
	discard()
}

type lane[E any] struct {
	events []E
	head   int
	shelf  core.Spares[[]E]
}

func push[E any](q *queue, ev E, cause uint64) {
	core.Inline(func() {
		var l *lane[E]
		if last := len(q.order) - 1; last >= 0 && q.order[last].cause == cause {
			l, _ = q.order[last].lane.(*lane[E])
		}
		if l == nil {
			l = newTurn[E](q, cause)
		}
		q.order[len(q.order)-1].n++
		l.events = append(l.events, ev)
	})
}

// newTurn ends the order with an empty turn of E's lane, and returns that.
func newTurn[E any](q *queue, cause uint64) *lane[E] {
	key := core.KeyFor[E]()
	l := core.Lookup[lane[E]](&q.lanes, key)
	if l == nil {
		l = new(lane[E])
		core.Insert(&q.lanes, key, l)
	}
	if l.events == nil {
		l.events = l.shelf.Take()
	}
	core.Push(&q.shelf, &q.order, turn{l, 0, cause})
	return l
}

// take returns the turns that are queued now, for deliver.
func (q *queue) take() (batch []turn) {
	if len(q.order) > 0 {
		batch, q.order, q.spare = q.order, q.spare, nil
	}
	return batch
}

func (q *queue) deliver(w *core.World, batch []turn) {
	if batch == nil {
		return
	}
	for _, t := range batch {
		outer := w.SwapCause(t.cause)
		t.lane.deliver(w, t.n)
		w.SwapCause(outer)
	}
	q.spare = batch[:0]
	core.Shelve(&q.shelf, &q.spare)
}

func (l *lane[E]) deliver(w *core.World, n int) {
	var zero E
	for ; n > 0 && l.head < len(l.events); n-- {
		ev := l.events[l.head]
		l.events[l.head] = zero
		l.head++
		Publish(w, ev)
	}
	if l.head > len(l.events)/2 {
		left := copy(l.events, l.events[l.head:])
		clear(l.events[l.head:])
		if l.events, l.head = l.events[:left], 0; left == 0 {
			core.Shelve(&l.shelf, &l.events)
		}
	}
}

func (l *lane[E]) discard() { l.events, l.head = nil, 0 }

func (q *queue) discard() {
	for _, t := range q.order {
		t.lane.discard()
	}
	q.order = nil
}

// Enqueue queues ev for the tick's next delivery point.
func Enqueue[E any](w *core.World, ev E) {
	w.MustBeSerial("Enqueue")
	mustHaveValue("Enqueue", ev)
	if !w.Closed() {
		push(&Of(w).queue, ev, w.Cause())
	}
}

// DeliverQueued publishes the events that are queued now.
func (b *Bus) DeliverQueued() { b.queue.deliver(b.w, b.queue.take()) }
