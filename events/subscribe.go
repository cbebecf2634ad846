package events

import (
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/internal/bus"
	"github.com/tendon/tendon/internal/core"
)

// Subscription is a registered handler. The zero value is one that has ended.
type Subscription struct{ sub *bus.Subscription }

// Cancel ends the subscription. Its handler is not called again, not even by a
// dispatch that is under way.
func (s Subscription) Cancel() {
	if s.sub != nil {
		s.sub.End()
	}
}

// Subscribe calls fn for every E, while s lasts. If a dispatch is under way, it
// starts with the next event.
func Subscribe[E any](s ecs.Scope, fn func(w *ecs.World, ev E), opts ...Option) Subscription {
	site, options := handlerSite("Subscribe", fn, opts)
	return Subscription{bus.Subscribe(s, site, options, fn)}
}

// SubscribeKey is [Subscribe] for the events whose Key method returns key.
// Other keys' handlers cost an event nothing.
func SubscribeKey[K comparable, E interface{ Key() K }](s ecs.Scope, key K, fn func(w *ecs.World, ev E), opts ...Option) Subscription {
	site, options := handlerSite("SubscribeKey", fn, opts)
	return Subscription{bus.SubscribeKey(s, key, site, options, fn)}
}

func handlerSite[F any](kind string, fn F, opts []Option, alsoTakes ...string) (core.Site, core.Options) {
	options := core.Collect(kind, opts, append([]string{"Priority", "Once", "Transient", "Named"}, alsoTakes...)...)
	return core.Site{Kind: kind, Code: core.CodeOf(fn)}, options
}

// Heard reports whether E has a handler, so that a sender can skip costly work
// that nobody would hear of.
func Heard[E any](w *ecs.World) bool { return bus.Heard[E]((*core.World)(w)) }

// CancelKey cancels the handlers of E that subscribed to key.
func CancelKey[E interface{ Key() K }, K comparable](w *ecs.World, key K) {
	bus.CancelKey[K, E]((*core.World)(w), key)
}

// CancelType cancels every handler of E, of every form. Tasks go on waiting.
func CancelType[E any](w *ecs.World) { bus.CancelType[E]((*core.World)(w)) }

// CancelAll is [CancelType] for every type.
func CancelAll(w *ecs.World) { bus.Of((*core.World)(w)).CancelAll() }
