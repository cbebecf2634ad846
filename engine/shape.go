package engine

import (
	"cmp"
	"math"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/engine/internal/batch"
)

// Shape draws s with its origin at the given point.
func (c *Canvas) Shape(at components.Vec2, s components.Shape) {
	if s.Hidden {
		return
	}
	m := c.toPixels(at)
	line := len(s.Points) == 2 || len(s.Points) > 2 && s.Open
	width := max(s.Stroke, 0)
	if line {
		width = cmp.Or(width, 1)
	}
	width *= magnification(m)
	margin := 2*width + 1 // as far as a sharp corner reaches

	c.points = c.points[:0]
	switch {
	case len(s.Points) > 0:
		c.tracePoints(m, s.Points, !line, margin)
	case width == 0 && s.Radius <= 0 && m.B == 0 && m.C == 0:
		// Without soft edges, rectangles that touch leave no seam.
		var q batch.Quad
		size := components.Transform{A: s.Size.X, D: s.Size.Y}
		if c.place(&q, &m, &size, &components.Sprite{Origin: s.Origin, Tint: s.Color, Blend: s.Blend}, c.art.frame(0, 0)) {
			c.batch.Quad(&q)
		}
		return
	default:
		c.traceBox(m, &s, margin)
	}

	paint, multiply := batch.NewPaint(s.Color, s.Blend), s.Blend == components.BlendMultiply
	if width > 0 {
		c.batch.Stroke(c.points, !line, width, paint, multiply)
	} else {
		c.batch.Fill(c.points, paint, multiply)
	}
}

// tracePoints sets c.points to the polygon in pixels, or to none if it is out
// of sight.
func (c *Canvas) tracePoints(m components.Transform, points []components.Vec2, closed bool, margin float64) {
	lo := m.Apply(points[0])
	hi := lo
	for _, p := range points {
		p = m.Apply(p)
		lo, hi = lo.Min(p), hi.Max(p)
		c.trace(p)
	}
	if closed {
		c.closeTrace()
	}
	if middle, reach := lo.Lerp(hi, 0.5), hi.Sub(lo).Scale(0.5).Shift(margin); !c.shows(middle.X, middle.Y, reach.X, reach.Y) {
		c.points = c.points[:0]
	}
}

// traceBox does the same for a rectangle with round corners, which a circle is too.
func (c *Canvas) traceBox(m components.Transform, s *components.Shape, margin float64) {
	size := s.Size
	if size.IsZero() {
		size = size.Shift(2 * max(s.Radius, 0))
	}
	m.X, m.Y = m.Apply(size.Mul(s.Origin).Neg()).XY()
	half := size.Abs().Scale(0.5)
	reachX, reachY := math.Abs(m.A)*half.X+math.Abs(m.C)*half.Y, math.Abs(m.B)*half.X+math.Abs(m.D)*half.Y
	radius := min(max(s.Radius, 0), half.X, half.Y)
	if !c.shows(m.X, m.Y, reachX+margin, reachY+margin) || !(radius >= 0) {
		return
	}
	// Enough steps to keep within a fifth of a pixel of the true curve.
	steps := int(min(math.Ceil(1.3*math.Sqrt(radius*max(math.Hypot(m.A, m.B), math.Hypot(m.C, m.D)))), 128))
	sin, cos := math.Sincos(math.Pi / 2 / float64(max(steps, 1)))
	start := components.V(radius, 0)
	for _, corner := range [...]components.Vec2{{X: 1, Y: 1}, {X: -1, Y: 1}, {X: -1, Y: -1}, {X: 1, Y: -1}} {
		centre, arm := half.Shift(-radius).Mul(corner), start
		for range steps + 1 {
			c.trace(m.Apply(centre.Add(arm)))
			arm = components.V(arm.X*cos-arm.Y*sin, arm.X*sin+arm.Y*cos)
		}
		start = start.Perp()
	}
	c.closeTrace()
}

// samePoint is the distance in pixels under which two points are one.
const samePoint = 0.01

func (c *Canvas) trace(p components.Vec2) {
	if n := len(c.points); n == 0 || !p.Near(c.points[n-1], samePoint) {
		c.points = append(c.points, p)
	}
}

func (c *Canvas) closeTrace() {
	if n := len(c.points); n > 1 && c.points[0].Near(c.points[n-1], samePoint) {
		c.points = c.points[:n-1]
	}
}
