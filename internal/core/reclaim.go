package core

import "slices"

// SweepTicks is how often memory that stands idle is freed.
const SweepTicks = 64

// vacate makes e's handle dead for good.
func (p *page) vacate(e Entity) {
	*p.entities.at(e.bits) = e.vacant()
	if e.generation() == lastGeneration {
		p.worn = true
	}
}

// markEmpty takes a page with no live entity out of its kind's summaries.
func (p *page) markEmpty() {
	for _, s := range p.extent.kind.stores {
		s.occupied.unset(p.index - s.first)
	}
}

// putInLimbo keeps a page's vacated slots from reuse until settle.
func (w *World) putInLimbo(p *page) {
	x := p.extent
	if x.vacated == 0 {
		w.limbo, w.chores = append(w.limbo, x), true
	}
	x.vacated |= p.bit()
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
	for len(w.limbo) > 0 {
		x := Pop(&w.limbo)
		for left := x.vacated; left != 0; left &= left - 1 {
			w.reopen(&x.pages[Lowest(left)])
		}
		x.vacated = 0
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

// reopen makes a page's vacated slots free.
func (w *World) reopen(p *page) {
	Inline(func() {
		if p.free == 0 || p.alive == 0 || p.worn {
			w.reopenInFull(p)
		} else {
			p.free = ^p.alive
		}
	})
}

// reopenInFull is reopen for a page that was full, is empty, or has a slot that
// has used its last generation. That is never handed out again, so its handles
// stay dead.
func (w *World) reopenInFull(p *page) {
	if p.free = ^p.alive; p.worn {
		for i, e := range p.entities {
			if e.generation() == lastGeneration {
				p.free &^= 1 << i
			}
		}
	}
	if p.free == 0 {
		return
	}
	x, k := p.extent, p.extent.kind
	if x.open == 0 {
		if k.open.set(x.position); x.first < k.current.first {
			k.current = x
		}
	}
	x.open, k.next = x.open|p.bit(), nil
	if p.free == fullPage {
		p.thinned = false
		if x.busy &^= p.bit(); x.busy == 0 && k.idle != x {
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
	floor := x.floor
	for _, e := range x.entities {
		floor = max(floor, e.generation())
	}
	x.floor = floor
	w.spareBlocks[x.class].Put(x.block)
	x.block, x.kind, x.born = block{}, nil, 0
	k.extents = slices.Delete(k.extents, int(x.position), int(x.position)+1)
	k.renumber(int(x.position))
	k.current, k.next = &w.barren, nil
	at, _ := slices.BinarySearchFunc(w.released[x.class], x, func(a, b *extent) int { return byFirstPage(b, a) })
	w.released[x.class] = slices.Insert(w.released[x.class], at, x)
}

// sweep frees the late columns that stand empty, whatever their number.
func (w *World) sweep() {
	for _, s := range w.allStores {
		s.tidy(0)
	}
}
