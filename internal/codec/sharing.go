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
	// recent spares most look-ups. Values of different sizes lie in different
	// pages, so a column alternates between several.
	recent [64]struct {
		at   uintptr
		page *claimPage
	}
	// full stands for every page that one range covers.
	full *claimPage
}

const claimPageSize = 8192

type claimPage [claimPageSize / 64]uint64

// claim adds a range, and reports whether it was free.
func (c *claims) claim(from, to uintptr) bool {
	for from < to {
		at := from / claimPageSize
		if from%claimPageSize == 0 && to-from >= claimPageSize && c.pages[at] == nil {
			c.pages[at], from = c.fullPage(), from+claimPageSize
			continue
		}
		recent := &c.recent[at%uintptr(len(c.recent))]
		if recent.at != at || recent.page == nil {
			if recent.at, recent.page = at, c.pages[at]; recent.page == nil {
				recent.page = new(claimPage)
				c.pages[at] = recent.page
			}
		}
		n := min(to-from, 64-from%64)
		word, mask := &recent.page[from%claimPageSize/64], ^uint64(0)>>(64-n)<<(from%64)
		if *word&mask != 0 {
			return false
		}
		*word |= mask
		from += n
	}
	return true
}

func (c *claims) fullPage() *claimPage {
	if c.full == nil {
		c.full = new(claimPage)
		for i := range c.full {
			c.full[i] = ^uint64(0)
		}
	}
	return c.full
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
