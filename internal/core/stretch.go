package core

import (
	"math/bits"
	"unsafe"
)

// Invariant for this file: a Stretch holds addresses as integers, so that a kept
// list of them keeps no memory alive. They are used only while the world's
// structure is as it was when they were taken, but for new entities and changes
// to those visited. The stores then still hold that memory, which never moves.
// A loop that is parked pins the one address that it may still read.

// Stretch is some slots that a loop visits, and where their data lies. They are
// those in Mask or, if that is zero, one or more whole pages.
type Stretch struct {
	Mask    uint64
	page    uint32
	span    int32
	handles uintptr
	data    [MaxTerms]uintptr
}

// Handles returns the stretch's entities.
func (m *Stretch) Handles() Values[Entity] {
	return Values[Entity]{*(*Address)(unsafe.Pointer(&m.handles))}
}

// Term returns the stretch's components for a term of type T.
func Term[T any](m *Stretch, term int) Values[T] {
	return Values[T]{*(*Address)(unsafe.Pointer(&m.data[term]))}
}

// Span returns the number of slots on the stretch's pages.
func (m *Stretch) Span() int { return int(m.span) }

// slots returns the slots that the stretch has on each of its pages.
func (m *Stretch) slots() uint64 {
	if m.Mask == 0 {
		return fullPage
	}
	return m.Mask
}

// setSlots is the reverse of slots.
func (m *Stretch) setSlots(slots uint64) {
	if m.Mask = slots; slots == fullPage {
		m.Mask = 0
	}
}

// point has m begin at a page, and returns the slots there that match q but for
// its conditions. If there are none, m is left unfinished.
func (m *Stretch) point(q *Query, p *page) (mask uint64) {
	Inline(func() {
		held, index := p.born, p.index
		mask = p.active
		if q.disabledToo {
			mask = p.alive
		}
		m.page, m.span, m.handles = index, pageSize, uintptr(Address(p.entities))
		for t, s := range q.all {
			at := uint(index - s.first)
			if at >= uint(len(s.columns)) {
				mask = 0
				return
			}
			c := &s.columns[at]
			if mask &= c.bits; t < q.terms {
				m.data[t], held = uintptr(c.data), held|c.fresh
			}
		}
		if q.startedOnly {
			mask &^= held
		}
	})
	return mask
}

// Same reports whether a stretch of two terms of type T is known to be equal
// byte for byte, which is much quicker to find than value by value.
func Same[T any](m *Stretch) bool {
	size := unsafe.Sizeof(*(*T)(nil))
	if size > largestInline || m.Mask != 0 && bits.OnesCount64(m.Mask) < 16 {
		return false
	}
	n := uintptr(m.span) * size
	return unsafe.String((*byte)(Term[T](m, 0).data), n) == unsafe.String((*byte)(Term[T](m, 1).data), n)
}
