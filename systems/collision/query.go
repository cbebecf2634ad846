package collision

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/systems/collision/internal/bvh"
	"github.com/tendon/tendon/systems/collision/internal/geom"
)

// Filter narrows a query. Its zero value lets every collider through.
type Filter struct {
	// Mask keeps the colliders on one of these layers. Zero keeps all.
	Mask components.Layers
	// Ignore leaves out one entity, such as the one that asks.
	Ignore ecs.Entity
	// Solid keeps only colliders that are Solid and not OneWay.
	Solid bool
}

// Hit is the collider that a query found.
type Hit struct {
	Entity ecs.Entity
	// Point is on the collider, and Normal is the way that its surface faces there.
	Point, Normal components.Vec2
	// Distance is from the start of the query. It is zero if that is inside the collider.
	Distance float64
}

// AtPoint appends to dst the entities whose collider holds p, edge included,
// in the order of their [ecs.Entity.Index].
func (s *Space) AtPoint(dst []ecs.Entity, p components.Vec2, f Filter) []ecs.Entity {
	return s.collect(dst, geom.Rect{Min: p, Max: p}, f, func(other *geom.Shape) bool {
		_, _, dist := other.Closest(p)
		return dist <= geom.Slop
	})
}

// InArea appends to dst the entities whose collider overlaps area, placed at the
// given point, in the order of their [ecs.Entity.Index]. Only the shape of area
// counts, and it panics if that is none.
func (s *Space) InArea(dst []ecs.Entity, area components.Collider, at components.Vec2, f Filter) []ecs.Entity {
	if !s.setProbe(&area, at) {
		return dst
	}
	return s.collect(dst, s.probe.Bounds, f, func(other *geom.Shape) bool {
		_, overlap := geom.Overlap(&s.probe, other)
		return overlap
	})
}

// Nearest returns the collider whose surface is nearest to p, and no further
// from it than within, which may be infinite.
func (s *Space) Nearest(p components.Vec2, within float64, f Filter) (Hit, bool) {
	if !p.IsFinite() {
		return Hit{}, false
	}
	return s.best(f, within, func(r geom.Rect) float64 { return r.Dist(p) }, func(other *geom.Shape) (Hit, float64, bool) {
		point, normal, dist := other.Closest(p)
		return Hit{Point: point, Normal: normal, Distance: max(dist, 0)}, max(dist, 0), true
	})
}

// Raycast returns the first collider on the line from one point to another.
func (s *Space) Raycast(from, to components.Vec2, f Filter) (Hit, bool) {
	return s.Cast(components.Collider{}, from, to, f)
}

// Cast moves shape from one point to another, and returns the first collider
// that it hits. One that it only slides along is not hit. Only the shape of the
// collider counts, and it panics if that is none.
func (s *Space) Cast(shape components.Collider, from, to components.Vec2, f Filter) (Hit, bool) {
	d := to.Sub(from)
	if !s.setProbe(&shape, from) || !d.IsFinite() {
		return Hit{}, false
	}
	if length := math.Hypot(d.X, d.Y); length > 4*geom.Limit {
		d = d.Scale(4 * geom.Limit / length)
	}
	hit, ok := s.best(f, 1, func(r geom.Rect) float64 { return s.probe.Bounds.Entry(d, r) }, func(other *geom.Shape) (Hit, float64, bool) {
		impact, ok := geom.Cast(&s.probe, d, other)
		return Hit{Normal: impact.Normal, Distance: impact.Time * d.Len()}, min(impact.Rank, 1), ok
	})
	if ok {
		id, _ := s.find(hit.Entity)
		s.probe.SetMoved(&s.probe, d.Normalize().Scale(hit.Distance))
		hit.Point = geom.Meeting(&s.probe, &s.proxies[id].shape, hit.Normal)
	}
	return hit, ok
}

func (s *Space) setProbe(shape *components.Collider, at vec) bool {
	if err := geom.Check(shape); err != nil {
		panic(fmt.Errorf("collision: the shape of a query has %w", err))
	}
	return s.probe.Place(shape, &components.Transform{A: 1, D: 1, X: at.X, Y: at.Y})
}

func (s *Space) passes(id int32, f Filter) bool {
	src := &s.sources[id]
	return src.entity != f.Ignore && s.w.Enabled(src.entity) && (!f.Solid || src.collider.Solid && !src.collider.OneWay)
}

func (s *Space) collect(dst []ecs.Entity, bounds geom.Rect, f Filter, matches func(*geom.Shape) bool) []ecs.Entity {
	s.ready()
	before := len(dst)
	s.ids = s.index.Within(s.ids[:0], bounds, uint32(maskOrAll(f.Mask)))
	for _, id := range s.ids {
		if p := &s.proxies[id]; s.passes(id, f) && matches(&p.shape) {
			dst = append(dst, p.entity)
		}
	}
	slices.SortFunc(dst[before:], byIndex)
	return dst
}

func byIndex(a, b ecs.Entity) int { return cmp.Compare(a.Index(), b.Index()) }

// best returns the hit that costs least, and of equals that with the lowest index.
func (s *Space) best(f Filter, limit float64, bound func(geom.Rect) float64, try func(*geom.Shape) (Hit, float64, bool)) (best Hit, found bool) {
	s.ready()
	s.index.Search(bvh.Search{Mask: uint32(maskOrAll(f.Mask)), Limit: limit, Bound: bound, Visit: func(id int32) float64 {
		if !s.passes(id, f) {
			return limit
		}
		p := &s.proxies[id]
		if hit, cost, ok := try(&p.shape); ok && (cost < limit || cost == limit && (!found || byIndex(p.entity, best.Entity) < 0)) {
			hit.Entity = p.entity
			best, found, limit = hit, true, cost
		}
		return limit
	}})
	return best, found
}
