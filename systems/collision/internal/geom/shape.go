// Package geom tests convex shapes against each other, at rest and in motion.
package geom

import (
	"math"

	"github.com/tendon/tendon/components"
)

type vec = components.Vec2

const (
	// Slop is the depth up to which shapes lie side by side and do not overlap.
	// It absorbs rounding, so that the seam between two tiles is no edge.
	Slop = 1e-6
	// Limit is the largest coordinate of a shape.
	Limit = 1e12
	// MaxPoints is the largest number of points in a polygon.
	MaxPoints = 256
)

// Rect is a box along the axes.
type Rect struct{ Min, Max vec }

// Around returns the box that reaches half from center in each direction.
func Around(center, half vec) Rect { return Rect{center.Sub(half), center.Add(half)} }

// Swept returns the box that r covers while it moves by d.
func (r Rect) Swept(d vec) Rect { return Rect{r.Min.Min(r.Min.Add(d)), r.Max.Max(r.Max.Add(d))} }

// InRange reports whether r lies within [Limit], which it does not with a NaN.
func (r Rect) InRange() bool {
	return r.Min.X >= -Limit && r.Min.Y >= -Limit && r.Max.X <= Limit && r.Max.Y <= Limit
}

// Holds reports whether inner lies within r.
func (r Rect) Holds(inner Rect) bool {
	return inner.Min.X >= r.Min.X && inner.Min.Y >= r.Min.Y && inner.Max.X <= r.Max.X && inner.Max.Y <= r.Max.Y
}

// Dist returns the distance from p to r, or 0 if p is inside.
func (r Rect) Dist(p vec) float64 { return p.Clamp(r.Min, r.Max).Dist(p) }

// Entry returns the fraction of its move by d at which r first meets target,
// or infinity if it does not.
func (r Rect) Entry(d vec, target Rect) float64 {
	s := castBoxes(r, d, target, 0)
	if s.enter > min(s.exit, 1) || s.exit < 0 {
		return math.Inf(1)
	}
	return max(s.enter, 0)
}

type kind uint8

const (
	circle kind = iota
	box         // along the axes: it is its Bounds
	polygon
)

// A corner is a polygon's point, with the outward normal of the edge that leaves it.
type corner struct{ at, normal vec }

// Shape is a circle or a convex polygon in world space.
type Shape struct {
	kind    kind
	center  vec
	radius  float64
	Bounds  Rect
	corners []corner
}

// Circle returns the shape's center and radius, which is zero unless it is a circle.
func (s *Shape) Circle() (center vec, radius float64) { return s.center, s.radius }

// IsPoint reports whether the shape has no extent.
func (s *Shape) IsPoint() bool { return s.kind == circle && s.radius <= Slop }

// AppendPoints appends the corners of a box or a polygon to dst.
func (s *Shape) AppendPoints(dst []vec) []vec {
	if s.kind != circle {
		for _, c := range s.outline(new([4]corner)) {
			dst = append(dst, c.at)
		}
	}
	return dst
}

// SetMoved makes s a copy of from, moved by d. The two may be the same.
func (s *Shape) SetMoved(from *Shape, d vec) {
	s.Bounds = Rect{from.Bounds.Min.Add(d), from.Bounds.Max.Add(d)}
	s.kind, s.center, s.radius = from.kind, from.center.Add(d), from.radius
	s.corners = append(s.corners[:0], from.corners...)
	for i := range s.corners {
		s.corners[i].at = s.corners[i].at.Add(d)
	}
}

// outline returns the corners of a box or a polygon. A box's are written to buf.
func (s *Shape) outline(buf *[4]corner) []corner {
	if s.kind == polygon {
		return s.corners
	}
	*buf = cornersOf(s.Bounds)
	return buf[:]
}

func cornersOf(r Rect) [4]corner {
	return [4]corner{
		{r.Min, vec{Y: -1}},
		{vec{X: r.Max.X, Y: r.Min.Y}, vec{X: 1}},
		{r.Max, vec{Y: 1}},
		{vec{X: r.Min.X, Y: r.Max.Y}, vec{X: -1}},
	}
}

// lowest returns the least extent of a polygon along axis, measured from origin.
func lowest(corners []corner, origin, axis vec) float64 {
	low := math.Inf(1)
	for i := range corners {
		low = min(low, corners[i].at.Sub(origin).Dot(axis))
	}
	return low
}
