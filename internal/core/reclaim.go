package core

import "slices"

// SweepTicks is how often memory that stands idle is freed.
const SweepTicks = 64

// vacate makes e's handle dead for good.
func (p *page) vacate(e Entity) {
	p.entities[e.index()] = e.vacant()
	p.worn = p.worn || e.generation() == lastGeneration
}

// markEmpty takes a page with no live entity out of its kind's summaries.
func (p *page) markEmpty() {
	for _, s := range p.extent.kind.stores {
		s.occupied.unset(p.index - s.first)
	}
}

// putInLimbo keeps a page's vacated slots from reuse until settle.
func (w *World) putInLimbo(p *page) {
	if !p.inLimbo {
		p.inLimbo = true
		w.limbo = append(w.limbo, p)
		w.chores = true
	}
}

// settle does what had to wait until no user code was running: it ends an
// abandoned chain, and frees slots and memory.
func (w *World) settle() {
	if w.depth > 0 {
		return
	}
	if w.abandoned > 0 {
		w.finishChain()
	}
	if w.closeDue {
		w.endScopes()
	}
	if w.ticking || len(w.open) > 0 {
		return
	}
	for _, s := range w.untidy {
		s.freeBoxes()
	}
	for i, p := range w.limbo {
		w.reopen(p)
		w.limbo[i] = nil
	}
	if w.limbo = w.limbo[:0]; w.lostPages {
		w.bornPages = slices.DeleteFunc(w.bornPages, func(p *page) bool { return p.born == 0 })
		w.lostPages = false
	}
	for len(w.untidy) > 0 {
		s := Pop(&w.untidy)
		s.tidy(idleBytes)
		s.listTidy = false
	}
	w.chores = false
	if w.whenIdle != nil {
		w.runIdleJobs()
	}
}

// reopen makes a page's vacated slots free. One that has used its last
// generation is never handed out again, so its handles stay dead.
func (w *World) reopen(p *page) {
	p.inLimbo = false
	p.free = ^p.alive
	if p.worn {
		for i, e := range p.entities {
			if e.generation() == lastGeneration {
				p.free &^= 1 << i
			}
		}
	}
	x, k := p.extent, p.extent.kind
	bit := uint64(1) << ((p.index - x.first) % 64)
	if x.open&bit == 0 {
		x.open |= bit
		k.open.set(x.position)
	}
	if p.index < k.current.index {
		k.current = p
	}
	if p.free == fullPage {
		p.thinned = false
		if x.busy &^= bit; x.busy == 0 && k.idle != x {
			w.keepOneIdle(k, x)
		}
	}
}

// keepOneIdle is told that x ran empty. A kind keeps its smallest empty
// extent, so that one whose entities come and go does not keep reallocating.
func (w *World) keepOneIdle(k *kind, x *extent) {
	other := k.idle
	if other == nil || other.busy != 0 {
		k.idle = x
		return
	}
	if x.class < other.class || x.class == other.class && x.first < other.first {
		k.idle, x = x, other
	}
	w.release(x)
}

// release takes an empty extent from its kind. Only its generation floor stays.
func (w *World) release(x *extent) {
	k := x.kind
	for i, s := range k.stores {
		s.freeSlab(x.slabs[i], x.class)
	}
	x.slabs = Emptied(x.slabs)
	for i := range x.pages {
		p := &x.pages[i]
		for s := range p.stores() {
			s.detach(p)
		}
		w.pages[p.index] = &w.void
		*p = page{}
	}
	for _, e := range x.entities {
		x.floor = max(x.floor, e.generation())
	}
	w.lostPages, w.chores = true, true
	w.spareBlocks[x.class].Put(x.block)
	x.block, x.kind = block{}, nil
	k.extents = slices.Delete(k.extents, int(x.position), int(x.position)+1)
	k.renumber(int(x.position))
	k.current = &w.void
	at, _ := slices.BinarySearchFunc(w.released[x.class], x, func(a, b *extent) int { return byFirstPage(b, a) })
	w.released[x.class] = slices.Insert(w.released[x.class], at, x)
}

// sweep frees the late columns that stand empty, whatever their number.
func (w *World) sweep() {
	for _, s := range w.allStores {
		s.tidy(0)
	}
}
