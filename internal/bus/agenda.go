package bus

import (
	"math"
	"math/bits"
	"slices"
	"time"

	"github.com/tendon/tendon/internal/core"
)

// smallHeap is about the size at which the agenda keeps its heap.
const smallHeap = 32

// agenda orders entries by due time, then by id. Those that arrive in order, as
// those of one duration do, just wait in a line. The others go through a heap,
// which stays small: the overflow waits unsorted until its time is near.
type agenda[T any] struct {
	line []entry[T]
	head int
	heap heap[T]
	// far[i] holds entries after base whose due time first differs from it in
	// bit i. used marks the buckets with entries, and farCount counts those.
	far      *[64][]entry[T]
	base     time.Duration
	used     uint64
	farCount int
	// peak is the most entries held since the last sweep, and high before it.
	peak, high int
	// stale counts the entries that were cancelled but are still held.
	stale int
	// near is told of overflow that is about to fall due.
	near func([]entry[T])
}

func (a *agenda[T]) add(e entry[T]) {
	switch n := len(a.line); {
	case n == a.head || a.line[n-1].before(&e) == 1:
		if a.head > n/2 {
			left := copy(a.line, a.line[a.head:])
			clear(a.line[left:])
			a.line, a.head = a.line[:left], 0
		}
		a.line = append(a.line, e)
	case len(a.heap) < smallHeap:
		a.heap.push(e)
	default:
		a.overflow(e)
	}
	a.peak = max(a.peak, a.len())
}

func (a *agenda[T]) overflow(e entry[T]) {
	if e.due <= a.base {
		a.heap.push(e)
		return
	}
	if a.far == nil {
		a.far = new([64][]entry[T])
	}
	i := (bits.Len64(uint64(e.due^a.base)) - 1) & 63
	a.far[i] = append(a.far[i], e)
	a.used |= 1 << i
	a.farCount++
}

// bringNear moves the buckets that may hold an entry due by limit to the heap,
// splitting the large ones first.
func (a *agenda[T]) bringNear(limit time.Duration) {
	for a.used != 0 {
		i := bits.TrailingZeros64(a.used)
		earliest := (a.base>>i | 1) << i
		if earliest > limit || len(a.heap) > 0 && earliest > a.heap[0].due {
			return
		}
		bucket := a.far[i]
		a.used &^= 1 << i
		a.farCount -= len(bucket)
		if a.base = earliest; len(bucket) <= smallHeap {
			if a.base |= 1<<i - 1; a.near != nil {
				a.near(bucket)
			}
		}
		for _, e := range bucket {
			a.overflow(e)
		}
		clear(bucket)
		a.far[i] = bucket[:0]
	}
}

// first returns the first entry if it is due and its id is at most last.
func (a *agenda[T]) first(now time.Duration, last uint64) (e *entry[T]) {
	if a.used != 0 {
		a.bringNear(now)
	}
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
	if len(a.heap) > 0 && first == &a.heap[0] {
		a.heap.dropFirst()
	} else {
		*first = entry[T]{}
		a.head++
	}
	return taken
}

func (a *agenda[T]) len() int { return len(a.line) - a.head + len(a.heap) + a.farCount }

// sweep lets go of the memory that a burst has left behind.
func (a *agenda[T]) sweep() {
	if a.high = max(a.high, a.peak); a.high > core.KeptEntries && a.peak < a.high/8 {
		old := *a
		*a = agenda[T]{stale: old.stale, near: old.near}
		for e := old.first(math.MaxInt64, math.MaxUint64); e != nil; e = old.first(math.MaxInt64, math.MaxUint64) {
			a.add(old.take(e))
		}
	}
	a.peak = a.len()
}

// cancelled notes that an entry has gone stale, and drops all such once they
// are the greater part.
func (a *agenda[T]) cancelled(isStale func(entry[T]) bool) {
	if a.stale++; a.stale <= a.len()/2 || a.stale < 64 && a.stale < a.len() {
		return
	}
	a.line = slices.DeleteFunc(slices.Delete(a.line, 0, a.head), isStale)
	a.heap = slices.DeleteFunc(a.heap, isStale)
	for i, e := range a.heap {
		a.heap.rise(i, e)
	}
	a.head, a.stale, a.farCount = 0, 0, 0
	for used := a.used; used != 0; used &= used - 1 {
		i := bits.TrailingZeros64(used)
		if a.far[i] = slices.DeleteFunc(a.far[i], isStale); len(a.far[i]) == 0 {
			a.used &^= 1 << i
		}
		a.farCount += len(a.far[i])
	}
}
