package bus

import (
	"math/bits"
	"slices"

	"github.com/tendon/tendon/internal/core"
)

// few is how many entries are quickest to sort by insertion.
const few = 24

// insertLast moves the last entry of an otherwise sorted list to its place.
func insertLast[T any](list []entry[T]) {
	core.Inline(func() {
		i := len(list) - 1
		e := list[i]
		for ; i > 0 && e.before(list[i-1]) == 1; i-- {
			list[i] = list[i-1]
		}
		list[i] = e
	})
}

// sorter sorts in about linear time. It deals a long list into piles by due time
// or, if that is the same for all, by id, and sorts the piles.
type sorter[T any] struct {
	hand []entry[T]
	// ends has the ends of the piles of every deal that is being sorted.
	ends []uint32
}

func (s *sorter[T]) sort(list []entry[T]) {
	if len(list) > few {
		sorted := 1
		for sorted < len(list) && list[sorted].before(list[sorted-1]) == 0 {
			sorted++
		}
		if sorted == len(list) {
			return
		}
		outer, start := len(s.ends), uint32(0)
		for _, end := range s.deal(list) {
			if end-start > few {
				s.sort(list[start:end])
			}
			start = end
		}
		s.ends = s.ends[:outer]
	}
	for i := range list {
		insertLast(list[:i+1])
	}
}

// deal rearranges an unsorted list into piles, and returns where each ends.
func (s *sorter[T]) deal(list []entry[T]) []uint32 {
	byID := !slices.ContainsFunc(list, func(e entry[T]) bool { return e.due != list[0].due })
	key := func(e entry[T]) uint64 {
		if byID {
			return e.id
		}
		return uint64(e.due)
	}
	low, high := key(list[0]), key(list[0])
	for _, e := range list {
		low, high = min(low, key(e)), max(high, key(e))
	}
	shift := bits.Len64((high-low)/uint64(2*len(list))) & 63
	outer, piles := len(s.ends), int((high-low)>>shift)+1
	s.ends = slices.Grow(s.ends, piles)[:outer+piles]
	ends := s.ends[outer:]
	clear(ends)
	for _, e := range list {
		ends[(key(e)-low)>>shift]++
	}
	start := uint32(0)
	for i, n := range ends {
		ends[i], start = start, start+n
	}
	s.hand = append(s.hand[:0], list...)
	for _, e := range s.hand {
		next := &ends[(key(e)-low)>>shift]
		list[*next] = e
		*next++
	}
	clear(s.hand)
	return ends
}
