package bus

import (
	"reflect"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/internal/core"
)

// Publish calls the handlers of ev.
func Publish[E any](w *core.World, ev E) {
	func() { // to be inlined; see core.Inline
		c := knownChannel[E](w)
		if c != nil && c.sole != nil && !w.Restricted() {
			publishToOne(w, c.sole, ev)
		} else {
			publishToAll(w, c, ev)
		}
	}()
}

// publishToOne is the dispatch of most events, which have a single handler.
func publishToOne[E any](w *core.World, h *handler[E], ev E) {
	w.Enter()
	defer func() {
		if h != nil {
			h.abort(ev, recover())
		}
	}()
	if h.store == nil {
		h.untraced((*ecs.World)(w), ev)
	} else {
		e := h.target(ev)
		h.deliver(w, e, ev)
	}
	h = nil
	w.Leave()
}

// abort ends a dispatch whose only handler has panicked.
//
//go:noinline
func (h *handler[E]) abort(ev E, value any) {
	failed(h.World(), h, ev, value)
	h.World().Leave()
}

// publishToAll has one guard for all handlers. Whatever follows a panic goes one by one.
func publishToAll[E any](w *core.World, c *channel[E], ev E) {
	if c == nil {
		c = newChannel[E](w)
	}
	if c.special || w.Restricted() {
		c.publish(w, ev)
		return
	}
	handlers := c.handlers.all
	w.Enter()
	// A literal would be built elsewhere and copied, which stalls.
	var d dispatch[E]
	d.w, d.handlers, d.at, d.ev = w, handlers, 0, ev
	defer func() {
		if d.at < len(d.handlers) {
			d.finish(recover())
		}
	}()
	for ; uint(d.at) < uint(len(d.handlers)); d.at++ {
		if fn := d.handlers[d.at].untraced; fn != nil {
			if fn((*ecs.World)(d.w), d.ev); d.w.Abandoned() {
				return
			}
		}
	}
	d.w.Leave()
}

// dispatch is a Publish under way.
type dispatch[E any] struct {
	w        *core.World
	handlers []*handler[E]
	// at is the position of the handler that is running.
	at int
	ev E
}

// finish ends a dispatch that an abandoned chain, or a panic with the given
// value, has stopped.
//
//go:noinline
func (d *dispatch[E]) finish(value any) {
	failed(d.w, d.handlers[d.at], d.ev, value)
	callEach(d.w, d.handlers[d.at+1:], nil, d.ev)
	d.w.Leave()
}

// callEach calls the handlers of two lists one by one, in their common order.
func callEach[E any](w *core.World, a, b []*handler[E], ev E) {
	for ; goesOn(w) && len(a)+len(b) > 0; a = a[1:] {
		if len(a) == 0 || len(b) > 0 && b[0].compare(&a[0].Subscription) < 0 {
			a, b = b, a
		}
		if a[0].fn != nil {
			call(w, a[0], a[0].fn, ev)
		}
	}
}

func call[E any](w *core.World, h *handler[E], fn func(*ecs.World, E), ev E) {
	returned := false
	defer func() {
		if !returned {
			failed(w, h, ev, recover())
		}
	}()
	// On and OnAll record the entities that they reach themselves.
	if w.Trace() != nil && h.Site.Component == nil {
		callTraced(w, h, ev)
	} else {
		fn((*ecs.World)(w), ev)
	}
	returned = true
}

func callTraced[E any](w *core.World, h *handler[E], ev E) {
	defer w.EndSpan(w.BeginSpan(&h.Site, subject(h.ScopeID().Entity, ev)))
	h.fn((*ecs.World)(w), ev)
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
		entry := c.keys.Find(ev)
		if entry.sole != nil && len(c.handlers.all) == 0 && !w.Restricted() {
			w.Enter()
			call(w, entry.member, entry.sole, ev)
			w.Leave()
			return
		}
		keyed = entry.list().sorted()
	}
	if c.handlers.unsorted {
		c.handlers.rebuild()
		c.Changed(&c.handlers)
	}
	plain := c.handlers.all
	if len(plain) == 0 {
		plain, keyed = keyed, nil
	}
	if w.Restricted() && len(plain) > 0 && !w.MayCall(&plain[0].Site, subject(core.Entity{}, ev)) {
		return
	}
	w.Enter()
	if w.Trace() == nil {
		callEach(w, plain, keyed, ev)
	} else {
		span := w.BeginSpan(&c.site, subject(core.Entity{}, ev))
		callEach(w, plain, keyed, ev)
		w.EndSpan(span)
	}
	w.Leave()
}

func (b *Bus) publishDynamic(ev any) {
	mustHaveValue("Publish", ev)
	if dormant, ok := ev.(Dormant); ok {
		if ev = dormant.Saved.Wake(); ev == nil {
			return
		}
	}
	t := reflect.TypeOf(ev)
	if c := b.byType[t]; c != nil {
		c.publishAny(b.w, ev)
		return
	}
	b.use(t)
	b.w.EndSpan(b.w.BeginSpan(&core.Site{Kind: "Publish", Event: t}, subject(core.Entity{}, ev)))
}
