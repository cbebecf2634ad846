// Package radix sorts whole numbers in linear time.
package radix

import "slices"

// Sorter keeps its memory from one sort to the next.
type Sorter struct{ spare []uint64 }

const digit = 11

// Sort orders keys by their upper 32 bits. If the lower 32 are ascending, as
// indexes are, they stay so among equals.
func (s *Sorter) Sort(keys []uint64) {
	if len(keys) < 256 {
		slices.Sort(keys)
		return
	}
	var used uint64
	for _, key := range keys {
		used |= key
	}
	s.spare = slices.Grow(s.spare[:0], len(keys))[:len(keys)]
	from, to := keys, s.spare
	for shift := uint(32); used>>shift != 0; shift += digit {
		var next [1 << digit]uint32
		for _, key := range from {
			next[key>>(shift&63)%(1<<digit)]++
		}
		var sum uint32
		for i, n := range &next {
			next[i], sum = sum, sum+n
		}
		for _, key := range from {
			at := &next[key>>(shift&63)%(1<<digit)]
			to[*at] = key
			*at++
		}
		from, to = to, from
	}
	copy(keys, from)
}
