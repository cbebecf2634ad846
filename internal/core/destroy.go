package core

// Destroy destroys e and its descendants, children first.
func (w *World) Destroy(e Entity) {
	if w.Restricted() && !w.mayRemove("Destroy", e, nil) {
		return
	}
	p := w.pageOf(e)
	if p == nil {
		return
	}
	w.Enter()
	w.touch(e)
	if w.kill(p, e); p.side != nil || w.context.hook != nil {
		outer := w.leaveLoad()
		w.destroyTree(e)
		w.rejoinLoad(outer)
	} else if w.bury(p, e); w.depth == 1 && !w.ticking && len(w.open) == 0 && !w.chores {
		w.reopen(p)
	} else {
		w.putInLimbo(p)
	}
	w.Leave()
}

// kill makes e dead, but leaves its components readable until bury.
func (w *World) kill(p *page, e Entity) {
	p.alive &^= e.bit()
	p.active &^= e.bit()
	w.live--
	w.dying++
}

// destroyTree buries root, which is dead, after its descendants. If the Destroy
// systems of one of them are running further up the stack, its ancestors wait,
// and are buried when it is.
func (w *World) destroyTree(root Entity) {
	for e := root; ; {
		if child := w.firstLiveChild(e); !child.IsZero() {
			w.touch(child)
			w.kill(w.pages[child.page()], child)
			e = child
			continue
		}
		p, parent := w.pages[e.page()], w.Parent(e)
		if w.HasChildren(e) {
			p.side.waiting |= e.bit()
			w.stopWaking(e)
		} else {
			w.bury(p, e)
			w.putInLimbo(p)
		}
		if e == root {
			side := w.pages[parent.page()].side
			if side == nil || side.waiting&parent.bit() == 0 || w.HasChildren(parent) {
				return
			}
			side.waiting &^= parent.bit()
			root = parent
		}
		e = parent
	}
}

// stopWaking ends the Awake, Load and Start calls for a dead entity that has to
// wait for its burial.
func (w *World) stopWaking(e Entity) {
	for _, t := range w.transit {
		if t.entity == e && t.state <= born {
			if t.state == unborn {
				t.hooks.store.erase(t.hooks.store.columnOf(e), e)
			}
			t.state = gone
		}
	}
}

// bury runs the Destroy systems of a dead entity with no children, ends its
// scope and removes it.
func (w *World) bury(p *page, e Entity) {
	func() {
		k, bit := p.extent.kind, e.bit()
		owed := k.farewells
		for _, s := range p.late {
			if s.hooks != nil && s.hooks.destroy != nil && s.columnOf(e).bits&bit != 0 {
				owed = 2
			}
		}
		if owed > 1 || len(w.transit) > 0 || p.thinned {
			w.callDestroySystems(p, e)
		} else if h := k.farewell; h != nil {
			w.call(h, e, h.store.at(p.extent.slabs[k.farewellAt], p.offset()+e.index()))
		}
		if p.side != nil {
			w.burySide(p, e)
		}
		for _, s := range p.late {
			// Whether e has the component cannot be predicted, so the usual way does not ask.
			if c := s.columnOf(e); c.bits != bit && !s.cleanup {
				c.bits &^= bit
			} else if c.bits&bit != 0 {
				s.erase(c, e)
			}
		}
		if len(k.cleanup) > 0 || p.thinned || p.alive == 0 {
			p.scrub(e)
		}
		w.dying--
		p.vacate(e)
	}()
}

// scrub leaves the columns of the page's kind ready for the next entity in e's slot.
func (p *page) scrub(e Entity) {
	k := p.extent.kind
	for _, s := range k.cleanup {
		if c := s.columnOf(e); c.bits&e.bit() != 0 {
			s.releaseValue(c, e)
		}
	}
	if p.thinned {
		for _, s := range k.stores {
			s.columnOf(e).bits |= e.bit()
		}
	}
	if p.alive == 0 {
		p.markEmpty()
	}
}

// farewell is the Destroy systems that one component is owed.
type farewell struct {
	store   *Store
	systems []*Hook
}

// callDestroySystems takes a dead entity's components in the order of their
// first Destroy systems, which is the same in every run.
func (w *World) callDestroySystems(p *page, e Entity) {
	var room [8]farewell
	owed := room[:0]
	for _, s := range p.extent.kind.hooked {
		if !p.thinned || s.bits(p.index)&e.bit() != 0 {
			owed = w.owe(owed, e, s)
		}
	}
	for _, s := range p.late {
		if s.hooks != nil && s.bits(p.index)&e.bit() != 0 {
			owed = w.owe(owed, e, s)
		}
	}
	for _, f := range owed {
		value := f.store.ValueOf(e)
		for _, h := range f.systems {
			w.call(h, e, value)
		}
	}
}

// owe inserts the Destroy systems that e's component in s has yet to get. It
// takes them over from a Remove that is under way.
func (w *World) owe(owed []farewell, e Entity, s *Store) []farewell {
	systems := s.hooks.systems[Destroy]
	if len(w.transit) > 0 {
		if t, due := w.halt(e, s); t != nil {
			systems = t.hooks.systems[Destroy][t.next:]
			t.next, t.state = t.next+int32(len(systems)), gone
		} else if !due {
			return owed
		}
	}
	if len(systems) == 0 {
		return owed
	}
	owed = append(owed, farewell{s, systems})
	for i := len(owed) - 1; i > 0 && systems[0].Place.Compare(owed[i-1].systems[0].Place) < 0; i-- {
		owed[i], owed[i-1] = owed[i-1], owed[i]
	}
	return owed
}

func (w *World) burySide(p *page, e Entity) {
	if g := p.groupAt(e); g != nil {
		g.end()
		p.side.scopes[e.index()] = nil
	}
	if w.disabled > 0 {
		// Components that were held back from starting leave nothing behind.
		for s := range p.stores() {
			s.column(p.index).fresh &^= e.bit()
		}
		w.setOff(p, e, false)
	}
	if w.peek(e).parent != 0 {
		w.unlink(e.slot())
	}
}
