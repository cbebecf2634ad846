package bus

import (
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/internal/core"
)

// Targeted is an event that is meant for one entity.
type Targeted interface{ Target() core.Entity }

// SubscribeTarget is Subscribe for an fn that, unless it traces, only calls
// receive if the event's target is enabled and has a T.
func SubscribeTarget[T any, E Targeted](s core.Scope, site core.Site, options core.Options,
	fn func(*ecs.World, E), receive func(*ecs.World, core.Entity, *T, E),
) *Subscription {
	h, store := &handler[E]{fn: fn}, core.StoreOf[T](core.WorldOf(s))
	h.untraced = func(w *ecs.World, ev E) { deliver((*core.World)(w), store, receive, ev) }
	h.alone = func(w *core.World, ev E) {
		w.Enter()
		running := h
		defer func() {
			if running != nil {
				running.abort(ev, recover())
			}
		}()
		deliver(w, store, receive, ev)
		running = nil
		w.Leave()
	}
	return h.subscribe(s, channelOf[E](core.WorldOf(s)), site, options)
}

func deliver[T any, E Targeted](w *core.World, store *core.Store, receive func(*ecs.World, core.Entity, *T, E), ev E) {
	func() {
		if e := ev.Target(); store.Has(e) && w.Active(e) {
			receive((*ecs.World)(w), e, core.Known[T](store, e), ev)
		}
	}()
}

// abort ends a dispatch whose only handler has panicked.
//
//go:noinline
func (h *handler[E]) abort(ev E, value any) {
	failed(h.World(), h, ev, value)
	h.World().Leave()
}
