package core

import "math/bits"

// SpawnMany spawns n entities from the prefab.
func (p *Prefab) SpawnMany(n int, init func(n int, e Entity)) {
	for i := 0; i < n; i++ {
		if p.Spawn(nil, init, i).IsZero() || init != nil {
			continue
		}
		if w, pl := p.w, p.plans.plan; len(pl.kind.hooked) == 0 && !pl.shares && p.parent.IsZero() &&
			w.context.hook == nil && w.reserved == nil && pl.epoch == w.planEpoch {
			i += w.fill(pl, n-i-1)
		}
	}
}

// fill makes up to n entities on the kind's current page, of a plan that needs
// nothing but its values copied. It returns how many it made.
func (w *World) fill(pl *plan, n int) (made int) {
	p := pl.kind.current
	for ; made < n && p.free != 0; made++ {
		index := Lowest(p.free)
		w.occupy(p, index)
		for i, slab := range p.extent.slabs {
			pl.parts[i].store.write(slab, p.offset()+index, pl.parts[i].value)
		}
	}
	return made
}

// DestroyAll destroys every match.
func (q *Query) DestroyAll() {
	w := q.w
	for c := q.Begin(); c.Next(); {
		c.narrow()
		p := w.pages[c.page]
		if p.inert() && !w.Restricted() {
			w.wipe(p, c.Mask)
			continue
		}
		for mask := c.Mask; mask != 0 && c.End != 0; mask &= mask - 1 {
			c.At = Lowest(mask)
			w.Destroy(c.Entity())
		}
	}
}

// inert reports whether destroying an entity of the page takes nothing but its slot.
func (p *page) inert() bool {
	k := p.extent.kind
	return len(k.hooked)+len(k.cleanup)+len(p.late) == 0 && p.side == nil && !p.thinned
}

// wipe destroys entities of an inert page.
func (w *World) wipe(p *page, slots uint64) {
	w.version++
	w.Interrupt()
	w.live -= bits.OnesCount64(slots)
	p.active &^= slots
	if p.alive &^= slots; p.alive == 0 {
		p.markEmpty()
	}
	for ; slots != 0; slots &= slots - 1 {
		p.vacate(p.entities[Lowest(slots)])
	}
	w.putInLimbo(p)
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
