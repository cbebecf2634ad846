package bus

import (
	"math/bits"
	"slices"
	"time"

	"github.com/tendon/tendon/internal/core"
)

// agenda hands out entries by due time, then by id. Those that arrive in order,
// as those of one duration do, just wait in a line. The others wait unsorted in
// a radix heap, and are sorted in a batch when they fall due.
type agenda[T any] struct {
	line, batch run[T]
	// late has what was due on arrival and fits in neither run.
	late heap[T]
	now  time.Duration
	// far[i] holds the later entries whose due time first differs from now in
	// bit i, in order of arrival. used marks the buckets with entries.
	far    *[64]bucket[T]
	used   uint64
	spare  *chunk[T]
	sorter sorter[T]
	// held counts the entries, and stale those of them that were cancelled.
	held, stale int
	// peak is the most entries held since the last sweep, and high before it.
	peak, high int
}

// A bucket is a list of chunks, so that all buckets draw on the same memory.
type bucket[T any] struct{ first, last *chunk[T] }

type chunk[T any] struct {
	next    *chunk[T]
	n       int
	entries [63]entry[T]
}

func (a *agenda[T]) add(e entry[T]) {
	a.held++
	switch a.peak = max(a.peak, a.held); {
	case a.line.precedes(e):
		a.line.push(e)
	case a.held <= few:
		a.line.push(e)
		insertLast(a.line.rest())
	case e.due > a.now:
		a.postpone(e)
	case a.batch.precedes(e):
		a.batch.push(e)
	default:
		a.late.push(e)
	}
}

func (a *agenda[T]) postpone(e entry[T]) {
	core.Inline(func() {
		i := (bits.Len64(uint64(e.due^a.now)) - 1) & 63
		if a.used>>i&1 == 0 || a.far[i].last.n == len(chunk[T]{}.entries) {
			a.extend(i)
		}
		c := a.far[i].last
		c.entries[c.n] = e
		c.n++
	})
}

// extend gives bucket i an empty last chunk.
func (a *agenda[T]) extend(i int) {
	if a.far == nil {
		a.far = new([64]bucket[T])
	}
	if a.spare == nil {
		a.spare = new(chunk[T])
	}
	b, c := &a.far[i], a.spare
	if a.spare, c.next = c.next, nil; b.last == nil {
		b.first = c
	} else {
		b.last.next = c
	}
	b.last, a.used = c, a.used|1<<i
}

// refile empties the marked buckets, and puts each entry where it now belongs or,
// if it is due, at the end of the batch. isStale may be nil.
func (a *agenda[T]) refile(marked uint64, isStale func(entry[T]) bool) {
	for ; marked != 0; marked &= marked - 1 {
		i := bits.TrailingZeros64(marked)
		c := a.far[i].first
		a.far[i], a.used = bucket[T]{}, a.used&^(1<<i)
		for c != nil {
			for _, e := range c.entries[:c.n] {
				switch {
				case isStale != nil && isStale(e):
				case e.due > a.now:
					a.postpone(e)
				default:
					a.batch.all = append(a.batch.all, e)
				}
			}
			clear(c.entries[:c.n])
			c.n, c.next, a.spare, c = 0, a.spare, c, c.next
		}
	}
}

// advance moves the agenda's time on.
func (a *agenda[T]) advance(now time.Duration) {
	core.Inline(func() {
		passed := a.used & (1<<bits.Len64(uint64(now^a.now)) - 1)
		if a.now = now; passed != 0 {
			a.batch.compact()
			a.refile(passed, nil)
			a.sorter.sort(a.batch.all)
		}
	})
}

// anyDue reports whether an entry is due.
func (a *agenda[T]) anyDue() bool {
	return a.line.head < len(a.line.all) && a.line.all[a.line.head].due <= a.now || a.batch.head < len(a.batch.all) || len(a.late) > 0
}

// take removes the first entry, if it is due and its id is at most last.
func (a *agenda[T]) take(last uint64) (e entry[T], ok bool) {
	core.Inline(func() {
		var first *entry[T]
		from := &a.line
		if from.head < len(from.all) {
			first = &from.all[from.head]
		}
		if r := &a.batch; r.head < len(r.all) && (first == nil || r.all[r.head].before(*first) == 1) {
			first, from = &r.all[r.head], r
		}
		if len(a.late) > 0 && (first == nil || a.late[0].before(*first) == 1) {
			first, from = &a.late[0], nil
		}
		if first == nil || first.due > a.now || first.id > last {
			return
		}
		if e, ok, a.held = *first, true, a.held-1; from == nil {
			a.late.dropFirst()
		} else {
			*first = entry[T]{}
			from.head++
		}
	})
	return e, ok
}

// sweep lets go of the memory that a burst has left behind.
func (a *agenda[T]) sweep() {
	if a.high = max(a.high, a.peak); a.high > core.KeptEntries && a.peak < a.high/8 {
		a.line.shrink()
		a.batch.shrink()
		a.late, a.spare, a.sorter, a.high = append(heap[T](nil), a.late...), nil, sorter[T]{}, 0
	}
	a.peak = a.held
}

// cancelled notes that an entry has gone stale, and drops all such once they
// are the greater part.
func (a *agenda[T]) cancelled(isStale func(entry[T]) bool) {
	if a.stale++; a.stale <= a.held/2 || a.stale < 64 && a.stale < a.held {
		return
	}
	dropped := func(e entry[T]) bool {
		stale := isStale(e)
		if stale {
			a.held--
		}
		return stale
	}
	a.line.drop(dropped)
	a.batch.drop(dropped)
	a.late, a.stale = slices.DeleteFunc(a.late, dropped), 0
	for i, e := range a.late {
		a.late.rise(i, e)
	}
	a.refile(a.used, dropped)
}
