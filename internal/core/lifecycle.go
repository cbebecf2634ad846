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

func (w *World) call(h *Hook, e Entity) {
	returned := false
	defer func() {
		if !returned {
			w.Recovered(&h.Site, e, recover())
		}
		w.BetweenCalls()
	}()
	c := &h.store.columns[e.page()-h.store.first]
	value := h.store.at(c.data, e.index())
	if w.trace != nil {
		w.callTraced(h, e, value)
	} else {
		h.call(w, e, value)
	}
	returned = true
}

func (w *World) callTraced(h *Hook, e Entity, value Address) {
	defer w.EndSpan(w.BeginSpan(&h.Site, e))
	h.call(w, e, value)
}

// takeTurn calls an Awake, Load or Start system for the component in transit at i.
func (w *World) takeTurn(h *Hook, i int) {
	if h.call != nil {
		w.transit[i].depth = w.depth
		w.call(h, w.transit[i].entity)
		w.transit[i].depth = 0
	}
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
func (w *World) awake(i int) bool {
	t := &w.transit[i]
	return t.state == born && (w.dying == 0 || w.Alive(t.entity))
}

// expect notes a component that is in place and awaits its Awake turn.
func (w *World) expect(e Entity, s *Store) {
	w.transit = append(w.transit, transit{entity: e, hooks: s.hooks})
}

// wake calls the Awake and then the Load systems of the components in transit
// from base on. The caller has entered.
func (w *World) wake(base int) {
	more := false
	for i := base; i < len(w.transit); i++ {
		t := &w.transit[i]
		if t.state != unborn {
			continue
		}
		set := t.hooks
		if w.dying > 0 && !w.Alive(t.entity) {
			// The entity waits for a child's Destroy systems, and is past waking.
			w.drop(t.entity, set)
			continue
		}
		t.state = born
		for _, h := range set.systems[Awake] {
			if w.awake(i) {
				w.takeTurn(h, i)
			}
		}
		more = more || len(set.systems[Load])+len(set.watches) > 0
	}
	if more {
		w.loadWoken(base)
	}
	w.transit = w.transit[:base]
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
	if h.call == nil {
		return
	}
	for _, t := range w.transit {
		if t.entity == e && t.hooks.store == h.store && t.state != born && t.state != gone {
			return
		}
	}
	i := len(w.transit)
	w.transit = append(w.transit, transit{entity: e, hooks: h.store.hooks, state: born})
	if h.phase == Load {
		w.load(h, i)
	} else {
		w.takeTurn(h, i)
	}
	w.transit = w.transit[:i]
}

// doom starts the removal of e's component, and returns its position in
// transit. If the removal is already under way, that is below the old length.
func (w *World) doom(e Entity, s *Store, as state) int {
	next := int32(0)
	for i := range w.transit {
		if t := &w.transit[i]; t.entity == e && t.hooks.store == s {
			switch t.state {
			case dying, replaced:
				return i
			case unborn:
				next = int32(len(s.hooks.systems[Destroy]))
			}
			t.state = gone
		}
	}
	w.transit = append(w.transit, transit{entity: e, hooks: s.hooks, next: next, state: as})
	return len(w.transit) - 1
}

// farewell calls the Destroy systems that the component in transit at i is
// still owed. A nested call may get to some of them first.
func (w *World) farewell(i int) {
	for {
		t := &w.transit[i]
		systems := t.hooks.systems[Destroy]
		if int(t.next) >= len(systems) {
			return
		}
		h := systems[t.next]
		if t.next++; h.call != nil {
			w.call(h, t.entity)
		}
	}
}

// retire completes the removal of the component in transit at i.
func (w *World) retire(i int) {
	w.farewell(i)
	e, set := w.transit[i].entity, w.transit[i].hooks
	if g := w.pages[e.page()].groupAt(e); g != nil && w.transit[i].state != gone {
		w.endTagged(g, set.store, i)
	}
	if t := &w.transit[i]; t.state != gone {
		t.state = gone
		w.drop(e, set)
	}
}

// drop takes e's component away, with what Change systems have seen of it.
func (w *World) drop(e Entity, set *hookSet) {
	w.touch()
	s := set.store
	s.erase(&s.columns[e.page()-s.first], e)
	for _, watch := range s.hooks.watches {
		if seen := watch.seen; seen.Has(e) {
			seen.erase(seen.column(e.page()), e)
		}
	}
}

// endTagged ends what the lifecycle calls of the component in transit at i
// registered on its entity's scope, last first.
func (w *World) endTagged(g *Group, s *Store, i int) {
	if !slices.Contains(g.tags, s) {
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
