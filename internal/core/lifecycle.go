package core

// lifecycle tracks the components whose systems are being called. Nested calls
// look here to learn what is owed, so that each call happens exactly once.
type lifecycle struct {
	transit []transit
	// ending is a stack of the registrations that removed components take along.
	ending []*Reg
}

type transit struct {
	entity Entity
	hooks  *hookSet
	// next is the position of the next Destroy system.
	next int32
	// depth is the depth at which one of its Awake, Load or Start systems is
	// running, or zero.
	depth int32
	state state
}

type state uint8

const (
	// unborn components are in place, but their Awake turn has not come.
	unborn state = iota
	born
	dying
	// replaced is dying to make room for the value of an Add.
	replaced
	gone
)

// call runs a lifecycle system, unless it has ended, and turns its panic into a fault.
func (w *World) call(h *Hook, e Entity, value Address) {
	defer func() {
		if h != nil {
			h.failed(e, recover())
		}
	}()
	if w.trace != nil {
		w.callTraced(h, e, value)
	} else if h.call != nil {
		h.call(w, e, value)
	}
	h = nil
	w.BetweenCalls()
}

//go:noinline
func (h *Hook) failed(e Entity, value any) {
	w := h.store.w
	w.Recovered(&h.Site, e, value)
	w.BetweenCalls()
}

func (w *World) callTraced(h *Hook, e Entity, value Address) {
	if h.call != nil {
		defer w.EndSpan(w.BeginSpan(&h.Site, e))
		h.call(w, e, value)
	}
}

// takeTurn calls an Awake, Load or Start system for the component in transit at i.
func (w *World) takeTurn(h *Hook, i int) {
	t := &w.transit[i]
	t.depth = w.depth
	w.call(h, t.entity, h.store.ValueOf(t.entity))
	w.transit[i].depth = 0
}

// ownTurn returns e's component whose Awake, Load or Start system is the code
// that is running, or nil.
func (w *World) ownTurn(e Entity) *transit {
	for i := len(w.transit) - 1; i >= 0; i-- {
		if t := &w.transit[i]; t.depth != 0 {
			if t.depth == w.depth && t.entity == e {
				return t
			}
			break
		}
	}
	return nil
}

// awake reports whether the component in transit at i may get further calls.
func (w *World) awake(i int) bool { return w.transit[i].state == born }

// track puts a component in transit.
func (w *World) track(e Entity, set *hookSet, as state) (t *transit) {
	Inline(func() {
		t = extend(&w.transit)
		t.entity, t.hooks, t.next, t.depth, t.state = e, set, 0, 0, as
	})
	return
}

// greet is wake for a single new component with one Awake system and
// no more to do. It reports
// whether the component is still there.
func (w *World) greet(e Entity, set *hookSet, value Address) (stayed bool) {
	func() {
		w.Enter()
		w.track(e, set, born).depth = w.depth
		w.call(set.awake, e, value)
		last := len(w.transit) - 1
		stayed, w.transit = w.awake(last), w.transit[:last]
		w.Leave()
	}()
	return
}

// wake calls the Awake and then the Load systems of the components in transit
// from base on. The caller has entered, and takes them off afterwards.
func (w *World) wake(base int) {
	loads := false
	for i := base; i < len(w.transit); i++ {
		if t := &w.transit[i]; t.state == unborn {
			t.state, loads = born, loads || t.hooks.loads
			for _, h := range t.hooks.systems[Awake] {
				if w.awake(i) {
					w.takeTurn(h, i)
				}
			}
		}
	}
	if loads {
		w.loadWoken(base)
	}
}

func (w *World) loadWoken(base int) {
	for i := base; i < len(w.transit); i++ {
		for _, h := range w.transit[i].hooks.systems[Load] {
			if w.awake(i) && h.call != nil {
				w.load(h, i)
			}
		}
	}
	for i := base; i < len(w.transit); i++ {
		if t := &w.transit[i]; w.awake(i) {
			for _, watch := range t.hooks.store.hooks.watches {
				watch.see(t.entity)
			}
		}
	}
}

// fire calls a Load or Start system on a component that exists.
func (w *World) fire(h *Hook, e Entity) {
	for _, t := range w.transit {
		if t.entity == e && t.hooks.store == h.store && t.state != born && t.state != gone {
			return
		}
	}
	i := len(w.transit)
	w.track(e, h.store.hooks, born)
	if h.phase == Load && h.call != nil {
		w.load(h, i)
	} else {
		w.takeTurn(h, i)
	}
	w.transit = w.transit[:i]
}

// halt ends the Awake, Load and Start calls under way for e's component in s.
// It returns the position in transit of its removal if that is under way, or
// else -1 and whether the component is owed its Destroy systems.
func (w *World) halt(e Entity, s *Store) (removal int, owed bool) {
	owed = true
	for i := range w.transit {
		if t := &w.transit[i]; t.entity == e && t.hooks.store == s {
			if t.state == dying || t.state == replaced {
				return i, true
			}
			owed, t.state = owed && t.state != unborn, gone
		}
	}
	return -1, owed
}
