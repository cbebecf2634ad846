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
		if t := w.trackAlone(e, set, dying); set.destroy != nil {
			t.next = 1
			w.call(set.destroy, e, s.at(c.data, e.index()))
		}
		w.finishRemoval(e, s, &w.bottom)
		w.transit = w.transit[:0]
	}
	w.Leave()
}

// retire removes e's component in s, or completes its removal if that is under
// way further up the stack and as is replaced. It reports whether it is gone.
func (w *World) retire(e Entity, s *Store, as state) bool {
	base := len(w.transit)
	t, owed := w.halt(e, s)
	switch {
	case t == nil:
		t = w.track(e, s.hooks, as)
	case as == dying || t.state == replaced:
		return false
	default:
		t.state = replaced
	}
	outer, value := w.leaveLoad(), s.ValueOf(e)
	// A nested call may get to some of the systems first.
	for systems := t.hooks.systems[Destroy]; owed && int(t.next) < len(systems); {
		t.next++
		w.call(systems[t.next-1], e, value)
	}
	w.finishRemoval(e, s, t)
	w.transit = w.transit[:base]
	w.rejoinLoad(outer)
	return true
}

// finishRemoval takes away a component that has had its Destroy systems, unless
// one of them has seen to that.
func (w *World) finishRemoval(e Entity, s *Store, t *transit) {
	func() { // to be inlined; see Inline
		if s.tagged && t.state != gone {
			w.endTagged(w.pages[e.page()].groupAt(e), s, t)
		}
		if t.state != gone {
			t.state = gone
			w.touch(e)
			if s.erase(s.columnOf(e), e); len(s.hooks.watches) > 0 {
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

// endTagged ends what the lifecycle calls of a component in transit
// registered on its entity's scope, last first.
func (w *World) endTagged(g *Group, s *Store, t *transit) {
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
		if r := Pop(&w.ending); r.scope == g && r.tag == s && t.state != gone {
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
