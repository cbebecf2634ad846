package core

import "slices"

// Remove takes the component from e, if e is alive and has it.
func (s *Store) Remove(e Entity) {
	w := s.w
	if w.Restricted() && !w.mayRemove("Remove", e, s) {
		return
	}
	if !s.Has(e) {
		return
	}
	c := s.columnOf(e)
	if w.dying > 0 && !w.Alive(e) {
		return
	}
	w.Enter()
	switch set := s.hooks; {
	case set == nil:
		w.touch(e)
		s.erase(c, e)
	case !set.briefEnd || len(w.transit) > 0 || w.context.hook != nil:
		w.retire(e, s, dying)
	default:
		if t := w.track(e, set, dying); set.destroy != nil {
			t.next = 1
			w.call(set.destroy, e, s.at(c.data, e.index()))
		}
		w.finishRemoval(e, s, 0)
		w.transit = w.transit[:0]
	}
	w.Leave()
}

// retire removes e's component in s, or completes its removal if that is under
// way further up the stack and as is replaced. It reports whether it is gone.
func (w *World) retire(e Entity, s *Store, as state) bool {
	base, i, owed := len(w.transit), -1, true
	if base > 0 {
		i, owed = w.halt(e, s)
	}
	set, value, next := s.hooks, s.ValueOf(e), int32(0)
	switch {
	case i < 0:
		i = base
		w.track(e, set, as)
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
	w.finishRemoval(e, s, i)
	w.transit = w.transit[:base]
	w.rejoinLoad(outer)
	return true
}

// finishRemoval takes away the component in transit at i, which has had its
// Destroy systems, unless one of them has seen to that.
func (w *World) finishRemoval(e Entity, s *Store, i int) {
	func() {
		if s.tagged && w.transit[i].state != gone {
			w.endTagged(w.pages[e.page()].groupAt(e), s, i)
		}
		if t := &w.transit[i]; t.state != gone {
			t.state = gone
			s.erase(s.columnOf(e), e)
			if w.touch(e); len(s.hooks.watches) > 0 {
				s.forgetSeen(e)
			}
		}
	}()
}

// forgetSeen drops what Change systems have seen of e's component.
func (s *Store) forgetSeen(e Entity) {
	for _, watch := range s.hooks.watches {
		if seen := watch.seen; seen.Has(e) {
			seen.erase(seen.columnOf(e), e)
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

// erase takes away a component that e has in column c, calling no system.
func (s *Store) erase(c *column, e Entity) {
	Inline(func() {
		c.fresh &^= e.bit()
		if c.bits &^= e.bit(); c.bits == 0 || s.cleanup || len(s.kinds) > 0 {
			s.afterErase(c, e)
		}
	})
}

func (s *Store) afterErase(c *column, e Entity) {
	i := e.page() - s.first
	if s.cleanup {
		s.releaseValue(c, e)
	}
	if !s.late.has(i) {
		p := s.w.pages[e.page()]
		if p.thinned = true; c.bits&p.alive == 0 {
			s.occupied.unset(i)
		}
	} else if c.bits == 0 {
		s.occupied.unset(i)
		if s.drained++; s.drained > 64+len(s.late) {
			s.wantTidy()
		}
	}
}

func (s *Store) releaseValue(c *column, e Entity) {
	if len(s.pointers) > 0 {
		s.release(s.at(c.data, e.index()))
	}
	if s.boxed() {
		s.vacated = append(s.vacated, e.slot())
		s.wantTidy()
	}
}
