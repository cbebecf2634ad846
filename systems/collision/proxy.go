package collision

import (
	"math"
	"slices"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/systems/collision/internal/geom"
)

// track is the component that holds what a collider's next tick depends on, so
// that a save keeps it.
type track struct {
	Last  vec   // the world position at the last step
	Known bool  // whether Last is set
	id    int32 `save:"-"` // its proxy, if that names this entity
}

// A proxy is a collider as the index last saw it. It fills two cache lines.
type proxy struct {
	entity      ecs.Entity
	layer, mask components.Layers
	fast        bool
	static      bool
	placed      bool  // in the index
	malformed   bool  // its collider describes no shape
	change      int32 // its index in Space.changes, if that names it
	shape       geom.Shape
	motion      vec // read it through Space.motionOf
}

// A change is where a collider has come to since the last step.
type change struct {
	entity ecs.Entity
	track  *track // nil if the collider is gone
	to     vec
	id     int32
	placed bool
}

// A source is what a proxy was made from. It is apart from the proxy since it
// is all that a tick reads of a collider that rests.
type source struct {
	entity   ecs.Entity
	valid    bool
	reported bool // what is wrong with it has been raised
	at       components.Transform
	collider components.Collider
}

// differ is zero if a and b have the same bits. Unlike ==, it lets a NaN rest.
func differ(a, b float64) uint64 { return math.Float64bits(a) ^ math.Float64bits(b) }

func (s *source) isAt(t *components.Transform) bool {
	at := &s.at
	return differ(at.X, t.X)|differ(at.Y, t.Y)|differ(at.A, t.A)|differ(at.B, t.B)|differ(at.C, t.C)|differ(at.D, t.D) == 0
}

func (s *source) describes(c *components.Collider) bool {
	was := &s.collider
	return differ(was.Radius, c.Radius)|differ(was.Size.X, c.Size.X)|differ(was.Size.Y, c.Size.Y)|
		differ(was.Offset.X, c.Offset.X)|differ(was.Offset.Y, c.Offset.Y) == 0 &&
		was.Layer == c.Layer && was.Mask == c.Mask &&
		was.Fast == c.Fast && was.Solid == c.Solid && was.OneWay == c.OneWay &&
		(len(was.Points)|len(c.Points) == 0 || slices.EqualFunc(was.Points, c.Points, samePoint))
}

func samePoint(a, b vec) bool { return differ(a.X, b.X)|differ(a.Y, b.Y) == 0 }

func (s *source) keep(c *components.Collider) {
	points := append(s.collider.Points[:0], c.Points...)
	s.collider = *c
	s.collider.Points = points
}

func layerOrFirst(layer components.Layers) components.Layers { return max(layer, 1) }

func maskOrAll(mask components.Layers) components.Layers {
	if mask == 0 {
		return ^mask
	}
	return mask
}

// travel returns how far p has come to be at position. Unless it is Fast, a
// move longer than the collider itself is a jump, with no path.
func (p *proxy) travel(t *track, position vec) vec {
	if !t.Known {
		return vec{}
	}
	d, size := position.Sub(t.Last), p.shape.Bounds.Max.Sub(p.shape.Bounds.Min)
	if far := d.LenSq(); far <= size.X*size.X || far <= size.Y*size.Y || p.fast && far <= 4*geom.Limit*geom.Limit {
		return d
	}
	return vec{}
}
