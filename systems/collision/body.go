package collision

import (
	"fmt"
	"math"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/systems/collision/internal/geom"
	"github.com/tendon/tendon/systems/transform"
)

const (
	defaultSlope = 50 * math.Pi / 180
	steepest     = 85 * math.Pi / 180
	// maxSlides is how many surfaces one move may follow.
	maxSlides = 8
)

// footing is the component that holds where a Body's floor was when it last
// moved, in the space of the Body's parent.
type footing struct {
	Floor, Parent ecs.Entity
	At            vec
}

// A mover moves the bodies of a world, one after another.
type mover struct {
	s        *Space
	bodies   *ecs.Store[components.Body]
	footings *ecs.Store[footing]
	query    *ecs.Query[components.Body]
	moved    slots
	stops    []contact

	// The move in hand:
	body     *components.Body
	self     *proxy
	shape    geom.Shape
	offset   vec // how far it has come
	up       vec
	level    float64   // the least part of a floor's normal that points up
	wedged   bool      // held between two slopes that are too steep to stand on
	reach    float64   // how far around it gather looks
	area     geom.Rect // where m.ids were gathered
	gathered bool
	ids      []int32
	impacts  []obstacle
	scratch  geom.Shape
}

func newMover(s *Space) *mover {
	return &mover{
		s: s, query: ecs.NewQuery[components.Body](s.w),
		bodies: ecs.StoreOf[components.Body](s.w), footings: ecs.StoreOf[footing](s.w),
	}
}

// moveAll moves every body, and returns the contacts that stopped them.
func (m *mover) moveAll() []contact {
	m.stops = m.stops[:0]
	clear(m.moved)
	m.query.Each(m.moveStack)
	return m.stops
}

// moveStack moves a body after the one that it stands on.
func (m *mover) moveStack(e ecs.Entity, b *components.Body) {
	if m.moved.has(e) {
		return
	}
	m.moved.add(e)
	if under := m.bodies.Get(b.Floor); under != nil && m.s.w.Enabled(b.Floor) {
		m.moveStack(b.Floor, under)
	}
	m.move(e, b)
}

func (m *mover) move(e ecs.Entity, b *components.Body) {
	s, dt := m.s, m.s.w.Delta()
	m.body, m.offset, m.up = b, vec{}, vec{Y: -1}
	if !b.Up.IsZero() {
		m.up = b.Up.Normalize()
	}
	slope := min(b.MaxSlope, steepest)
	if !(slope > 0) {
		slope = defaultSlope
	}
	m.level = math.Cos(slope) - 1e-9
	velocity := b.Velocity.Sub(m.up.Scale(b.Gravity * dt))
	if !(velocity.Len() <= geom.Limit) {
		s.note(fmt.Errorf("collision: the Body of %v has Velocity %v, Gravity %g and Up %v, and stays where it is; keep them finite and under %g",
			e, b.Velocity, b.Gravity, b.Up, geom.Limit))
		return
	}
	was := *b
	// A move of no length meets nothing, and must not part the body from what it presses on.
	if b.Velocity = velocity; dt > 0 {
		b.OnWall, b.OnCeiling, b.WallNormal = false, false, vec{}
	}
	m.leaveFloor()
	if id, ok := s.find(e); ok && s.proxies[id].placed {
		m.self = &s.proxies[id]
		m.shape.SetMoved(&m.self.shape, vec{})
		m.gathered, m.reach = false, min(3*velocity.Len()*dt, m.shape.Bounds.Min.Dist(m.shape.Bounds.Max))+16*geom.Slop
		m.ride(e, &was)
		m.separate()
		m.travel(&was, dt, slope)
	} else {
		m.offset = velocity.Scale(dt)
	}
	if !m.offset.IsZero() {
		transform.SetPosition(s.w, e, transform.Position(s.w, e).Add(m.offset))
		s.updateTree(e)
	}
	if f := m.footings.Get(e); f != nil {
		*f = m.footingOn(e, b.Floor)
	}
}

func (m *mover) footingOn(e, floor ecs.Entity) footing {
	id, ok := m.s.find(floor)
	if !ok {
		return footing{}
	}
	f := footing{floor, m.s.w.Parent(e), m.s.sources[id].at.Position()}
	if !f.Parent.IsZero() {
		toParent, _ := transform.Of(m.s.w, f.Parent).Invert()
		f.At = toParent.Apply(f.At)
	}
	return f
}

// ride takes the body along with its floor, as far as its parent has not done so.
func (m *mover) ride(e ecs.Entity, was *components.Body) {
	id, ok := m.s.find(was.Floor)
	then := m.footings.Get(e)
	if !ok || then == nil || !m.s.proxies[id].placed || m.s.motionOf(&m.s.proxies[id]).IsZero() {
		return
	}
	if now := m.footingOn(e, was.Floor); now.Floor == then.Floor && now.Parent == then.Parent {
		m.shove(transform.Of(m.s.w, now.Parent).ApplyVector(now.At.Sub(then.At)))
	}
}
