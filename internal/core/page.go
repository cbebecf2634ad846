package core

import "iter"

// page is the state of 64 slots.
type page struct {
	entities *handles
	// active is alive less the disabled entities.
	alive, active uint64
	// born marks the entities that were spawned since the tick began.
	born uint64
	// free marks the slots that can be handed out.
	free   uint64
	extent *extent
	side   *side
	index  uint32
	// position is the page's place in its extent.
	position uint8
	// worn is set once a slot has reached its last generation.
	worn bool
	// thinned is set once an entity has lost a component of the page's kind.
	thinned bool
	// late lists the stores with a column here that the kind lacks.
	late     []*Store
	lateRoom [2]*Store
	// nodes is nil until an entity here is in a tree. The page then has a side too.
	nodes *[pageSize]node
}

// offset returns the position of the page's first slot in its extent.
func (p *page) offset() int { return int(p.position) << pageBits }

// bit stands for the page in its extent's masks.
func (p *page) bit() uint64 { return 1 << (p.position % 64) }

// stores yields the stores with a column on the page.
func (p *page) stores() iter.Seq[*Store] {
	return func(yield func(*Store) bool) {
		if p.extent == nil {
			return
		}
		for _, list := range [...][]*Store{p.extent.kind.stores, p.late} {
			for _, s := range list {
				if !yield(s) {
					return
				}
			}
		}
	}
}

// side is what few pages need.
type side struct {
	// off marks the entities that were themselves disabled.
	off uint64
	// waiting marks the dead entities that are buried when their last child is.
	waiting uint64
	scopes  *[pageSize]*Group
}

func (p *page) sideTable() *side {
	if p.side == nil {
		p.side = new(side)
	}
	return p.side
}

// renew returns the handle of a slot's new entity.
func (p *page) renew(i int) Entity {
	handle := p.entities.at(uint64(i))
	*handle = Entity{handle.vacant().bits + 1<<32}
	return *handle
}

func (p *page) markBusy() {
	p.extent.busy |= p.bit()
	for _, s := range p.extent.kind.stores {
		s.occupied.set(p.index - s.first)
	}
}
