package collision

import (
	"slices"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/systems/collision/internal/geom"
)

// Outline is a collider in world space, for drawing.
type Outline struct {
	Entity ecs.Entity
	// Points are the corners of a box or a polygon, in order. A circle has none.
	Points []components.Vec2
	// Center and Radius describe a circle.
	Center components.Vec2
	Radius float64

	Layer         components.Layers
	Solid, OneWay bool
}

// Outlines appends to dst the colliders that may show in the rectangle between
// two corners, as they are now, in the order of their [ecs.Entity.Index]. Pass
// the last result, cut to length zero, to reuse its memory and that of its
// Points. A world without [Module] has none.
func (s *Space) Outlines(dst []Outline, from, to components.Vec2) []Outline {
	if s.installs == 0 {
		return dst
	}
	s.scan(false)
	s.ids = s.index.Within(s.ids[:0], geom.Rect{Min: from.Min(to), Max: from.Max(to)}, ^uint32(0))
	slices.SortFunc(s.ids, func(a, b int32) int { return byIndex(s.sources[a].entity, s.sources[b].entity) })
	for _, id := range s.ids {
		if !s.passes(id, Filter{}) {
			continue
		}
		p, c := &s.proxies[id], &s.sources[id].collider
		dst = slices.Grow(dst, 1)[:len(dst)+1]
		o := &dst[len(dst)-1]
		*o = Outline{Entity: p.entity, Points: p.shape.AppendPoints(o.Points[:0]), Layer: p.layer, Solid: c.Solid, OneWay: c.OneWay}
		o.Center, o.Radius = p.shape.Circle()
	}
	return dst
}
