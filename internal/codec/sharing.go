package codec

import (
	"errors"
	"fmt"
	"unsafe"
)

// claims is the set of bytes that saved values have been found in. A byte that
// is claimed twice is shared, and would come back as two copies.
//
// Addresses are only compared. Saved values live on the heap, where they do not
// move, and stay reachable while they are encoded.
type claims struct {
	pages map[uintptr]*claimPage
	last  *claimPage
	at    uintptr // the number of the last page
}

const claimPageSize = 8192

type claimPage [claimPageSize / 64]uint64

// claim adds a range, and reports whether it was free.
func (c *claims) claim(from, to uintptr) bool {
	for from < to {
		if at := from / claimPageSize; at != c.at || c.last == nil {
			if c.at, c.last = at, c.pages[at]; c.last == nil {
				c.last = new(claimPage)
				c.pages[at] = c.last
			}
		}
		n := min(to-from, 64-from%64)
		word, mask := &c.last[from%claimPageSize/64], ^uint64(0)>>(64-n)<<(from%64)
		if *word&mask != 0 {
			return false
		}
		*word |= mask
		from += n
	}
	return true
}

// sharedError is a range of memory that was claimed twice.
type sharedError struct {
	from, to uintptr
	first    string // the path of the first claim
}

func (e *sharedError) Error() string {
	return fmt.Sprintf("it shares memory with %s, and would come back as a separate copy; "+
		"tag the field `save:\"copy\"` if a copy will do, or `save:\"-\"` to rebuild it in Load, or keep the data in one place and refer to its ecs.Entity", e.first)
}

var errWatched = errors.New("first claim found")

// Claim records that the size bytes at p belong to a component or resource, so
// that a pointer into them is refused.
func (e *Encoder) Claim(p unsafe.Pointer, size uintptr) error {
	from, to := uintptr(p), uintptr(p)+size
	switch {
	case e.copying > 0 || size == 0:
		return nil
	case e.watch != nil && from < e.watch.to && e.watch.from < to:
		return errWatched
	case !e.claims.claim(from, to):
		return &sharedError{from: from, to: to, first: "another value"}
	}
	return nil
}

// Encode calls fn with an Encoder. If that fails because two values share
// memory, it calls fn again to find the first of them for the message.
func Encode(fn func(*Encoder) error) error {
	run := func(watch *sharedError) error {
		return fn(&Encoder{watch: watch, claims: claims{pages: map[uintptr]*claimPage{}}})
	}
	err := run(nil)
	if shared, ok := errors.AsType[*sharedError](err); ok {
		if first, ok := errors.AsType[*pathError](run(shared)); ok && errors.Is(first, errWatched) {
			shared.first = first.path()
		}
	}
	return err
}
