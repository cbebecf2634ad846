package bvh

import (
	"math/bits"
	"slices"

	"github.com/tendon/tendon/internal/radix"
)

// leafSize is the largest number of entries in a leaf. It must not pass 32.
const leafSize = 16

// An entry with no layer has been removed, and meets nothing.
type entry struct {
	volume
	id   int32
	pass uint32 // the pass in which it was last set
}

// A node covers entries[from:to]. Its children are nodes left and left+1, unless left is 0.
type node struct {
	volume
	from, to, left int32
}

// A tree keeps copies of its members' entries in Z order, and splits them where
// that curve does. It is built in linear time, and needs no cell size.
type tree struct {
	members []int32
	entries []entry
	nodes   []node
}

// A builder holds the memory that building a tree needs.
type builder struct {
	latest []entry  // by id
	keys   []uint64 // a place on the curve, above an id
	sorter radix.Sorter
}

func (b *builder) build(t *tree, latest []entry) {
	n := len(t.members)
	b.latest, b.keys = latest, b.keys[:0]
	t.nodes, t.entries = t.nodes[:0], slices.Grow(t.entries[:0], n)[:n]
	if n == 0 {
		return
	}
	for _, id := range t.members {
		b.keys = append(b.keys, uint64(id))
	}
	b.order(t.entries, b.keys)
	t.nodes = append(t.nodes, node{to: int32(n)})
	b.split(t, 0)
}

// split completes a node of which only the range is set.
func (b *builder) split(t *tree, at int32) {
	from, to := t.nodes[at].from, t.nodes[at].to
	if to-from <= leafSize {
		t.nodes[at].enclose(t.entries[from:to])
		return
	}
	keys := b.keys[from:to]
	last := len(keys) - 1
	if keys[0]>>32 == keys[last]>>32 {
		// All are in one cell, perhaps because an outlier made the cells large.
		b.order(t.entries[from:to], keys)
	}
	middle := from + firstWith(keys, bits.Len64(keys[0]^keys[last])-1)
	left := int32(len(t.nodes))
	t.nodes = slices.Grow(t.nodes, 2)[:left+2]
	t.nodes[left].from, t.nodes[left].to, t.nodes[left].left = from, middle, 0
	t.nodes[left+1].from, t.nodes[left+1].to, t.nodes[left+1].left = middle, to, 0
	b.split(t, left)
	b.split(t, left+1)
	t.nodes[at].left = left
	t.nodes[at].unite(&t.nodes[left].volume, &t.nodes[left+1].volume)
}

// firstWith returns the index of the first key that has the bit. The very first
// lacks it. It is a binary search with no branch to mispredict.
func firstWith(keys []uint64, bit int) int32 {
	without := 0
	for n := len(keys); n > 1; n -= n / 2 {
		without += n / 2 & (int(keys[without+n/2]>>(bit&63)&1) - 1)
	}
	return int32(without + 1)
}

// order sorts keys along a curve through the bounds of their entries, and fills
// entries to match. Of two or more places, the first and the last differ.
func (b *builder) order(entries []entry, keys []uint64) {
	latest := b.latest
	lowX, lowY := latest[uint32(keys[0])].center()
	highX, highY := lowX, lowY
	for _, key := range keys {
		x, y := latest[uint32(key)].center()
		lowX, lowY, highX, highY = min(lowX, x), min(lowY, y), max(highX, x), max(highY, y)
	}
	extent := uint64(max(highX-lowX, highY-lowY))
	shift := max(bits.Len64(extent)-11, 0) & 63
	for i, key := range keys {
		place := uint64(i)
		if x, y := latest[uint32(key)].center(); extent != 0 {
			place = interleave(uint64(x-lowX)>>shift, uint64(y-lowY)>>shift)
		}
		keys[i] = place<<32 | uint64(uint32(key))
	}
	b.sorter.Sort(keys)
	for i, key := range keys {
		entries[i] = latest[uint32(key)]
	}
}

// center returns twice the middle of the box.
func (e *entry) center() (x, y int64) { return e.minX + e.maxX, e.minY + e.maxY }

// interleave mixes the bits of two numbers of up to 16 bits.
func interleave(x, y uint64) uint64 {
	v := x | y<<32
	v = (v | v<<8) & 0x00ff00ff00ff00ff
	v = (v | v<<4) & 0x0f0f0f0f0f0f0f0f
	v = (v | v<<2) & 0x3333333333333333
	v = (v | v<<1) & 0x5555555555555555
	return v&0xffffffff | v>>31
}

// cover widens the nodes above entry i, which has changed, to hold it.
func (t *tree) cover(i int32) {
	for n := &t.nodes[0]; ; {
		n.unite(&n.volume, &t.entries[i].volume)
		if n.left == 0 {
			return
		}
		if left := &t.nodes[n.left]; i < left.to {
			n = left
		} else {
			n = &t.nodes[n.left+1]
		}
	}
}
