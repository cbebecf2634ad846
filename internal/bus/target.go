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
	w := core.WorldOf(s)
	h := &handler[E]{fn: fn, store: core.StoreOf[T](w), target: E.Target, receive: core.UntypedReceiver(receive)}
	h.untraced = func(_ *ecs.World, ev E) { h.deliver(w, h.target(ev), ev) }
	return h.subscribe(s, channelOf[E](w), site, options)
}

// deliver calls receive if e is enabled and has the component.
func (h *handler[E]) deliver(w *core.World, e core.Entity, ev E) {
	func() { // to be inlined; see core.Inline
		if s := h.store; s.Has(e) && w.Active(e) {
			h.receive((*ecs.World)(w), e, s.ValueOf(e), ev)
		}
	}()
}
