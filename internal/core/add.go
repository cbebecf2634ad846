package core

// Add gives e the component at value, in place of any that it has. It returns
// the component's address, or nil if e is dead or a system took it away again.
func (s *Store) Add(e Entity, value Address) Address {
	w := s.w
	if w.Restricted() && !w.mayCreate("Add", e, s) {
		return nil
	}
	// A column knows its page's handles, which spares a look at the page.
	c := s.column(e.page())
	if (c == nil || c.entities == nil || c.entities[e.index()] != e || w.dying > 0) && !w.Alive(e) {
		return nil
	}
	if s.hooks == nil {
		return s.put(e, value)
	}
	var required []part
	if len(s.hooks.requires) > 0 {
		required = w.requiredBy(s)
	}
	w.Enter()
	// While another Add is replacing the same component, that one's value wins.
	if s.bits(e.page())&e.bit() != 0 && (!w.retire(e, s, replaced) || !w.Alive(e)) {
		w.Leave()
		return nil
	}
	base := len(w.transit)
	for _, r := range required {
		if !r.store.Has(e) {
			if at := r.store.put(e, r.value); r.store.hooks != nil {
				w.track(e, r.store, at, unborn)
			}
		}
	}
	at := s.put(e, value)
	w.track(e, s, at, unborn)
	var outer *Hook
	if w.context.hook != nil && !w.context.build.hasSpawned(e) {
		// The component outlasts the Load that adds it, and so does its Awake's work.
		outer = w.leaveLoad()
	}
	if set := s.hooks; len(required) > 0 || set.loads {
		w.wake(base)
	} else {
		w.awaken(base, e, set, at)
	}
	w.rejoinLoad(outer)
	stayed := w.awake(len(w.transit) - 1)
	w.transit = w.transit[:base]
	if w.Leave(); !stayed {
		return s.Find(e)
	}
	return at
}

// put writes a component, calling no system, and returns its address. It has
// yet to start.
func (s *Store) put(e Entity, value Address) Address {
	s.w.touch(e)
	c := s.column(e.page())
	if c == nil || c.entities == nil {
		c = s.attachLate(s.w.pages[e.page()])
	}
	if c.bits == 0 || len(s.kinds) > 0 {
		s.occupied.set(e.page() - s.first)
	}
	c.bits |= e.bit()
	s.markFresh(c, e.page(), e.bit())
	return s.write(c.data, e.index(), value)
}

// Remove takes the component from e, if e is alive and has it.
func (s *Store) Remove(e Entity) {
	w := s.w
	if w.Restricted() && !w.mayRemove("Remove", e, s) || !s.Has(e) || w.dying > 0 && !w.Alive(e) {
		return
	}
	w.Enter()
	if s.hooks == nil {
		w.touch(e)
		s.erase(e)
	} else {
		w.retire(e, s, dying)
	}
	w.Leave()
}
