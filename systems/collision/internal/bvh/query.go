package bvh

import "github.com/tendon/tendon/systems/collision/internal/geom"

// Within appends to dst, in no set order, the ids of the entries that meet
// bounds and have a layer in mask.
func (x *Index) Within(dst []int32, bounds geom.Rect, mask uint32) []int32 {
	x.prepare()
	area := boxOf(clamped(bounds))
	dst = appendWithin(dst, x.sets[loose].entries, &area, mask)
	for i := moving; i <= resting; i++ {
		if t := &x.sets[i]; len(t.nodes) > 0 {
			dst = t.within(dst, &t.nodes[0], &area, mask)
		}
	}
	return dst
}

func (t *tree) within(dst []int32, n *node, area *box, mask uint32) []int32 {
	if n.left == 0 {
		return appendWithin(dst, t.entries[n.from:n.to], area, mask)
	}
	for i := n.left; i <= n.left+1; i++ {
		if child := &t.nodes[i]; child.apart(area) >= 0 && child.layer&mask != 0 {
			dst = t.within(dst, child, area, mask)
		}
	}
	return dst
}

func appendWithin(dst []int32, entries []entry, area *box, mask uint32) []int32 {
	for i := range entries {
		if e := &entries[i]; e.apart(area) >= 0 && e.layer&mask != 0 {
			dst = append(dst, e.id)
		}
	}
	return dst
}

// Search looks for the entry that costs least, such as the nearest.
type Search struct {
	Mask uint32
	// Limit is the highest cost of interest.
	Limit float64
	// Bound returns a cost that nothing inside the box is below.
	Bound func(geom.Rect) float64
	// Visit gets each entry whose bound is within the limit, and returns the new limit.
	Visit func(id int32) float64
}

// Search runs s, trying the most promising places first.
func (x *Index) Search(s Search) {
	x.prepare()
	for i := resting; i >= moving; i-- {
		if t := &x.sets[i]; len(t.nodes) > 0 {
			s.descend(t, &t.nodes[0])
		}
	}
	s.scan(x.sets[loose].entries)
}

func (s *Search) descend(t *tree, n *node) {
	if n.layer&s.Mask == 0 {
		return
	}
	if n.left == 0 {
		s.scan(t.entries[n.from:n.to])
		return
	}
	near, far := &t.nodes[n.left], &t.nodes[n.left+1]
	low, high := s.Bound(near.rect()), s.Bound(far.rect())
	if high < low {
		near, far, low, high = far, near, high, low
	}
	if low <= s.Limit {
		s.descend(t, near)
	}
	if high <= s.Limit {
		s.descend(t, far)
	}
}

func (s *Search) scan(entries []entry) {
	for i := range entries {
		if e := &entries[i]; e.layer&s.Mask != 0 && s.Bound(e.rect()) <= s.Limit {
			s.Limit = s.Visit(e.id)
		}
	}
}
