package core

import "slices"

// lifecycle tracks the components whose systems are being called. Nested calls
// look here to learn what is owed, so that each call happens exactly once.
type lifecycle struct {
	// transit is a stack of records that are kept for reuse. The first is bottom,
	// so that the short paths find it without a look-up.
	transit []*transit
	bottom  transit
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

// failed is apart from call, to keep the deferred function there small.
//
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

// takeTurn calls an Awake, Load or Start system for a component in transit.
func (w *World) takeTurn(h *Hook, t *transit) {
	t.depth = w.depth
	w.call(h, t.entity, h.store.ValueOf(t.entity))
	t.depth = 0
}

// ownTurn returns e's component whose Awake, Load or Start system is the code
// that is running, or nil.
func (w *World) ownTurn(e Entity) *transit {
	for _, t := range slices.Backward(w.transit) {
		if t.depth != 0 {
			if t.depth == w.depth && t.entity == e {
				return t
			}
			break
		}
	}
	return nil
}

// awake reports whether the component may get further calls.
func (t *transit) awake() bool { return t.state == born }

func (t *transit) begin(e Entity, set *hookSet, as state) {
	t.entity, t.hooks, t.next, t.depth, t.state = e, set, 0, 0, as
}

// track puts a component in transit.
func (w *World) track(e Entity, set *hookSet, as state) *transit {
	top := extend(&w.transit)
	if *top == nil {
		*top = new(transit)
	}
	(*top).begin(e, set, as)
	return *top
}

// trackAlone is track while no other component is in transit.
func (w *World) trackAlone(e Entity, set *hookSet, as state) *transit {
	w.transit = w.transit[:1]
	w.bottom.begin(e, set, as)
	return &w.bottom
}

// greet is wake for a new component that is alone in transit and has one Awake
// system and no more to do. It reports whether the component is still there.
func (w *World) greet(e Entity, set *hookSet, value Address) (stayed bool) {
	func() { // to be inlined; see Inline
		w.Enter()
		w.trackAlone(e, set, born).depth = w.depth
		w.call(set.awake, e, value)
		stayed, w.transit = w.bottom.awake(), w.transit[:0]
		w.Leave()
	}()
	return
}

// wake calls the Awake and then the Load systems of the components in transit
// from base on. The caller has entered, and takes them off afterwards.
func (w *World) wake(base int) {
	loads, waking := false, w.transit[base:]
	for _, t := range waking {
		if t.state == unborn {
			t.state, loads = born, loads || t.hooks.loads
			for _, h := range t.hooks.systems[Awake] {
				if t.awake() {
					w.takeTurn(h, t)
				}
			}
		}
	}
	if loads {
		w.loadWoken(waking)
	}
}

func (w *World) loadWoken(woken []*transit) {
	for _, t := range woken {
		for _, h := range t.hooks.systems[Load] {
			if t.awake() && h.call != nil {
				w.load(h, t)
			}
		}
	}
	for _, t := range woken {
		if t.awake() {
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
	base := len(w.transit)
	if t := w.track(e, h.store.hooks, born); h.phase == Load && h.call != nil {
		w.load(h, t)
	} else {
		w.takeTurn(h, t)
	}
	w.transit = w.transit[:base]
}

// halt ends the Awake, Load and Start calls under way for e's component in s.
// It returns its removal if that is under way, or else whether the component is
// owed its Destroy systems.
func (w *World) halt(e Entity, s *Store) (removal *transit, owed bool) {
	owed = true
	for _, t := range w.transit {
		if t.entity == e && t.hooks.store == s {
			if t.state == dying || t.state == replaced {
				return t, true
			}
			owed, t.state = owed && t.state != unborn, gone
		}
	}
	return nil, owed
}
