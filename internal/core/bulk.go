package core

import "math/bits"

// SpawnMany spawns n entities from the prefab.
func (p *Prefab) SpawnMany(n int, init func(n int, e Entity)) {
	for w, i := p.w, 0; i < n; {
		if pl := p.planFor(nil); init == nil && len(pl.waking) == 0 && w.spawnsBriefly(pl) {
			i += w.fill(pl, n-i)
		} else {
			p.spawnInFull(pl, nil, init, i)
			i++
		}
	}
}

// fill makes up to n entities side by side, of a plan that needs nothing but its
// values copied. It returns how many it made.
func (w *World) fill(pl *plan, n int) int {
	p := w.nextPage(pl.kind)
	first := Lowest(p.free)
	n = min(n, bits.TrailingZeros64(^(p.free >> first)))
	w.live += n
	w.occupy(p, fullPage>>(pageSize-n)<<first)
	for i := range n {
		p.renew(first + i)
	}
	at := p.offset() + first
	for i, slab := range p.extent.slabs {
		s, value := pl.parts[i].store, pl.parts[i].value
		for j := at; j < at+n; j++ {
			s.write(slab, j, value)
		}
	}
	return n
}

// DestroyAll destroys every match.
func (q *Query) DestroyAll() {
	w := q.w
	for c := q.Begin(); c.Next(); {
		p, slots := w.pages[c.Stretch().page], c.Stretch().slots()
		c.End = pageSize
		if p.inert() && len(w.transit) == 0 && !w.Restricted() {
			w.wipe(p, slots)
			continue
		}
		for mask := slots; mask != 0 && c.End != 0; mask &= mask - 1 {
			c.At = Lowest(mask)
			w.Destroy(c.Entity())
		}
	}
}

// inert reports whether destroying an entity of the page takes nothing but its slot.
func (p *page) inert() bool {
	k := p.extent.kind
	return k.ordered && len(k.farewells)+len(k.cleanup)+len(p.late) == 0 && p.side == nil && !p.thinned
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
