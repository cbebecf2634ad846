package core

import (
	"cmp"
	"encoding/binary"
	"math/bits"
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
	// limbo lists the pages with slots that were vacated while reuse is paused.
	limbo  []*page
	untidy []*Store
	// lostPages is set when bornPages may list a page that was released.
	lostPages bool
}

// page is the state of 64 slots.
type page struct {
	entities *[pageSize]Entity
	// taken is alive plus the entities being destroyed, and active is alive
	// less the disabled ones.
	taken, alive, active uint64
	// born marks the entities that were spawned since the tick began.
	born uint64
	// free marks the slots that can be handed out.
	free   uint64
	extent *extent
	// stores lists the stores with a column here, by id.
	stores  []*Store
	side    *side
	index   uint32
	inLimbo bool
	// worn is set once a slot has reached its last generation.
	worn bool
}

// side is what few pages need.
type side struct {
	// off marks the entities that were themselves disabled.
	off    uint64
	nodes  *[pageSize]node
	scopes *[pageSize]*Group
}

func (p *page) sideTable() *side {
	if p.side == nil {
		p.side = new(side)
	}
	return p.side
}

// extent is a range of 1<<class pages whose data is contiguous.
type extent struct {
	block
	kind  *kind
	first uint32
	class uint8
	// floor is the highest generation that the extent had when released.
	floor uint32
	// open marks the pages with a free slot, and busy those with any other.
	open, busy uint64
	position   uint32
}

type block struct {
	pages    []page
	entities []Entity
}

// kind is a set of types that entities are spawned with.
type kind struct {
	stores []*Store
	// extents is sorted by page, and open marks those with a free slot.
	extents []*extent
	open    bitset
	// current is a page below which the kind has no free slot.
	current *page
	// idle is the one empty extent that the kind may keep.
	idle *extent
}

// kindOf returns the kind for a set of stores.
func (w *World) kindOf(stores []*Store) *kind {
	stores = slices.Clip(slices.SortedFunc(slices.Values(stores), byID))
	var key []byte
	for _, s := range stores {
		key = binary.AppendUvarint(key, uint64(s.id))
	}
	k := w.kinds[string(key)]
	if k == nil {
		if w.kinds == nil {
			w.kinds = map[string]*kind{}
		}
		k = &kind{stores: stores, current: &w.void}
		w.kinds[string(key)] = k
	}
	return k
}

func (k *kind) has(s *Store) bool {
	_, found := slices.BinarySearchFunc(k.stores, s, byID)
	return found
}

// claim makes an entity in the kind's lowest free slot.
func (w *World) claim(k *kind) (*page, Entity) {
	p := k.current
	if p.free == 0 {
		p = w.lowestOpenPage(k)
	}
	i := bits.TrailingZeros64(p.free) % pageSize
	bit := uint64(1) << i
	if p.free == fullPage {
		p.extent.busy |= 1 << (p.index - p.extent.first)
	}
	if p.born == 0 {
		w.bornPages = append(w.bornPages, p)
	}
	p.free &^= bit
	p.taken |= bit
	p.alive |= bit
	p.active |= bit
	p.born |= bit
	p.entities[i].bits += 1 << 32
	w.live++
	return p, p.entities[i]
}

// lowestOpenPage finds the kind's next page, unmarking the full ones it passes.
func (w *World) lowestOpenPage(k *kind) *page {
	for position := range k.open.all() {
		x := k.extents[position]
		for ; x.open != 0; x.open &= x.open - 1 {
			if p := &x.pages[bits.TrailingZeros64(x.open)]; p.free != 0 {
				k.current = p
				return p
			}
		}
		k.open.unset(position)
	}
	class := uint8(min(len(k.extents), largestClass))
	x := &extent{first: uint32(len(w.pages)), class: class}
	if len(w.released[class]) > 0 {
		x = Pop(&w.released[class])
	}
	w.assign(x, k)
	k.current = &x.pages[0]
	return k.current
}

// assign gives a kind an extent, with all its slots free.
func (w *World) assign(x *extent, k *kind) {
	n := 1 << x.class
	if x.block = w.spareBlocks[x.class].Take(); x.pages == nil {
		x.block = block{make([]page, n), make([]Entity, n*pageSize)}
	}
	x.kind, x.open, x.busy = k, fullPage>>(64-n), 0
	for i := range x.entities {
		x.entities[i] = makeEntity(x.first<<pageBits+uint32(i), x.floor)
	}
	for len(w.pages) < int(x.first)+n {
		w.pages = append(w.pages, &w.void)
	}
	for i := range x.pages {
		x.pages[i] = page{
			entities: (*[pageSize]Entity)(x.entities[i*pageSize:]),
			free:     fullPage, extent: x, stores: k.stores, index: x.first + uint32(i),
		}
		w.pages[x.pages[i].index] = &x.pages[i]
	}
	for _, s := range k.stores {
		s.attachSlab(x)
	}
	at, _ := slices.BinarySearchFunc(k.extents, x, byFirstPage)
	k.extents = slices.Insert(k.extents, at, x)
	k.renumber(at)
}

func (s *Store) attachSlab(x *extent) {
	slab := s.newSlab(x.class)
	for i := len(x.pages) - 1; i >= 0; i-- {
		s.attach(&x.pages[i], s.cell(slab, i*pageSize))
	}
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
