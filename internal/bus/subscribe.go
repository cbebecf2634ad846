package bus

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/internal/core"
)

// Subscription is a registered handler without its event type.
type Subscription struct {
	core.Ordered
	priority  int
	transient bool
	// waiter is set if it stands for a task's wait. Such a one is not listed,
	// and ends only with the wait.
	waiter bool
}

// Info describes the subscription.
func (s *Subscription) Info() core.Info {
	if s.waiter {
		return core.Info{}
	}
	return core.Info{Site: &s.Site, Scope: s.ScopeID(), Lost: !s.Recurs() && !s.transient}
}

func (s *Subscription) compare(other *Subscription) int {
	if s.priority != other.priority {
		return cmp.Compare(other.priority, s.priority)
	}
	return s.Place.Compare(other.Place)
}

type handler[E any] struct {
	// fn is nil once the subscription has ended.
	fn func(*ecs.World, E)
	// untraced does what fn does while no trace is running.
	untraced func(*ecs.World, E)
	// These are set by SubscribeTarget.
	store   *core.Store
	target  func(E) core.Entity
	receive func(*ecs.World, core.Entity, core.Address, E)
	// home finds the list to join, and list is the one joined.
	home listSource[E]
	list *handlerList[E]
	Subscription
}

type listSource[E any] interface {
	Join() *handlerList[E]
	// Changed is told when a handler has joined or left.
	Changed(*handlerList[E])
}

// handlerList is handlers in order. A dispatch walks the slice that it found,
// so a change either appends to it or replaces it.
type handlerList[E any] struct {
	all []*handler[E]
	// ended counts the handlers in all that have ended.
	ended    int32
	unsorted bool
}

func (h *handler[E]) Start() {
	l := h.home.Join()
	l.unsorted = l.unsorted || len(l.all) > 0 && h.compare(&l.all[len(l.all)-1].Subscription) < 0
	l.all, h.list = append(l.all, h), l
	h.home.Changed(l)
}

func (h *handler[E]) Stop() {
	h.fn, h.untraced, h.receive = nil, nil, nil
	if h.Site.Kind == "OnAll" {
		h.World().Interrupt()
	}
	if l := h.list; l != nil {
		if l.ended++; int(l.ended) > len(l.all)/2 {
			l.rebuild()
		}
		h.home.Changed(l)
	}
}

func (l *handlerList[E]) rebuild() {
	live := make([]*handler[E], 0, len(l.all)-int(l.ended))
	for _, h := range l.all {
		if h.fn != nil {
			live = append(live, h)
		}
	}
	if l.unsorted {
		slices.SortFunc(live, func(a, b *handler[E]) int { return a.compare(&b.Subscription) })
	}
	l.all, l.ended, l.unsorted = live, 0, false
}

// sorted returns the handlers in the order of calling. l may be nil.
func (l *handlerList[E]) sorted() []*handler[E] {
	if l == nil {
		return nil
	}
	if l.unsorted {
		l.rebuild()
	}
	return l.all
}

func (l *handlerList[E]) CancelAll() {
	for _, h := range l.sorted() {
		if !h.waiter {
			h.End()
		}
	}
}

// Subscribe registers fn for every E.
func Subscribe[E any](s core.Scope, site core.Site, options core.Options, fn func(*ecs.World, E)) *Subscription {
	return subscribe(s, channelOf[E](core.WorldOf(s)), site, options, fn)
}

func subscribe[E any](s core.Scope, home listSource[E], site core.Site, options core.Options, fn func(*ecs.World, E)) *Subscription {
	return (&handler[E]{fn: fn}).subscribe(s, home, site, options)
}

func (h *handler[E]) subscribe(s core.Scope, home listSource[E], site core.Site, options core.Options) *Subscription {
	site.Event, site.Name = reflect.TypeFor[E](), options.Name
	if site.Event.Kind() == reflect.Interface {
		panic(fmt.Sprintf("events: %s got the interface %v, but events go by their own type; subscribe to each of those", site.Kind, site.Event))
	}
	h.home, h.priority, h.transient = home, options.Priority, options.Transient
	if fn := h.fn; options.Once {
		h.fn = func(w *ecs.World, ev E) {
			h.End()
			fn(w, ev)
		}
	}
	if h.untraced == nil {
		h.untraced = h.fn
	}
	if h.Register(h, s, site) {
		h.Reg.Start()
	}
	return &h.Subscription
}

// Heard reports whether E has a handler.
func Heard[E any](w *core.World) bool {
	c := channelOf[E](w)
	return len(c.handlers.all) > 0 || c.keys != nil && c.keys.Any()
}

// CancelType cancels every handler of E.
func CancelType[E any](w *core.World) { channelOf[E](w).CancelAll() }

func (c *channel[E]) CancelAll() {
	c.handlers.CancelAll()
	if c.keys != nil {
		c.keys.CancelAll()
	}
}

// CancelAll cancels every handler.
func (b *Bus) CancelAll() {
	for _, c := range b.channels {
		c.CancelAll()
	}
}
