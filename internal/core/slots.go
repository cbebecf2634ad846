package core

import (
	"cmp"
	"slices"
)

// largestClass is the class of the largest extent, which has 1<<6 pages.
const largestClass = 6

// slots hands out entity slots. Its choices depend only on which slots are
// free, never on the order in which they became so, and a save can repeat them.
type slots struct {
	// pages is indexed by page number. Page zero and released pages are void.
	pages []*page
	void  page
	kinds map[string]*kind
	// released holds the extents that no kind owns, by class, highest first.
	released    [largestClass + 1][]*extent
	spareBlocks [largestClass + 1]Spares[block]
	// limbo lists the extents with slots that were vacated while reuse is paused,
	// and nursery those with entities that were spawned since the tick began.
	limbo, nursery []*extent
	untidy         []*Store
	// barren is an extent with no free slot.
	barren extent
}

// extent is a range of 1<<class pages whose data is contiguous.
type extent struct {
	block
	kind *kind
	// slabs has the data for each of the kind's stores.
	slabs []Address
	first uint32
	class uint8
	// floor is the highest generation that the extent had when released.
	floor uint32
	// open marks the pages with a free slot, and busy those with any other.
	open, busy uint64
	// vacated and born mark the pages for which it is in limbo or in the nursery.
	vacated, born uint64
	inNursery     bool
	position      uint32
}

type block struct {
	pages    []page
	entities []Entity
}

// nextPage returns the page with the kind's lowest free slot.
func (w *World) nextPage(k *kind) *page {
	if k.next == nil {
		w.findPage(k)
	}
	return k.next
}

// aim finds the next page, if the current extent has one.
func (k *kind) aim() {
	k.next = nil
	if x := k.current; x.open != 0 {
		k.next = &x.pages[Lowest(x.open)]
	}
}

// occupy makes entities in free slots. They have their kind's components. The
// caller writes the values, and renews the handles.
func (w *World) occupy(p *page, slots uint64) {
	Inline(func() {
		if p.alive == 0 || p.thinned || !p.extent.inNursery {
			w.announce(p)
		}
		x := p.extent
		x.born |= p.bit()
		p.alive |= slots
		p.active |= slots
		p.born |= slots
		w.version++
		if p.free &^= slots; p.free == 0 {
			x.open &^= p.bit()
			x.kind.aim()
		}
	})
}

// announce puts a page that has a new entity in the summaries and the nursery.
//
//go:noinline
func (w *World) announce(p *page) {
	if p.markBusy(); !p.extent.inNursery {
		p.extent.inNursery, w.nursery = true, append(w.nursery, p.extent)
	}
}

// findPage aims at the kind's next extent, unmarking the full ones it passes.
func (w *World) findPage(k *kind) {
	for position := range k.open.all() {
		k.current = k.extents[position]
		if k.aim(); k.next != nil {
			return
		}
		k.open.unset(position)
	}
	class := uint8(min(len(k.extents), largestClass))
	if len(w.released[class]) > 0 {
		k.current = Pop(&w.released[class])
	} else {
		k.current = &extent{first: uint32(len(w.pages)), class: class}
	}
	w.assign(k.current, k)
	k.aim()
}

// assign gives a kind an extent, with all its slots free.
func (w *World) assign(x *extent, k *kind) {
	n := 1 << x.class
	if x.block = w.spareBlocks[x.class].Take(); x.pages == nil {
		x.block = block{make([]page, n), make([]Entity, n*pageSize)}
	}
	x.kind, x.open, x.busy = k, fullPage>>(64-n), 0
	entities, first := x.entities, makeEntity(x.first<<pageBits, x.floor).vacant()
	for i := range entities {
		entities[i] = Entity{first.bits - uint64(i)}
	}
	for len(w.pages) < int(x.first)+n {
		w.pages = append(w.pages, &w.void)
	}
	for i := range x.pages {
		x.pages[i] = page{
			entities: (*handles)(x.entities[i*pageSize:]),
			free:     fullPage, extent: x, index: x.first + uint32(i), position: uint8(i),
		}
		w.pages[x.pages[i].index] = &x.pages[i]
	}
	for _, s := range k.stores {
		x.slabs = append(x.slabs, s.attachSlab(x))
	}
	at, _ := slices.BinarySearchFunc(k.extents, x, byFirstPage)
	k.extents = slices.Insert(k.extents, at, x)
	k.renumber(at)
}

func (s *Store) attachSlab(x *extent) Address {
	slab := s.newSlab(x.class)
	for i := len(x.pages) - 1; i >= 0; i-- {
		s.attach(&x.pages[i], s.cell(slab, i*pageSize)).bits = fullPage
	}
	return slab
}

func byFirstPage(a, b *extent) int { return cmp.Compare(a.first, b.first) }

// renumber updates the positions of the extents from the given one on.
func (k *kind) renumber(from int) {
	for len(k.open) <= len(k.extents)/64 {
		k.open = append(k.open, 0)
	}
	k.open.unset(uint32(len(k.extents)))
	for i, x := range k.extents[from:] {
		x.position = uint32(from + i)
		if k.open.unset(x.position); x.open != 0 {
			k.open.set(x.position)
		}
	}
}
