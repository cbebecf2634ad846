package bus

import (
	"math/bits"
	"time"
)

// entry is something that is due at a time. Ties go by id.
type entry[T any] struct {
	item T
	due  time.Duration
	id   uint64
}

// before returns 1 if a comes before b and 0 otherwise, without a branch.
func (a *entry[T]) before(b *entry[T]) int {
	_, borrow := bits.Sub64(a.id, b.id, 0)
	_, borrow = bits.Sub64(uint64(a.due), uint64(b.due), borrow)
	return int(borrow)
}

// heap has four children per node and picks among them without branching,
// which makes it several times as fast as container/heap.
type heap[T any] []entry[T]

func (h *heap[T]) push(e entry[T]) {
	*h = append(*h, e)
	h.rise(len(*h)-1, e)
}

// rise puts e at position i, or as far above it as it belongs.
func (h heap[T]) rise(i int, e entry[T]) {
	for i > 0 && e.before(&h[(i-1)/4]) == 1 {
		h[i], i = h[(i-1)/4], (i-1)/4
	}
	h[i] = e
}

func (h *heap[T]) dropFirst() {
	n := len(*h) - 1
	last := (*h)[n]
	(*h)[n] = entry[T]{}
	if *h = (*h)[:n]; n > 0 {
		h.rise(h.sinkHole(), last)
	}
}

// sinkHole fills the top from below, and returns the leaf left empty.
func (h heap[T]) sinkHole() (hole int) {
	for child := 1; child < len(h); child = 4*hole + 1 {
		least := child
		if child+3 < len(h) {
			c := (*[4]entry[T])(h[child:])
			left, right := c[1].before(&c[0]), 2+c[3].before(&c[2])
			least += left + (right-left)&-c[right&3].before(&c[left&3])
		} else {
			for i := child + 1; i < len(h); i++ {
				least += (i - least) & -h[i].before(&h[least])
			}
		}
		h[hole], hole = h[least], least
	}
	return hole
}
