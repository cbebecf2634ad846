package core

// Add gives e a component in s, in place of any that it has. It returns the
// component, or nil if e is dead or a system took it away again.
func Add[T any](s *Store, e Entity, value T) *T {
	// A column knows its page's handles, which spares a look at the page.
	w, i := s.w, uint(e.page()-s.first)
	if i >= uint(len(s.columns)) || Boxed[T]() {
		return addCopy(s, e, value)
	}
	c, set := &s.columns[i], s.hooks
	if c.entities == nil || *c.entities.at(e.bits) != e || !s.listFresh || w.dying > 0 || w.Restricted() ||
		set != nil && (!set.briefStart || c.bits&e.bit() != 0 || len(w.transit) > 0 || w.context.hook != nil) {
		return addCopy(s, e, value)
	}
	at := Values[T]{c.data}.At(e.index())
	*at = value
	s.mark(c, uint32(i), e.bit())
	if set != nil || len(w.open) > 0 {
		return (*T)(w.added(e, set, AddressOf(at)))
	}
	w.version++
	return at
}

// added tells the loops and the Awake system of a component that Add has put in.
func (w *World) added(e Entity, set *hookSet, at Address) Address {
	if w.touch(e); set != nil && set.awake != nil && !w.greet(e, set, at) {
		return set.store.Find(e)
	}
	return at
}

// addCopy takes the value's address, which in Add would keep it out of registers.
//
//go:noinline
func addCopy[T any](s *Store, e Entity, value T) *T { return (*T)(s.addInFull(e, AddressOf(&value))) }

// addInFull is Add for every case: a new page, a replacement, required
// components, any number of systems, or the type's first in a tick.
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
	t := w.track(e, s.hooks, unborn)
	var outer *Hook
	if w.context.hook != nil && !w.context.build.hasSpawned(e) {
		// The component outlasts the Load that adds it, and so does its Awake's work.
		outer = w.leaveLoad()
	}
	w.wake(base)
	w.rejoinLoad(outer)
	stayed := t.awake()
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
	s.w.touch(e)
	s.mark(c, e.page()-s.first, e.bit())
	s.listAsFresh()
	return s.write(c.data, e.index(), value)
}

// mark notes a new component in column number i.
func (s *Store) mark(c *column, i uint32, slot uint64) {
	if c.bits == 0 || len(s.kinds) > 0 {
		s.occupied.set(i)
	}
	c.bits |= slot
	c.fresh |= slot
	s.fresh.set(i)
}
