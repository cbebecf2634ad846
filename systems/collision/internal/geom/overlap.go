package geom

import "math"

// Contact describes the overlap of two shapes.
type Contact struct {
	Point  vec     // where they meet
	Normal vec     // the shortest way out for the first shape
	Depth  float64 // how far that is
}

// Overlap reports whether a and b overlap by more than [Slop], and how.
func Overlap(a, b *Shape) (Contact, bool) {
	var point, normal vec
	var depth float64
	switch {
	case isRounder(a, b):
		point, normal, depth = b.Closest(a.center)
		depth = a.radius - depth
	case b.kind == circle:
		point, normal, depth = a.Closest(b.center)
		normal, depth = normal.Neg(), b.radius-depth
	default:
		c := overlapCorners(a, b)
		return c, c.Depth > Slop
	}
	return Contact{point, normal, depth}, depth > Slop
}

// isRounder reports whether a is the only circle of the two, or the smaller.
func isRounder(a, b *Shape) bool {
	return a.kind == circle && (b.kind != circle || a.radius <= b.radius)
}

func overlapBoxes(a, b Rect) Contact {
	c := Contact{Normal: vec{Y: -1}, Depth: a.Max.Y - b.Min.Y}
	c.prefer(vec{Y: 1}, b.Max.Y-a.Min.Y)
	c.prefer(vec{X: -1}, a.Max.X-b.Min.X)
	c.prefer(vec{X: 1}, b.Max.X-a.Min.X)
	c.Point = middle(a, b)
	return c
}

// middle returns the center of what two boxes share.
func middle(a, b Rect) vec { return a.Min.Max(b.Min).Lerp(a.Max.Min(b.Max), 0.5) }

// prefer takes another way out if it is shorter.
func (c *Contact) prefer(normal vec, depth float64) {
	if depth < c.Depth {
		c.Normal, c.Depth = normal, depth
	}
}

func overlapCorners(a, b *Shape) Contact {
	if a.kind == box && b.kind == box {
		return overlapBoxes(a.Bounds, b.Bounds)
	}
	as, bs := a.outline(new([4]corner)), b.outline(new([4]corner))
	c := Contact{Depth: math.Inf(1)}
	for i := 0; i < len(bs) && c.Depth > Slop; i++ {
		c.prefer(bs[i].normal, -lowest(as, bs[i].at, bs[i].normal))
	}
	for i := 0; i < len(as) && c.Depth > Slop; i++ {
		c.prefer(as[i].normal.Neg(), -lowest(bs, as[i].at, as[i].normal))
	}
	if c.Depth > Slop {
		c.Point = Meeting(a, b, c.Normal)
	}
	return c
}

// Meeting returns the middle of where a rests on b, whose surface faces normal.
func Meeting(a, b *Shape, normal vec) vec {
	switch {
	case isRounder(a, b):
		return a.center.Sub(normal.Scale(a.radius))
	case b.kind == circle:
		return b.center.Add(normal.Scale(b.radius))
	case a.kind == box && b.kind == box:
		return middle(a.Bounds, b.Bounds)
	}
	along := normal.Perp()
	aLow, aFrom, aTo := face(a.outline(new([4]corner)), normal, along)
	bLow, bFrom, bTo := face(b.outline(new([4]corner)), normal.Neg(), along)
	return normal.Scale((aLow - bLow) / 2).Add(along.Scale((max(aFrom, bFrom) + min(aTo, bTo)) / 2))
}

// face returns the least extent of a polygon on axis, and the stretch that the
// corner or edge which lies there covers on along.
func face(corners []corner, axis, along vec) (low, from, to float64) {
	low, from, to = lowest(corners, vec{}, axis), math.Inf(1), math.Inf(-1)
	for _, c := range corners {
		if c.at.Dot(axis) <= low+Slop+math.Abs(low)*1e-15 {
			from, to = min(from, c.at.Dot(along)), max(to, c.at.Dot(along))
		}
	}
	return low, from, to
}

// Closest returns the point of s nearest to p, the way from the surface
// outwards there, and p's distance from the surface, which is negative inside.
func (s *Shape) Closest(p vec) (point, normal vec, dist float64) {
	switch s.kind {
	case circle:
		normal, dist = direction(s.center, p)
		dist -= s.radius
		return p.Sub(normal.Scale(max(dist, 0))), normal, dist
	case box:
		if point = p.Clamp(s.Bounds.Min, s.Bounds.Max); point != p {
			normal, dist = direction(point, p)
			return point, normal, dist
		}
	}
	corners := s.outline(new([4]corner))
	dist = math.Inf(-1)
	for _, c := range corners {
		if d := p.Sub(c.at).Dot(c.normal); d > dist {
			normal, dist = c.normal, d
		}
	}
	if dist <= 0 {
		return p, normal, dist
	}
	dist = math.Inf(1)
	for i, c := range corners {
		if p.Sub(c.at).Dot(c.normal) <= 0 {
			continue
		}
		edge := corners[(i+1)%len(corners)].at.Sub(c.at)
		q, n, d := c.at, c.normal, p.Sub(c.at).Dot(c.normal)
		if along := p.Sub(c.at).Dot(edge); along >= 0 && along <= edge.LenSq() && !edge.IsZero() {
			q = p.Sub(n.Scale(d))
		} else {
			if along > 0 {
				q = q.Add(edge)
			}
			n, d = direction(q, p)
		}
		if d < dist {
			point, normal, dist = q, n, d
		}
	}
	return point, normal, dist
}

// direction returns the way and the distance from one point to another. The way
// is up if they are the same.
func direction(from, to vec) (vec, float64) {
	d := to.Sub(from)
	dist := d.Len()
	if dist == 0 {
		return vec{Y: -1}, 0
	}
	return vec{X: d.X / dist, Y: d.Y / dist}, dist
}
