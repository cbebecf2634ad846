package core

import "slices"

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
	value  Address
	// depth is the depth at which one of its Awake, Load or Start systems is
	// running, or zero.
	depth int32
	// next is the position of the next Destroy system.
	next  int32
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
	fn, returned := h.call, false
	defer func() {
		if !returned {
			w.Recovered(&h.Site, e, recover())
			w.BetweenCalls()
		}
	}()
	switch {
	case fn == nil:
	case w.trace != nil:
		w.callTraced(h, e, value)
	default:
		fn(w, e, value)
	}
	returned = true
	w.BetweenCalls()
}

func (w *World) callTraced(h *Hook, e Entity, value Address) {
	defer w.EndSpan(w.BeginSpan(&h.Site, e))
	h.call(w, e, value)
}

// takeTurn calls a Load or Start system for the component in transit at i.
func (w *World) takeTurn(h *Hook, i int) {
	t := &w.transit[i]
	t.depth = w.depth
	w.call(h, t.entity, t.value)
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
func (w *World) track(e Entity, s *Store, value Address, as state) {
	Inline(func() {
		// Appending a literal would build it on the stack and stall on the copy.
		n := len(w.transit)
		if n == cap(w.transit) {
			w.transit = slices.Grow(w.transit, 1)
		}
		w.transit = w.transit[:n+1]
		t := &w.transit[n]
		t.entity, t.hooks, t.value, t.depth, t.next, t.state = e, s.hooks, value, 0, 0, as
	})
}

// wake calls the Awake and then the Load systems of the components in transit
// from base on. The caller has entered, and takes them off afterwards.
func (w *World) wake(base int) {
	loads := false
	for i := base; i < len(w.transit); i++ {
		if t := &w.transit[i]; t.state == unborn {
			loads = loads || t.hooks.loads
			w.awaken(i, t.entity, t.hooks, t.value)
		}
	}
	if loads {
		w.loadWoken(base)
	}
}

// awaken calls the Awake systems of the component in transit at i. It is given
// what the record holds, since reading that straight back would stall.
func (w *World) awaken(i int, e Entity, set *hookSet, value Address) {
	Inline(func() {
		w.transit[i].state, w.transit[i].depth = born, w.depth
		for n, h := range set.systems[Awake] {
			if n == 0 || w.awake(i) {
				w.call(h, e, value)
			}
		}
		w.transit[i].depth = 0
	})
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
	w.track(e, h.store, h.store.Find(e), born)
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

// retire removes e's component in s, or completes its removal if that is under
// way further up the stack and as is replaced. It reports whether it is gone.
func (w *World) retire(e Entity, s *Store, as state) bool {
	base, i, owed := len(w.transit), -1, true
	if base > 0 {
		i, owed = w.halt(e, s)
	}
	set, value, next := s.hooks, s.valueOf(e), int32(0)
	switch {
	case i < 0:
		i = base
		w.track(e, s, value, as)
	case as == dying || w.transit[i].state == replaced:
		return false
	default:
		t := &w.transit[i]
		t.state, set, next = replaced, t.hooks, t.next
	}
	outer := w.leaveLoad()
	// A nested call may get to some of the systems first.
	for systems := set.systems[Destroy]; owed && int(next) < len(systems); next = w.transit[i].next {
		w.transit[i].next = next + 1
		w.call(systems[next], e, value)
	}
	if s.tagged && w.transit[i].state != gone {
		w.endTagged(w.pages[e.page()].groupAt(e), s, i)
	}
	if t := &w.transit[i]; t.state != gone {
		t.state = gone
		w.touch(e)
		if s.erase(e); len(s.hooks.watches) > 0 {
			s.forgetSeen(e)
		}
	}
	w.transit = w.transit[:base]
	w.rejoinLoad(outer)
	return true
}

// forgetSeen drops what Change systems have seen of e's component.
func (s *Store) forgetSeen(e Entity) {
	for _, watch := range s.hooks.watches {
		if watch.seen.Has(e) {
			watch.seen.erase(e)
		}
	}
}

// endTagged ends what the lifecycle calls of the component in transit at i
// registered on its entity's scope, last first.
func (w *World) endTagged(g *Group, s *Store, i int) {
	if g == nil || !slices.Contains(g.tags, s) {
		return
	}
	base := len(w.ending)
	for l := g.list.next; l != &g.list; l = l.next {
		if l.reg.tag == s {
			w.ending = append(w.ending, l.reg)
		}
	}
	for len(w.ending) > base {
		// A timer's Reg is reused, so it may have become another by now.
		if r := Pop(&w.ending); r.scope == g && r.tag == s && w.transit[i].state != gone {
			r.End()
		}
	}
}
