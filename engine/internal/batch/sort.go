package batch

import (
	"math"
	"slices"
)

// Order sorts the items of a list by a depth each. Equal depths keep the order
// in which they were added.
type Order struct {
	keys, spare []uint64 // the depth in the high half, the item's number in the low
}

// Reset empties the list and keeps its memory.
func (o *Order) Reset() { o.keys = o.keys[:0] }

// Add appends the next item.
func (o *Order) Add(depth float32) {
	bits := math.Float32bits(depth + 0) // adding turns -0 into 0
	bits ^= uint32(int32(bits)>>31) | 1<<31
	o.keys = append(o.keys, uint64(bits)<<32|uint64(len(o.keys)))
}

// Sorted returns the numbers of the items, in the low halves, by rising depth.
func (o *Order) Sorted() []uint64 {
	const digit, mask, worthCounting = 11, 1<<11 - 1, 256
	if len(o.keys) < worthCounting {
		slices.Sort(o.keys)
		return o.keys
	}
	var counts [3][mask + 1]uint32
	for _, key := range o.keys {
		counts[0][key>>32&mask]++
		counts[1][key>>(32+digit)&mask]++
		counts[2][key>>(32+2*digit)]++
	}
	o.spare = slices.Grow(o.spare[:0], cap(o.keys))[:len(o.keys)]
	for pass := range counts {
		next, shift := &counts[pass], uint(32+pass*digit)&63
		from, to := o.keys, o.spare
		if int(next[from[0]>>shift&mask]) == len(from) {
			continue
		}
		var total uint32
		for i, n := range next {
			next[i], total = total, total+n
		}
		for _, key := range from {
			place := &next[key>>shift&mask]
			to[*place] = key
			*place++
		}
		o.keys, o.spare = to, from
	}
	return o.keys
}
