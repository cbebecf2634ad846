package core

// Add gives e the component at value, in place of any that it has. It returns
// the component's address, or nil if e is dead or a system took it away again.
func (s *Store) Add(e Entity, value Address) Address {
	w := s.w
	if w.Restricted() && !w.mayCreate("Add", e, s) {
		return nil
	}
	p := w.pageOf(e)
	if p == nil {
		return nil
	}
	if s.hooks == nil {
		return s.at(s.putFresh(p, e, value).data, e.index())
	}
	var required []part
	if len(s.hooks.requires) > 0 {
		required = w.requiredBy(s)
	}
	w.Enter()
	if s.bits(p.index)&e.bit() == 0 || s.makeRoom(e) {
		base := len(w.transit)
		for _, r := range required {
			if !r.store.Has(e) {
				if r.store.putFresh(p, e, r.value); r.store.hooks != nil {
					w.expect(e, r.store)
				}
			}
		}
		s.putFresh(p, e, value)
		w.expect(e, s)
		w.wake(base)
		w.Leave()
		return s.Find(e)
	}
	w.Leave()
	return nil
}

// putFresh writes a component that has yet to start.
func (s *Store) putFresh(p *page, e Entity, value Address) *column {
	s.w.touch()
	c := s.put(p, e, value)
	s.markFresh(c, p.index, e.bit())
	return c
}

// makeRoom destroys the component that an Add replaces, and reports whether
// the new value can land. It cannot while another Add is replacing the same
// component: that one's value wins.
func (s *Store) makeRoom(e Entity) bool {
	w := s.w
	base := len(w.transit)
	i := w.doom(e, s, replaced)
	if i < base && w.transit[i].state == replaced {
		return false
	}
	w.transit[i].state = replaced
	w.retireAlone(i)
	w.transit = w.transit[:base]
	return w.Alive(e)
}

// retireAlone is retire outside of any Load, since reading a save does
// not repeat a removal and so would not bring back what it made.
func (w *World) retireAlone(i int) {
	if w.context.hook == nil {
		w.retire(i)
		return
	}
	outer := w.SwapContext(Context{})
	w.retire(i)
	w.context = outer
}

// Remove takes the component from e, if e is alive and has it.
func (s *Store) Remove(e Entity) {
	w := s.w
	if w.Restricted() && !w.mayRemove("Remove", e, s) || !s.Has(e) || w.dying > 0 && !w.Alive(e) {
		return
	}
	w.Enter()
	if s.hooks == nil {
		w.touch()
		s.erase(&s.columns[e.page()-s.first], e)
	} else if base := len(w.transit); w.doom(e, s, dying) == base {
		w.retireAlone(base)
		w.transit = w.transit[:base]
	}
	w.Leave()
}
