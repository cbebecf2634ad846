package batch

import (
	"math"

	"github.com/tendon/tendon/internal/radix"
)

// Order sorts the items of a list by a depth each. Equal depths keep the order
// in which they were added.
type Order struct {
	keys   []uint64 // the depth in the high half, the item's number in the low
	sorter radix.Sorter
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
	o.sorter.Sort(o.keys)
	return o.keys
}
