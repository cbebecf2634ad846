package geom

import "math"

// Impact describes where a moving shape meets another.
type Impact struct {
	// Time is the fraction of the move after which the shapes lie side by side.
	Time float64
	// Rank orders the impacts of one move. It is when the overlap starts to
	// count, so that a surface comes before the seams in it.
	Rank float64
	// Normal is the way that the surface of the shape at rest faces.
	Normal vec
	// Inside is set if the shapes overlapped from the start. Normal is then the way out.
	Inside bool
}

// graze is the margin of a moving point. It is negative so that a ray along a
// seam, or through a line, is never lost to rounding.
const graze = -1e-9

// Cast moves a by d and returns its first impact on b. A shape that only slides
// along b does not hit it. A point does.
func Cast(a *Shape, d vec, b *Shape) (Impact, bool) {
	margin := Slop
	if a.IsPoint() || b.IsPoint() {
		margin = graze
	}
	var s span
	switch {
	case isRounder(a, b):
		s = castCircle(a, d, b, margin)
	case b.kind == circle:
		s = castCircle(b, d.Neg(), a, margin)
		s.normal = s.normal.Neg()
	case a.kind == box && b.kind == box:
		s = castBoxes(a.Bounds, d, b.Bounds, margin)
	default:
		s = castPolygons(a.outline(new([4]corner)), d, b.outline(new([4]corner)), margin)
	}
	switch {
	case s.enter > min(s.exit, 1) || s.exit < 0:
		return Impact{}, false
	case s.enter < 0:
		c, inside := Overlap(a, b)
		if !inside && c.Normal.Dot(d) > 0 {
			return Impact{}, false // it starts on the surface, and leaves
		}
		if !inside && !math.IsInf(s.enter, -1) && -s.enter*d.Len() < Slop {
			c.Normal = s.normal
		}
		return Impact{Normal: c.Normal, Inside: inside}, true
	}
	hit := Impact{Rank: s.enter, Normal: s.normal}
	if closing := -s.normal.Dot(d); closing > 0 {
		hit.Time = min(max(s.enter-margin/closing, 0), 1)
	} else {
		hit.Time = s.enter
	}
	if s.enter-s.second < 1e-12 {
		hit.Rank += 2e-12 // corner meets corner: a neighbor's face, hit just as soon, comes first
	}
	return hit, true
}

// A span is the stretch of a move during which two shapes overlap.
type span struct {
	enter, exit float64
	second      float64 // when the last side but one was crossed
	normal      vec     // of the last side that was crossed
}

func newSpan() span { return span{enter: math.Inf(-1), exit: math.Inf(1), second: math.Inf(-1)} }

func missed() span { return span{enter: math.Inf(1), exit: math.Inf(1), second: math.Inf(-1)} }

// clip keeps the times t at which gap + rate·t is not positive.
func (s *span) clip(gap, rate float64, normal vec) {
	switch {
	case rate > 0:
		s.exit = min(s.exit, -gap/rate)
	case rate < 0:
		t := -gap / rate
		if t > s.enter {
			s.enter, s.second, s.normal = t, s.enter, normal
		} else if normal != s.normal {
			s.second = max(s.second, t)
		}
	case gap > 0:
		s.enter = math.Inf(1)
	}
}

func castBoxes(a Rect, d vec, b Rect, margin float64) span {
	s := newSpan()
	s.clip(b.Min.Y-a.Max.Y+margin, -d.Y, vec{Y: -1})
	s.clip(a.Min.Y-b.Max.Y+margin, d.Y, vec{Y: 1})
	s.clip(b.Min.X-a.Max.X+margin, -d.X, vec{X: -1})
	s.clip(a.Min.X-b.Max.X+margin, d.X, vec{X: 1})
	return s
}

func castPolygons(as []corner, d vec, bs []corner, margin float64) span {
	s := newSpan()
	for _, c := range bs {
		s.clip(lowest(as, c.at, c.normal)+margin, d.Dot(c.normal), c.normal)
	}
	for _, c := range as {
		s.clip(lowest(bs, c.at, c.normal)+margin, -d.Dot(c.normal), c.normal.Neg())
	}
	return s
}

func castCircle(a *Shape, d vec, b *Shape, margin float64) span {
	p, radius := a.center, a.radius-margin
	if _, _, dist := b.Closest(p); dist < radius {
		return newSpan()
	}
	first := missed()
	if b.kind == circle {
		first.hitRound(p, d, b.center, radius+b.radius)
		return first
	}
	corners := b.outline(new([4]corner))
	if a.IsPoint() {
		s := newSpan()
		for _, c := range corners {
			s.clip(p.Sub(c.at).Dot(c.normal)-radius, d.Dot(c.normal), c.normal)
		}
		return s
	}
	for i, c := range corners {
		first.hitRound(p, d, c.at, radius)
		height, closing := p.Sub(c.at).Dot(c.normal), -d.Dot(c.normal)
		if closing <= 0 || height < 0 {
			continue
		}
		t := (height - radius) / closing
		edge := corners[(i+1)%len(corners)].at.Sub(c.at)
		if along := p.Sub(c.at).Add(d.Scale(t)).Dot(edge); t >= 0 && t <= first.enter && along > 0 && along < edge.LenSq() {
			first.enter, first.normal = t, c.normal
		}
	}
	return first
}

// hitRound takes the time at which p, moving by d from outside, enters a circle, if that is sooner.
func (s *span) hitRound(p, d, center vec, radius float64) {
	way, length := direction(vec{}, d)
	ahead, aside := center.Sub(p).Dot(way), center.Sub(p).Cross(way)
	if length == 0 || ahead <= 0 || math.Abs(aside) > radius {
		return
	}
	back := math.Sqrt((radius - aside) * (radius + aside))
	if t := max(ahead-back, 0) / length; t < s.enter {
		s.enter, s.normal = t, way.Perp().Scale(aside).Sub(way.Scale(back)).Normalize()
	}
}
