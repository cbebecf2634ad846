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
	quiet := w.depth == 0 && !w.ticking && len(w.open) == 0
	w.Enter()
	w.touch(e)
	if w.kill(p, e); p.side != nil || w.context.hook != nil {
		outer := w.leaveLoad()
		w.destroyTree(e)
		w.rejoinLoad(outer)
	} else if w.bury(p, e); quiet && !w.chores {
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
	func() { // to be inlined; see Inline
		k, bit := p.extent.kind, e.bit()
		usual := k.ordered && len(w.transit) == 0 && !p.thinned
		for _, s := range p.late {
			if s.hooks != nil && s.hooks.destroy != nil && s.columnOf(e).bits&bit != 0 {
				usual = false
			}
		}
		if usual {
			for _, f := range k.farewells {
				w.call(f.system, e, f.store.at(p.extent.slabs[f.slab], p.offset()+e.index()))
			}
		} else {
			w.callDestroySystems(p, e)
		}
		if p.side != nil {
			w.burySide(p, e)
		}
		for _, s := range p.late {
			// Whether e has the component cannot be predicted, so the usual way does not
			// ask. A fresh bit may stay: it means nothing without the other.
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
