package geom

import (
	"errors"
	"fmt"
	"math"

	"github.com/tendon/tendon/components"
)

// Check returns why c describes no shape, with the fix, or nil.
func Check(c *components.Collider) error {
	hasRadius, hasSize, hasPoints := c.Radius != 0, !c.Size.IsZero(), len(c.Points) > 0
	switch {
	case hasRadius && hasSize, hasPoints && (hasRadius || hasSize):
		return errors.New("more than one of Radius, Size and Points; set one, and put further shapes on child entities")
	case !(c.Radius >= 0 && c.Radius <= Limit):
		return fmt.Errorf("a Radius of %g; use one from 0 to %g", c.Radius, Limit)
	case !(c.Size.X >= 0 && c.Size.Y >= 0 && c.Size.X <= Limit && c.Size.Y <= Limit):
		return fmt.Errorf("a Size of %v; use sides from 0 to %g", c.Size, Limit)
	case len(c.Points) > MaxPoints:
		return fmt.Errorf("%d Points; use at most %d", len(c.Points), MaxPoints)
	case hasPoints:
		return checkConvex(c.Points)
	}
	return nil
}

func checkConvex(points []vec) error {
	for i, p := range points {
		if !(Rect{p, p}).InRange() {
			return fmt.Errorf("%v as Points[%d]; keep coordinates finite and within ±%g", p, i, Limit)
		}
	}
	side := winding(points)
	if side == 0 {
		return errors.New("no area between its Points; list three or more in order around the shape, or use a Size with one side zero for a line")
	}
	for i, p := range points {
		next := (i + 1) % len(points)
		edge := points[next].Sub(p)
		tolerance := -Slop * edge.Len()
		for _, q := range points {
			if edge.Cross(q.Sub(p))*side < tolerance {
				return fmt.Errorf("a dent at the edge from Points[%d] to Points[%d]; list a convex shape in order, and put further parts on child entities", i, next)
			}
		}
	}
	return nil
}

// winding returns 1 if points run clockwise on the screen, -1 if they run the
// other way, and 0 if they enclose nothing.
func winding(points []vec) float64 {
	area := 0.0
	for i := 2; i < len(points); i++ {
		area += points[i-1].Sub(points[0]).Cross(points[i].Sub(points[0]))
	}
	if area == 0 {
		return 0
	}
	return math.Copysign(1, area)
}

// Place makes s the shape of c under t. The collider must have passed [Check].
// It reports false if there is none: t has a scale of zero, or the shape is not
// within [Limit].
func (s *Shape) Place(c *components.Collider, t *components.Transform) bool {
	// The methods of Transform would copy all of it, which is most of what a circle costs.
	right, down := vec{X: t.A, Y: t.B}, vec{X: t.C, Y: t.D}
	center := vec{X: t.X, Y: t.Y}.Add(right.Scale(c.Offset.X)).Add(down.Scale(c.Offset.Y))
	s.center, s.radius, s.corners = center, 0, s.corners[:0]
	switch {
	case right.Cross(down) == 0:
		return false
	case len(c.Points) > 0:
		side := winding(c.Points)
		for i, p := range c.Points {
			if edge := c.Points[(i+1)%len(c.Points)].Sub(p); !edge.IsZero() {
				s.corners = append(s.corners, corner{p, edge.Perp().Scale(-side)})
			}
		}
		s.placeCorners(t)
	case c.Size.IsZero():
		radius := c.Radius
		if x, y := right.LenSq(), down.LenSq(); x != 1 || y != 1 {
			radius *= math.Sqrt(max(x, y))
		}
		s.kind, s.radius, s.Bounds = circle, radius, Around(center, vec{X: radius, Y: radius})
	case t.B == 0 && t.C == 0:
		s.kind = box
		s.Bounds = Around(center, vec{X: c.Size.X * t.A / 2, Y: c.Size.Y * t.D / 2}.Abs())
	default:
		corners := cornersOf(Around(vec{}, c.Size.Scale(0.5)))
		s.corners = append(s.corners, corners[:]...)
		s.placeCorners(t)
	}
	return s.Bounds.InRange()
}

// placeCorners takes the corners from the collider's space to the world's.
// Normals are mapped, not taken from the edges, so a line keeps those of its ends.
func (s *Shape) placeCorners(t *components.Transform) {
	s.kind = polygon
	mirror := math.Copysign(1, t.Det())
	for i := range s.corners {
		c := &s.corners[i]
		c.at = s.center.Add(t.ApplyVector(c.at))
		c.normal = t.ApplyVector(c.normal.Perp()).Perp().Scale(-mirror).Normalize()
		if i == 0 {
			s.Bounds = Rect{c.at, c.at}
		}
		s.Bounds = Rect{s.Bounds.Min.Min(c.at), s.Bounds.Max.Max(c.at)}
	}
}
