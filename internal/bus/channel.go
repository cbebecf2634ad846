package bus

import (
	"fmt"
	"reflect"

	"github.com/tendon/tendon/internal/core"
)

// channel holds the handlers of one event type.
type channel[E any] struct {
	// sole is set if a dispatch is one call, and special if there is more to it
	// than walking handlers.
	sole     *handler[E]
	special  bool
	handlers handlerList[E]
	// keys is nil until a handler subscribes to a key.
	keys keyIndex[E]
	// dynamic is set if E is an interface, whose values go by their own type.
	dynamic bool
	site    core.Site

	timers timerPool[E]
}

// anyChannel is a channel without its type.
type anyChannel interface {
	publishAny(w *core.World, ev any)
	CancelAll()
}

func channelOf[E any](w *core.World) *channel[E] {
	if c := knownChannel[E](w); c != nil {
		return c
	}
	return newChannel[E](w)
}

// knownChannel returns nil before E's first use.
func knownChannel[E any](w *core.World) *channel[E] {
	return (*channel[E])(w.Channels().Get(core.KeyFor[E]()))
}

func newChannel[E any](w *core.World) *channel[E] {
	w.MustBeSerial("an event")
	b, t := Of(w), reflect.TypeFor[E]()
	c := &channel[E]{dynamic: t.Kind() == reflect.Interface, site: core.Site{Kind: "Publish", Event: t}}
	c.Changed(&c.handlers)
	core.Insert(w.Channels(), core.KeyFor[E](), c)
	b.channels = append(b.channels, c)
	b.byType[t] = c
	b.use(t)
	return c
}

// Join returns the list of the handlers without a key.
func (c *channel[E]) Join() *handlerList[E] { return &c.handlers }

// Changed chooses the dispatch.
func (c *channel[E]) Changed(l *handlerList[E]) {
	c.sole, c.special = nil, c.dynamic || c.keys != nil || l.unsorted
	if !c.special && len(l.all) == 1 {
		c.sole = l.all[0]
	}
}

// use notes an event type, and reports it if its pointer or value twin is in use.
func (b *Bus) use(t reflect.Type) {
	if b.used[t] {
		return
	}
	b.used[t] = true
	value, pointer := t, reflect.PointerTo(t)
	if t.Kind() == reflect.Pointer {
		value, pointer = t.Elem(), t
	}
	if b.used[value] && b.used[pointer] {
		b.w.Report(&core.Site{Kind: "Event", Event: t}, core.Entity{}, fmt.Errorf(
			"both %v and %v are used as events, and handlers of one never get the other; use %[1]v throughout", value, pointer), "")
	}
}

func (c *channel[E]) publishAny(w *core.World, ev any) { c.publish(w, ev.(E)) }

// mustHaveValue panics if ev is a nil interface, which has no type to go by.
func mustHaveValue[E any](op string, ev E) {
	if any(ev) == nil {
		panic("events: " + op + " got a nil interface; pass an event value")
	}
}

// typeOf returns the type that ev goes by.
func typeOf[E any](ev E) reflect.Type {
	if t := reflect.TypeFor[E](); t.Kind() != reflect.Interface {
		return t
	}
	return reflect.TypeOf(ev)
}
