package collision_test

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/internal/property"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/collision"
	"github.com/tendon/tendon/systems/transform"
)

// A figure is the model's shape: a ring of points, or one point with a radius.
// It shares no geometry with the module.
type figure struct {
	points []vec
	radius float64
}

func figureOf(c collider, at components.Transform) figure {
	points := slices.Clone(c.Points)
	if h := c.Size.Scale(0.5); !h.IsZero() {
		points = []vec{h, v(-h.X, h.Y), h.Neg(), v(h.X, -h.Y)}
	} else if len(points) == 0 {
		points = []vec{{}}
	}
	for i, p := range points {
		points[i] = at.Apply(p.Add(c.Offset))
	}
	scale := at.Scale().Abs()
	return figure{points, c.Radius * max(scale.X, scale.Y)}
}

func (f figure) edge(i int) (from, to vec) { return f.points[i], f.points[(i+1)%len(f.points)] }

func (f figure) dist(p vec) float64 {
	least, inside := math.Inf(1), false
	for i := range f.points {
		a, b := f.edge(i)
		along := min(max(p.Sub(a).Dot(b.Sub(a))/max(a.DistSq(b), 1e-300), 0), 1)
		least = min(least, p.Dist(a.Lerp(b, along)))
		if (a.Y > p.Y) != (b.Y > p.Y) && p.X < a.Lerp(b, (p.Y-a.Y)/(b.Y-a.Y)).X {
			inside = !inside
		}
	}
	if inside {
		return 0
	}
	return max(least-f.radius, 0)
}

func (f figure) meets(g figure) bool {
	for i := range f.points {
		a, b := f.edge(i)
		for j := range g.points {
			c, d := g.edge(j)
			if b.Sub(a).Cross(c.Sub(a))*b.Sub(a).Cross(d.Sub(a)) < 0 && d.Sub(c).Cross(a.Sub(c))*d.Sub(c).Cross(b.Sub(c)) < 0 {
				return true
			}
		}
	}
	return slices.ContainsFunc(f.points, func(p vec) bool { return g.dist(p) <= f.radius }) ||
		slices.ContainsFunc(g.points, func(p vec) bool { return f.dist(p) <= g.radius })
}

// figures returns the shapes of the enabled colliders.
func (m *meddler) figures() (es []ecs.Entity, fs map[ecs.Entity]figure) {
	fs = map[ecs.Entity]figure{}
	for _, e := range m.all {
		if c := ecs.Get[collider](m.World, e); c != nil && m.Enabled(e) {
			fs[e] = figureOf(*c, transform.Of(m.World, e))
		}
	}
	return slices.SortedFunc(maps.Keys(fs), byIndex), fs
}

func byIndex(a, b ecs.Entity) int { return cmp.Compare(a.Index(), b.Index()) }

func (m *meddler) wants(mask components.Layers, e ecs.Entity) bool {
	return mask == 0 || mask&max(ecs.Get[collider](m.World, e).Layer, 1) != 0
}

func (m *meddler) pairs() (pairs [][2]ecs.Entity) {
	es, fs := m.figures()
	for i, a := range es {
		for _, b := range es[i+1:] {
			static := ecs.Has[components.StaticCollider](m.World, a) && ecs.Has[components.StaticCollider](m.World, b)
			if !static && m.wants(ecs.Get[collider](m.World, a).Mask, b) && m.wants(ecs.Get[collider](m.World, b).Mask, a) && fs[a].meets(fs[b]) {
				pairs = append(pairs, [2]ecs.Entity{a, b})
			}
		}
	}
	return pairs
}

func (m *meddler) checkQueries(t *rapid.T) {
	f := collision.Filter{Mask: components.Layers(m.pick(4)), Ignore: m.all[m.pick(len(m.all))]}
	p, q, area := m.point(), m.point(), m.collider()
	var atPoint, inArea []ecs.Entity
	nearest := math.Inf(1)
	ray, rayHits := m.Raycast(p, q, f)
	free, crossed := figure{points: []vec{p, q}}, false
	if rayHits {
		free.points[1] = ray.Point.Toward(p, 1e-4)
	}
	es, fs := m.figures()
	for _, e := range es {
		if e == f.Ignore || !m.wants(f.Mask, e) {
			continue
		}
		if nearest = min(nearest, fs[e].dist(p)); fs[e].dist(p) == 0 {
			atPoint = append(atPoint, e)
		}
		if fs[e].meets(figureOf(area, components.NewTransform(p, 0, v(1, 1)))) {
			inArea = append(inArea, e)
		}
		crossed = crossed || fs[e].meets(free)
	}
	if got := m.AtPoint(nil, p, f); !slices.Equal(got, atPoint) {
		t.Fatalf("at %v are %v, want %v", p, got, atPoint)
	}
	if got := m.InArea(nil, area, p, f); !slices.Equal(got, inArea) {
		t.Fatalf("in the area are %v, want %v", got, inArea)
	}
	if hit, ok := m.Nearest(p, 20, f); ok != (nearest <= 20) || ok && (math.Abs(hit.Distance-nearest) > 1e-6 || fs[hit.Entity].dist(hit.Point) > 1e-6) {
		t.Fatalf("the nearest is %+v, want one %g away", hit, nearest)
	}
	if crossed != (nearest == 0) || rayHits && (fs[ray.Entity].dist(ray.Point) > 1e-6 || math.Abs(ray.Point.Dist(p)-ray.Distance) > 1e-6) {
		t.Fatalf("the ray from %v to %v gives %+v", p, q, ray)
	}
}

func TestEventsAndQueriesAgreeWithBruteForce(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		m := newMeddler(t, false)
		var before [][2]ecs.Entity
		for range 25 {
			for range m.pick(8) {
				m.meddle()
			}
			if m.pick(20) == 0 {
				m.must(systems.Reload(m.World))
			}
			if m.pick(2) == 0 {
				m.Refresh()
				m.checkQueries(t)
			}
			now := m.pairs()
			var exits, enters, stays [][]string
			for _, p := range before {
				if !slices.Contains(now, p) {
					exits = append(exits, both("exit", p[0], p[1]))
				}
			}
			for _, p := range now {
				if slices.Contains(before, p) {
					stays = append(stays, both("stay", p[0], p[1]))
				} else {
					enters = append(enters, both("enter", p[0], p[1]))
				}
			}
			m.expect(slices.Concat(exits, enters, stays)...)
			before = now
		}
	})
}

func TestEveryEnterHasOneExitWhateverHandlersDo(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		m := newMeddler(t, true)
		m.meddleInHandlers()
		open := map[[2]ecs.Entity]bool{}
		for tick := range 12 {
			if tick == 11 {
				systems.Uninstall(m.World, "meddle")
				m.Clear()
			}
			m.tick(1)
			for _, ev := range m.heard {
				key := [2]ecs.Entity{ev.Entity, ev.Other}
				if open[key] == (ev.kind == "enter") {
					t.Fatalf("%v is out of turn", ev)
				}
				if open[key] = true; ev.kind == "exit" {
					delete(open, key)
				}
			}
		}
		if len(open) > 0 {
			t.Fatalf("%v never exit", open)
		}
	})
}
