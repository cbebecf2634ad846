package bvh

import "math/bits"

// Pair holds the ids of two entries that meet.
type Pair struct{ A, B int32 }

// A pairing finds the entries of two trees, or of one, that meet.
type pairing struct {
	a, b  *tree
	pass  uint32
	found []Pair
}

func (p *pairing) within(n *node) {
	switch {
	case n.layer&n.mask == 0:
	case n.left == 0:
		entries := p.a.entries[n.from:n.to]
		for i := range entries {
			p.against(&entries[i], entries[i+1:])
		}
	default:
		left, right := &p.a.nodes[n.left], &p.a.nodes[n.left+1]
		p.within(left)
		p.within(right)
		if left.meets(&right.volume) {
			p.between(left, right)
		}
	}
}

// between takes two nodes that meet. It opens the larger, so that a huge entry
// is singled out early and costs only what it covers.
func (p *pairing) between(a, b *node) {
	switch openA := a.size() >= b.size(); {
	case openA && a.left != 0:
		for i := a.left; i <= a.left+1; i++ {
			if child := &p.a.nodes[i]; child.meets(&b.volume) {
				p.between(child, b)
			}
		}
	case openA:
		p.leaf(p.a.entries[a.from:a.to], p.b, b)
	case b.left != 0:
		for i := b.left; i <= b.left+1; i++ {
			if child := &p.b.nodes[i]; child.meets(&a.volume) {
				p.between(a, child)
			}
		}
	default:
		p.leaf(p.b.entries[b.from:b.to], p.a, a)
	}
}

func (p *pairing) leaf(entries []entry, t *tree, n *node) {
	// About half of them are near n, so they are sifted without a branch.
	var near uint32
	for i := range entries {
		near |= uint32(^entries[i].apart(&n.box)>>63) & 1 << (i & 31)
	}
	for ; near != 0; near &= near - 1 {
		if e := &entries[bits.TrailingZeros32(near)]; e.layer&n.mask != 0 && n.layer&e.mask != 0 {
			p.descend(e, t, n)
		}
	}
}

func (p *pairing) descend(e *entry, t *tree, n *node) {
	if n.left == 0 {
		p.against(e, t.entries[n.from:n.to])
		return
	}
	for i := n.left; i <= n.left+1; i++ {
		if child := &t.nodes[i]; e.meets(&child.volume) {
			p.descend(e, t, child)
		}
	}
}

func (p *pairing) against(e *entry, others []entry) {
	for i := range others {
		if o := &others[i]; e.meets(&o.volume) && (e.pass == p.pass || o.pass == p.pass) {
			p.found = append(p.found, Pair{e.id, o.id})
		}
	}
}
