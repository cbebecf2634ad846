package systems

import (
	"reflect"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/internal/bus"
	"github.com/tendon/tendon/internal/core"
)

// On calls fn when an E is published whose target is enabled and has a T. With
// [Bubble], e is the nearest entity with a T, from the target upward.
//
// It is a handler: it runs among those of package events and takes their options.
func On[T any, E events.Targeted](s ecs.Scope, fn func(w *ecs.World, e ecs.Entity, c *T, ev E), opts ...Option) {
	r := newReceiver(s, "On", fn, opts, "Bubble")
	w, store := r.w, r.store
	wanted, bubble := gate(w, store, r.options), r.options.Bubble
	route := func(_ *ecs.World, ev E) {
		e := ev.Target()
		if !w.Enabled(e) {
			return
		}
		if bubble {
			e = store.Nearest(e)
		}
		if c := core.Get[T](store, e); c != nil && w.Active(e) && (wanted == nil || wanted(e)) {
			r.spend()
			w.Guard(&r.sub.Site, e, func() { fn((*ecs.World)(w), e, c, ev) })
		}
	}
	if wanted != nil || bubble || r.once {
		r.subscribe(s, route)
	} else {
		r.sub = bus.SubscribeTarget(s, r.site, r.options, route, fn)
	}
}

// OnAll is [On] for every enabled entity that has a T, as a loop over them would
// find them.
func OnAll[T, E any](s ecs.Scope, fn func(w *ecs.World, e ecs.Entity, c *T, ev E), opts ...Option) {
	r := newReceiver(s, "OnAll", fn, opts)
	q := r.w.NewQuery(r.options.Filters, r.store)
	r.subscribe(s, func(w *ecs.World, ev E) {
		if !r.options.Allow(r.w) {
			return
		}
		r.spend()
		loop := core.Pass{Site: &r.sub.Site, Visit: func(c *core.Cursor, m *core.Stretch) { visitAll(c, m, fn, w, ev) }}
		if !r.once {
			loop.Reg = &r.sub.Reg
		}
		loop.Run(q.Begin())
	})
}

// receiver is what On and OnAll share.
type receiver[E any] struct {
	w       *core.World
	store   *core.Store
	site    core.Site
	options core.Options
	once    bool
	sub     *bus.Subscription
}

func newReceiver[T, E any](s ecs.Scope, kind string, fn func(*ecs.World, ecs.Entity, *T, E), opts []Option, alsoTakes ...string) *receiver[E] {
	w := core.WorldOf(s)
	r := &receiver[E]{w: w, store: core.StoreOf[T](w)}
	r.site = core.Site{Kind: kind, Component: reflect.TypeFor[T](), Code: core.CodeOf(fn)}
	r.options = core.Collect(kind, opts, append([]string{"Named", "Where", "If", "Priority", "Once", "Transient"}, alsoTakes...)...)
	// Once counts the events that get through, not those that are published.
	r.once, r.options.Once = r.options.Once, false
	return r
}

func (r *receiver[E]) subscribe(s ecs.Scope, handle func(*ecs.World, E)) {
	r.sub = bus.Subscribe(s, r.site, r.options, handle)
}

func (r *receiver[E]) spend() {
	if r.once {
		r.sub.End()
	}
}
