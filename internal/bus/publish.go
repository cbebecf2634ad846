package bus

import (
	"reflect"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/internal/core"
)

// Targeted is an event that is meant for one entity.
type Targeted interface{ Target() core.Entity }

// Publish calls the handlers of ev.
func Publish[E any](w *core.World, ev E) {
	c := (*channel[E])(w.Channels().Get(core.KeyOf(reflect.TypeFor[E]())))
	if c == nil || c.special || c.handlers.unsorted || w.Restricted() {
		channelOf[E](w).publish(w, ev)
		return
	}
	w.Enter()
	for left := c.handlers.all; len(left) > 0; {
		left = left[call(w, left, ev):]
	}
	w.Leave()
}

// call calls handlers until one panics, and returns how many it got through.
// Guarding them together is much cheaper than guarding each.
func call[E any](w *core.World, handlers []*handler[E], ev E) (done int) {
	defer func() {
		if done < len(handlers) {
			failed(w, handlers[done], ev, recover())
			if done++; !goesOn(w) {
				done = len(handlers)
			}
		}
	}()
	for i, h := range handlers {
		if done = i; h.fn != nil {
			h.fn((*ecs.World)(w), ev)
			if w.Abandoned() && !goesOn(w) {
				break
			}
		}
	}
	return len(handlers)
}

// goesOn reports whether the next handler may run.
func goesOn(w *core.World) bool {
	w.BetweenCalls()
	return !w.Abandoned()
}

func failed[E any](w *core.World, h *handler[E], ev E, value any) {
	w.Recovered(&h.Site, subject(h.ScopeID().Entity, ev), value)
}

// subject returns the event's target or, if it has none, the fallback.
func subject[E any](fallback core.Entity, ev E) (e core.Entity) {
	// A Target method that panics must not hide the fault being reported.
	defer func() { _ = recover() }()
	e = fallback
	if targeted, ok := any(ev).(Targeted); ok {
		e = targeted.Target()
	}
	return e
}

// publish is Publish for every case: by dynamic type, by key, traced, or deep.
func (c *channel[E]) publish(w *core.World, ev E) {
	w.MustBeSerial("Publish")
	if c.dynamic {
		Of(w).publishDynamic(ev)
		return
	}
	var keyed []*handler[E]
	if c.keys != nil {
		keyed = c.keys.find(ev).sorted()
	}
	plain := c.handlers.sorted()
	if len(plain) == 0 {
		plain, keyed = keyed, nil
	}
	if w.Restricted() && len(plain) > 0 && !w.MayCall(&plain[0].Site, subject(core.Entity{}, ev)) {
		return
	}
	w.Enter()
	if w.Trace() != nil || len(keyed) > 0 {
		c.merge(w, plain, keyed, ev)
	} else {
		for len(plain) > 0 {
			plain = plain[call(w, plain, ev):]
		}
	}
	w.Leave()
}

// merge calls the handlers of two lists one by one, in their common order.
func (c *channel[E]) merge(w *core.World, a, b []*handler[E], ev E) {
	var target core.Entity
	if w.Trace() != nil {
		target = subject(target, ev)
	}
	event := w.BeginSpan(&c.site, target)
	for len(a)+len(b) > 0 && !w.Abandoned() {
		if len(a) == 0 || len(b) > 0 && b[0].compare(&a[0].Subscription) < 0 {
			a, b = b, a
		}
		switch h := a[0]; {
		case h.fn == nil:
		case h.Site.Component != nil:
			// On and OnAll record the entities that they reach themselves.
			call(w, a[:1], ev)
		default:
			span := w.BeginSpan(&h.Site, target)
			call(w, a[:1], ev)
			w.EndSpan(span)
		}
		a = a[1:]
	}
	w.EndSpan(event)
}

func (b *Bus) publishDynamic(ev any) {
	mustHaveValue("Publish", ev)
	t := reflect.TypeOf(ev)
	if c := b.byType[t]; c != nil {
		c.publishAny(b.w, ev)
		return
	}
	b.use(t)
	b.w.EndSpan(b.w.BeginSpan(&core.Site{Kind: "Publish", Event: t}, subject(core.Entity{}, ev)))
}
