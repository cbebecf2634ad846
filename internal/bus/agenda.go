package bus

import (
	"math/bits"
	"slices"
	"time"
)

// agenda orders entries by due time, then by id. Entries that arrive in order,
// as those of one duration do, go through a line and never touch the heap.
type agenda[T any] struct {
	line []entry[T]
	head int
	// heap has four children per node, which halves its depth.
	heap []entry[T]
	// stale counts the entries that were cancelled but are still held.
	stale int
}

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

func (a *agenda[T]) add(e entry[T]) {
	if n := len(a.line); n == a.head || a.line[n-1].before(&e) == 1 {
		if a.head > n/2 {
			left := copy(a.line, a.line[a.head:])
			clear(a.line[left:])
			a.line, a.head = a.line[:left], 0
		}
		a.line = append(a.line, e)
		return
	}
	a.heap = append(a.heap, e)
	a.rise(len(a.heap)-1, e)
}

// rise puts e at position i of the heap, or as far above it as it belongs.
func (a *agenda[T]) rise(i int, e entry[T]) {
	h := a.heap
	for i > 0 && e.before(&h[(i-1)/4]) == 1 {
		h[i], i = h[(i-1)/4], (i-1)/4
	}
	h[i] = e
}

// first returns the first entry if it is due and its id is at most last.
func (a *agenda[T]) first(now time.Duration, last uint64) (e *entry[T]) {
	if a.head < len(a.line) {
		e = &a.line[a.head]
	}
	if len(a.heap) > 0 && (e == nil || a.heap[0].before(e) == 1) {
		e = &a.heap[0]
	}
	if e == nil || e.due > now || e.id > last {
		return nil
	}
	return e
}

// take removes the entry that first returned.
func (a *agenda[T]) take(first *entry[T]) entry[T] {
	taken := *first
	if len(a.heap) == 0 || first != &a.heap[0] {
		*first = entry[T]{}
		a.head++
		return taken
	}
	n := len(a.heap) - 1
	last := a.heap[n]
	a.heap[n] = entry[T]{}
	if a.heap = a.heap[:n]; n > 0 {
		a.rise(a.sinkHole(), last)
	}
	return taken
}

// sinkHole fills the heap's top from below, and returns the leaf left empty.
func (a *agenda[T]) sinkHole() (hole int) {
	h := a.heap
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

// cancelled notes that an entry has gone stale, and drops all such once they
// are the greater part.
func (a *agenda[T]) cancelled(isStale func(entry[T]) bool) {
	if a.stale++; a.stale < 64 || a.stale <= (len(a.line)-a.head+len(a.heap))/2 {
		return
	}
	a.line = slices.DeleteFunc(slices.Delete(a.line, 0, a.head), isStale)
	a.heap = slices.DeleteFunc(a.heap, isStale)
	for i, e := range a.heap {
		a.rise(i, e)
	}
	a.head, a.stale = 0, 0
}
