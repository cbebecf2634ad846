package collision_test

import (
	"math"
	"math/rand/v2"

	"pgregory.net/rapid"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/collision"
	"github.com/tendon/tendon/systems/transform"
)

// A meddler changes a world at random.
type meddler struct {
	*rig
	rand.PCG
	all   []ecs.Entity
	moves bool // whether it makes Fast colliders and bodies too
}

func (m *meddler) number(n float64) float64 { return rand.New(&m.PCG).Float64() * n }
func (m *meddler) pick(n int) int           { return int(m.number(float64(n))) }
func (m *meddler) point() vec               { return v(m.number(100), m.number(100)) }

func (m *meddler) collider() collider {
	c := collider{Layer: components.Layers(m.pick(4)), Mask: components.Layers(m.pick(4)), Offset: m.point().Scale(0.05)}
	size := 1 + m.number(12)
	if m.pick(30) == 0 {
		size *= 100
	}
	switch m.pick(3) {
	case 0:
		c.Radius = size
	case 1:
		c.Size = v(2*size, 1+m.number(20))
	default:
		for i, n := 0, 3+m.pick(4); i < n; i++ {
			c.Points = append(c.Points, components.Polar(2*math.Pi*(float64(i)+m.number(0.5))/float64(n), size))
		}
	}
	if m.moves {
		c.Fast, c.Solid, c.OneWay = m.pick(4) == 0, m.pick(3) == 0, m.pick(8) == 0
	}
	return c
}

func (m *meddler) spawn() {
	parts := []any{position(m.point()), m.collider()}
	switch kind := m.pick(6); {
	case kind == 0:
		parts = append(parts, components.StaticCollider{})
	case kind == 1:
		parts = append(parts, components.Rotation{Angle: m.number(7)}, components.Scale{X: m.number(3) - 1.5, Y: 0.5 + m.number(1)})
	case kind == 2 && m.moves:
		parts = append(parts, components.Body{Velocity: m.point().Shift(-50), Gravity: 900})
	}
	m.all = append(m.all, m.Spawn(parts...))
}

func (m *meddler) meddle() {
	if len(m.all) == 0 || m.pick(5) == 0 {
		m.spawn()
		return
	}
	w, e := m.World, m.all[m.pick(len(m.all))]
	if !w.Alive(e) {
		return
	}
	switch m.pick(16) {
	case 0:
		w.Destroy(e)
		return
	case 1:
		w.Disable(e)
		return
	case 2, 3, 4:
		w.Enable(e)
		return
	case 5:
		ecs.Remove[collider](w, e)
	case 6:
		ecs.Add(w, e, m.collider())
	case 7:
		if c := ecs.Get[collider](w, e); c != nil {
			*c = m.collider()
		}
	case 8:
		if c := ecs.Get[collider](w, e); c != nil {
			for i := range c.Points {
				c.Points[i].X *= -1.1
			}
		}
	case 9:
		if parent := m.all[m.pick(len(m.all))]; !ecs.Has[components.StaticCollider](w, e) && !w.HasChildren(e) && parent != e && w.Alive(parent) {
			m.must(transform.Reparent(w, e, parent))
		}
	case 10:
		if ecs.Has[components.StaticCollider](w, e) {
			ecs.Remove[components.StaticCollider](w, e)
		} else if w.Parent(e) == (ecs.Entity{}) && !ecs.Has[components.Body](w, e) {
			ecs.Add(w, e, components.StaticCollider{})
		}
		return
	default:
		m.put(e, m.at(e).X+m.number(20)-10, m.at(e).Y+m.number(20)-10)
	}
	if ecs.Has[components.StaticCollider](w, e) {
		m.Refresh(e)
	}
}

func newMeddler(t *rapid.T, moves bool) *meddler {
	m := &meddler{rig: newRig(t), PCG: *rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0), moves: moves}
	for range rapid.IntRange(1, 50).Draw(t, "colliders") {
		m.spawn()
	}
	return m
}

// meddleInHandlers makes the handlers change and query the world.
func (m *meddler) meddleInHandlers() {
	react := func() {
		if m.pick(20) == 0 {
			m.meddle()
			m.Nearest(m.point(), 50, collision.Filter{})
		}
	}
	m.install("meddle", func(s *systems.Module) {
		events.Subscribe(s, func(*ecs.World, components.CollisionEnter) { react() })
		events.Subscribe(s, func(*ecs.World, components.CollisionExit) { react() })
		events.Subscribe(s, func(*ecs.World, components.CollisionStay) { react() })
	})
}
