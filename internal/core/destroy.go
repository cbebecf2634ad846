package core

import "math/bits"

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
	w.kill(p, e)
	if p.side == nil && w.context.hook == nil {
		w.bury(p, e)
	} else {
		// Reading a save does not repeat a Destroy, so what it makes is no Load's.
		outer := w.SwapContext(Context{})
		w.destroyTree(e)
		w.context = outer
	}
	w.Leave()
}

// kill makes e dead, but leaves its components readable until bury.
func (w *World) kill(p *page, e Entity) {
	w.touch()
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
			w.kill(w.pages[child.page()], child)
			e = child
			continue
		}
		parent := w.Parent(e)
		if w.HasChildren(e) {
			w.node(e.slot()).waiting = true
		} else {
			w.bury(w.pages[e.page()], e)
		}
		if e == root {
			if parent.IsZero() || !w.node(parent.slot()).waiting || w.HasChildren(parent) {
				return
			}
			w.node(parent.slot()).waiting = false
			root = parent
		}
		e = parent
	}
}

// bury runs the Destroy systems of a dead entity with no children, ends its
// scope and removes it.
func (w *World) bury(p *page, e Entity) {
	base, bit := len(w.transit), e.bit()
	var room [8]int32
	doomed := room[:0]
	for _, s := range p.stores {
		if s.hooks != nil && s.columns[p.index-s.first].bits&bit != 0 {
			doomed = append(doomed, int32(w.doom(e, s, dying)))
		}
	}
	if len(doomed) > 1 {
		w.sortByDestroySystem(doomed)
	}
	for _, i := range doomed {
		w.farewell(int(i))
	}
	if p.side != nil {
		w.burySide(p, e)
	}
	for _, i := range doomed {
		w.transit[i].state = gone
	}
	w.transit = w.transit[:base]
	for _, s := range p.stores {
		if c := &s.columns[p.index-s.first]; c.bits&bit != 0 {
			s.erase(c, e)
		}
	}
	w.dying--
	w.vacate(p, e)
}

// sortByDestroySystem orders components in transit by the place of their first
// Destroy system, which is the same in every run.
func (w *World) sortByDestroySystem(doomed []int32) {
	place := func(i int32) Place {
		if systems := w.transit[i].hooks.systems[Destroy]; len(systems) > 0 {
			return systems[0].Place
		}
		return Place{}
	}
	for i := 1; i < len(doomed); i++ {
		for j := i; j > 0 && place(doomed[j]).Compare(place(doomed[j-1])) < 0; j-- {
			doomed[j], doomed[j-1] = doomed[j-1], doomed[j]
		}
	}
}

func (w *World) burySide(p *page, e Entity) {
	if g := p.groupAt(e); g != nil {
		g.end()
		p.side.scopes[e.index()] = nil
	}
	p.side.off &^= e.bit()
	if p.side.nodes != nil {
		w.unlink(e.slot())
	}
}

// DestroyLater destroys e at the end of this tick or, outside one, the next.
func (w *World) DestroyLater(e Entity) {
	w.MustBeSerial("DestroyLater")
	if w.Alive(e) {
		Push(&w.spareDoomed, &w.doomed, e)
	}
}

// DestroyDoomed carries out DestroyLater, also where a Destroy system calls it.
// Systems that keep spawning and dooming entities are left for the next tick.
func (w *World) DestroyDoomed() {
	i := 0
	for budget := w.live + MaxDepth; i < len(w.doomed) && budget > 0; i++ {
		if e := w.doomed[i]; w.Alive(e) {
			w.Destroy(e)
			budget--
		}
	}
	if i == len(w.doomed) {
		w.doomed = w.doomed[:0]
		Shelve(&w.spareDoomed, &w.doomed)
	} else {
		w.doomed = append(w.doomed[:0], w.doomed[i:]...)
	}
}

// Clear destroys every entity, each tree from its root.
func (w *World) Clear() {
	w.mustOnlyRegister("Clear")
	w.restrict(&w.clearing, +1)
	w.Enter()
	// The second pass finds the entities that Destroy systems moved or detached.
	for _, rootsOnly := range []bool{true, false} {
		for _, p := range w.pages {
			for left := p.alive; left != 0; left &= left - 1 {
				if e := p.entities[bits.TrailingZeros64(left)]; !rootsOnly || w.Parent(e).IsZero() {
					w.Destroy(e)
				}
			}
		}
	}
	w.restrict(&w.clearing, -1)
	w.Leave()
}
