package core

import (
	"cmp"
	"math/bits"
	"slices"
)

// idleBytes is how much memory a store's empty late columns may keep between
// sweeps, so that a component that comes and goes finds its page waiting.
const idleBytes = 512 << 10

// attach gives the store data for a page.
func (s *Store) attach(p *page, data Address) *column {
	if s.column(p.index) == nil {
		s.cover(p.index)
	}
	s.attached++
	s.mostAttached = max(s.mostAttached, s.attached)
	c := s.column(p.index)
	*c = column{data: data, entities: p.entities}
	return c
}

// attachLate gives the store a column on a page whose kind lacks the type.
func (s *Store) attachLate(p *page) *column {
	c := s.attach(p, s.newSlab(0))
	s.late.set(p.index - s.first)
	if p.late == nil {
		p.late = p.lateRoom[:0]
	}
	p.late = append(p.late, s)
	return c
}

func byID(a, b *Store) int { return cmp.Compare(a.id, b.id) }

// detach takes an empty column away.
func (s *Store) detach(p *page) {
	i := p.index - s.first
	if s.late.has(i) {
		s.freeSlab(s.columns[i].data, 0)
		s.late.unset(i)
	}
	s.fresh.unset(i)
	s.columns[i] = column{}
	if s.attached--; s.attached < s.mostAttached/4 && len(s.columns) > 64 {
		s.wantTidy()
	}
}

// cover widens the range of columns to hold a page, with room to go on.
func (s *Store) cover(page uint32) {
	first, end := s.first, s.first+uint32(len(s.columns))
	room := uint32(len(s.columns) / 8)
	switch {
	case len(s.columns) == 0:
		first, end = page, page+1
	case page < first:
		first = page - min(page, room)
	default:
		end = page + 1 + room
	}
	s.setRange(first, end)
}

// setRange makes the columns span the pages from first up to end, which must
// include all that are attached.
func (s *Store) setRange(first, end uint32) {
	first &^= 63
	words := (end - first + 63) / 64
	s.columns = shifted(s.columns, s.first, first, end-first)
	s.occupied = shifted(s.occupied, s.first/64, first/64, words)
	s.fresh = shifted(s.fresh, s.first/64, first/64, words)
	s.late = shifted(s.late, s.first/64, first/64, words)
	s.first = first
}

// shifted returns n elements starting at position to, of a sequence whose
// elements from position from on are old and whose others are zero.
func shifted[S ~[]T, T any](old S, from, to, n uint32) S {
	s := make(S, n)
	if from >= to {
		copy(s[min(from-to, n):], old)
	} else {
		copy(s, old[min(int(to-from), len(old)):])
	}
	return s
}

func (s *Store) wantTidy() {
	if !s.listTidy {
		s.listTidy = true
		s.w.untidy = append(s.w.untidy, s)
		s.w.chores = true
	}
}

// tidy gives back memory that the store no longer uses. It runs only when no
// user code is on the stack, so a stale pointer cannot reach another's value.
func (s *Store) tidy(allowance uintptr) {
	if s.drained > 0 && uintptr(s.idleColumns())*max(s.stride, 1)*pageSize > allowance {
		s.dropIdleColumns()
	}
	s.drained = min(s.drained, 1)
	if s.attached < s.mostAttached/4 {
		s.fitRange()
	}
}

// freeBoxes gives back the large values that were removed and not replaced.
func (s *Store) freeBoxes() {
	for _, slot := range s.vacated {
		c := s.column(slot >> pageBits)
		used := (c.bits & s.w.pages[slot>>pageBits].alive) >> (slot % pageSize) & 1
		if box := (*Address)(s.cell(c.data, int(slot%pageSize))); used == 0 && *box != nil {
			s.spareBoxes.Put(*box)
			*box = nil
		}
	}
	if s.vacated = s.vacated[:0]; cap(s.vacated) > KeptEntries {
		s.vacated = nil
	}
}

func (s *Store) idleColumns() (n int) {
	for i, late := range s.late {
		n += bits.OnesCount64(late &^ s.occupied[i])
	}
	return n
}

func (s *Store) dropIdleColumns() {
	for i, late := range s.late {
		for idle := late &^ s.occupied[i]; idle != 0; idle &= idle - 1 {
			p := s.w.pages[int(s.first)+i*64+bits.TrailingZeros64(idle)]
			s.detach(p)
			at := slices.Index(p.late, s)
			p.late = slices.Delete(p.late, at, at+1)
		}
	}
	s.drained = 0
}

// fitRange narrows the range of columns if that saves a good deal.
func (s *Store) fitRange() {
	s.mostAttached = s.attached
	lo, hi := 0, len(s.columns)
	for hi > 0 && s.columns[hi-1].entities == nil {
		hi--
	}
	for lo < hi && s.columns[lo].entities == nil {
		lo++
	}
	if len(s.columns) > 1024+2*(hi-lo) {
		s.setRange(s.first+uint32(lo), s.first+uint32(hi))
	}
}
