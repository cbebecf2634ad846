package core

// Add gives e the component at value, in place of any that it has. It returns
// the component's address, or nil if e is dead or a system took it away again.
func (s *Store) Add(e Entity, value Address) Address {
	// A column knows its page's handles, which spares a look at the page.
	w, set, c := s.w, s.hooks, s.column(e.page())
	if c == nil || c.entities == nil || *c.entities.at(e.bits) != e || w.dying > 0 || w.Restricted() ||
		set != nil && (!set.briefStart || c.bits&e.bit() != 0 || w.context.hook != nil) {
		return s.addInFull(e, value)
	}
	at := s.putIn(c, e, value)
	if set != nil && set.awake != nil && !w.greet(e, set, at) {
		return s.Find(e)
	}
	return at
}

// addInFull is Add for every case: a new page, a replacement, required
// components, or any number of systems.
func (s *Store) addInFull(e Entity, value Address) Address {
	w := s.w
	if w.Restricted() && !w.mayCreate("Add", e, s) || !w.Alive(e) {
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
			if r.store.put(e, r.value); r.store.hooks != nil {
				w.track(e, r.store.hooks, unborn)
			}
		}
	}
	at := s.put(e, value)
	w.track(e, s.hooks, unborn)
	var outer *Hook
	if w.context.hook != nil && !w.context.build.hasSpawned(e) {
		// The component outlasts the Load that adds it, and so does its Awake's work.
		outer = w.leaveLoad()
	}
	w.wake(base)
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
	c := s.column(e.page())
	if c == nil || c.entities == nil {
		c = s.attachLate(s.w.pages[e.page()])
	}
	return s.putIn(c, e, value)
}

// putIn is put for a known column.
func (s *Store) putIn(c *column, e Entity, value Address) (at Address) {
	func() {
		if c.bits == 0 || len(s.kinds) > 0 {
			s.occupied.set(e.page() - s.first)
		}
		c.bits |= e.bit()
		s.markFresh(c, e.page(), e.bit())
		at = s.write(c.data, e.index(), value)
		s.w.touch(e)
	}()
	return
}
