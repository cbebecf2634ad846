package bvh

import (
	"math/bits"
	"slices"
	"sort"

	"github.com/tendon/tendon/systems/collision/internal/radix"
)

// leafSize is the largest number of entries in a leaf.
const leafSize = 8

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

// A tree keeps its entries in Z order, and splits them where that curve does.
// It is built in linear time, and needs no cell size.
type tree struct {
	entries []entry
	nodes   []node
}

// A builder holds the memory that building a tree needs.
type builder struct {
	keys    []uint64 // a place on the curve, above an entry's index
	sorter  radix.Sorter
	entries []entry
}

func (b *builder) build(t *tree) {
	t.nodes = t.nodes[:0]
	if n := len(t.entries); n > 0 {
		b.keys = slices.Grow(b.keys[:0], n)[:n]
		clear(b.keys)
		t.nodes = append(t.nodes, node{})
		b.split(t, 0, 0, int32(n))
	}
}

func (b *builder) split(t *tree, at, from, to int32) {
	n := node{from: from, to: to}
	if to-from <= leafSize {
		n.volume = t.entries[from].volume
		for i := from + 1; i < to; i++ {
			n.include(&t.entries[i].volume)
		}
		t.nodes[at] = n
		return
	}
	keys := b.keys[from:to]
	last := len(keys) - 1
	if keys[0]>>32 == keys[last]>>32 {
		// Unsorted, or all in one cell because an outlier made the cells large.
		b.order(t.entries[from:to], keys)
	}
	bit := uint64(1) << (bits.Len64(keys[0]^keys[last]) - 1)
	middle := from + int32(sort.Search(last, func(i int) bool { return keys[i]&bit != 0 }))
	n.left = int32(len(t.nodes))
	t.nodes = append(t.nodes, node{}, node{})
	b.split(t, n.left, from, middle)
	b.split(t, n.left+1, middle, to)
	n.volume = t.nodes[n.left].volume
	n.include(&t.nodes[n.left+1].volume)
	t.nodes[at] = n
}

// order sorts entries along a curve through their own bounds, and leaves their
// places in keys. The first and the last place differ.
func (b *builder) order(entries []entry, keys []uint64) {
	lowX, lowY := entries[0].center()
	highX, highY := lowX, lowY
	for i := range entries {
		x, y := entries[i].center()
		lowX, lowY, highX, highY = min(lowX, x), min(lowY, y), max(highX, x), max(highY, y)
	}
	extent := uint64(max(highX-lowX, highY-lowY))
	if extent == 0 {
		for i := range keys {
			keys[i] = uint64(i) << 32
		}
		return
	}
	shift := max(bits.Len64(extent)-11, 0)
	for i := range entries {
		x, y := entries[i].center()
		keys[i] = interleave(uint64(x-lowX)>>shift, uint64(y-lowY)>>shift)<<32 | uint64(i)
	}
	b.sorter.Sort(keys)
	b.entries = append(b.entries[:0], entries...)
	for i, key := range keys {
		entries[i] = b.entries[uint32(key)]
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
		n.include(&t.entries[i].volume)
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
