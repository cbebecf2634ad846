package bus

import (
	"math/bits"
	"slices"
	"time"

	"github.com/tendon/tendon/internal/core"
)

// entry is something that is due at a time. Ties go by id.
type entry[T any] struct {
	item T
	due  time.Duration
	id   uint64
}

// before returns 1 if a comes before b and 0 otherwise, without a branch.
func (a entry[T]) before(b entry[T]) int {
	_, borrow := bits.Sub64(a.id, b.id, 0)
	_, borrow = bits.Sub64(uint64(a.due), uint64(b.due), borrow)
	return int(borrow)
}

// run is entries in order, of which those before head have been taken.
type run[T any] struct {
	all  []entry[T]
	head int
}

func (r *run[T]) rest() []entry[T] { return r.all[r.head:] }

// precedes reports whether e may follow the run's entries.
func (r *run[T]) precedes(e entry[T]) (ok bool) {
	core.Inline(func() { ok = r.head == len(r.all) || e.before(r.all[len(r.all)-1]) == 0 })
	return ok
}

func (r *run[T]) push(e entry[T]) {
	core.Inline(func() {
		if n := len(r.all); n == cap(r.all) && r.head > n/2 {
			r.compact()
		}
		r.all = append(r.all, e)
	})
}

func (r *run[T]) compact() { r.all, r.head = slices.Delete(r.all, 0, r.head), 0 }
func (r *run[T]) shrink()  { *r = run[T]{all: append([]entry[T](nil), r.rest()...)} }

func (r *run[T]) drop(isStale func(entry[T]) bool) {
	r.compact()
	r.all = slices.DeleteFunc(r.all, isStale)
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
	for i > 0 && e.before(h[(i-1)/4]) == 1 {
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
			left, right := c[1].before(c[0]), 2+c[3].before(c[2])
			least += left + (right-left)&-c[right&3].before(c[left&3])
		} else {
			for i := child + 1; i < len(h); i++ {
				least += (i - least) & -h[i].before(h[least])
			}
		}
		h[hole], hole = h[least], least
	}
	return hole
}
