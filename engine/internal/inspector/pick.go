package inspector

import (
	"math"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/systems/transform"
)

// smallestBox is the least width and height of an entity on the screen, in pixels.
const smallestBox = 10

// picker finds where entities are on the screen.
type picker struct {
	places  *transform.Reader
	refresh throttle
}

func (p *picker) reset(w *ecs.World) {
	if p.places == nil {
		p.places = transform.NewReader(w)
	}
	p.places.Reset()
}

// entityAt returns the smallest entity under a pixel, so that a backdrop or a
// veil over the screen does not hide the rest. Of equals it is the nearest.
func (p *picker) entityAt(s *subject, at components.Vec2) (found ecs.Entity) {
	p.reset(s.world)
	least := math.Inf(1)
	for e := range s.world.Entities() {
		box, ok := p.measure(s, e)
		if !ok || math.Abs(at.X-box.X) > (math.Abs(box.A)+math.Abs(box.C))/2 {
			continue
		}
		inverse, ok := box.Invert()
		inside := inverse.Apply(at).Abs()
		if score := math.Abs(box.Det()) * (1 + inside.LenSq()); ok && max(inside.X, inside.Y) <= 0.5 && score < least {
			found, least = e, score
		}
	}
	return found
}

// box returns the transform from a unit square about the origin to e's place on
// the screen, if it has one.
func (p *picker) box(s *subject, e ecs.Entity) (components.Transform, bool) {
	if !s.world.Alive(e) {
		return components.Transform{}, false
	}
	p.reset(s.world)
	return p.measure(s, e)
}

func (p *picker) measure(s *subject, e ecs.Entity) (box components.Transform, ok bool) {
	view, middle, size, ok := extent(s, e)
	if !ok {
		return box, false
	}
	box = view.Mul(p.places.Of(e)).Mul(components.Transform{A: size.X, D: size.Y, X: middle.X, Y: middle.Y})
	box.A, box.B = lengthen(components.V(box.A, box.B), components.V(box.D, -box.C), components.V(1, 0)).XY()
	box.C, box.D = lengthen(components.V(box.C, box.D), components.V(-box.B, box.A), components.V(0, 1)).XY()
	return box, true
}

// lengthen makes a side of a box long enough to click. One that has no direction
// takes the first of the others that has.
func lengthen(side components.Vec2, others ...components.Vec2) components.Vec2 {
	if side.LenSq() >= smallestBox*smallestBox {
		return side
	}
	for i := 0; side.IsZero(); i++ {
		side = others[i]
	}
	return side.Scale(smallestBox / math.Sqrt(side.LenSq()))
}

// extent returns the rectangle that e covers in its own space, and the view of
// the layer that it is in.
func extent(s *subject, e ecs.Entity) (view components.Transform, middle, size components.Vec2, ok bool) {
	w := s.world
	if c := ecs.Get[components.Sprite](w, e); c != nil && !c.Hidden {
		size = s.SpriteSize(c)
		if c.FlipX {
			size.X = -size.X
		}
		if c.FlipY {
			size.Y = -size.Y
		}
		return s.LayerView(c.Layer), size.Mul(c.Origin).Neg(), size, true
	}
	if c := ecs.Get[components.Shape](w, e); c != nil && !c.Hidden {
		if middle, size = figure(c.Points, c.Size, c.Radius); len(c.Points) == 0 {
			middle = size.Mul(c.Origin).Neg()
		}
		return s.LayerView(c.Layer), middle, size, true
	}
	if c := ecs.Get[components.Text](w, e); c != nil && !c.Hidden {
		size = s.TextSize(c)
		return s.LayerView(c.Layer), size.Mul(c.Origin).Neg(), size, true
	}
	if c := ecs.Get[components.Collider](w, e); c != nil {
		middle, size = figure(c.Points, c.Size, c.Radius)
		return s.View(), middle.Add(c.Offset), size, true
	}
	return s.View(), middle, size, ecs.Get[components.Position](w, e) != nil
}

// figure returns the rectangle around a polygon, a box or a circle.
func figure(points []components.Vec2, box components.Vec2, radius float64) (middle, size components.Vec2) {
	switch {
	case len(points) > 0:
		lo, hi := bounds(points...)
		return lo.Lerp(hi, 0.5), hi.Sub(lo)
	case box.IsZero():
		return middle, size.Shift(2 * radius)
	}
	return middle, box
}

func bounds(points ...components.Vec2) (lo, hi components.Vec2) {
	lo, hi = points[0], points[0]
	for _, p := range points {
		lo, hi = lo.Min(p), hi.Max(p)
	}
	return lo, hi
}
