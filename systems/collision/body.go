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
	body    *components.Body
	self    *proxy
	shape   geom.Shape
	offset  vec // how far it has come
	up      vec
	level   float64 // the least part of a floor's normal that points up
	wedged  bool    // held between two slopes that are too steep to stand on
	ids     []int32
	impacts []obstacle
	scratch geom.Shape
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
		if len(s.faults) < maxFaults {
			s.faults = append(s.faults, fmt.Errorf("collision: the Body of %v has Velocity %v, Gravity %g and Up %v, and stays where it is; keep them finite and under %g",
				e, b.Velocity, b.Gravity, b.Up, geom.Limit))
		}
		return
	}
	was := *b
	b.Velocity, b.OnWall, b.OnCeiling, b.WallNormal = velocity, false, false, vec{}
	m.leaveFloor()
	if id, ok := s.find(e); ok && s.proxies[id].placed {
		m.self = &s.proxies[id]
		m.shape.SetMoved(&m.self.shape, vec{})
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
	if f.Parent != (ecs.Entity{}) {
		toParent, _ := transform.Of(m.s.w, f.Parent).Invert()
		f.At = toParent.Apply(f.At)
	}
	return f
}

// ride takes the body along with its floor, as far as its parent has not done so.
func (m *mover) ride(e ecs.Entity, was *components.Body) {
	id, ok := m.s.find(was.Floor)
	then := m.footings.Get(e)
	if !ok || then == nil || !m.s.proxies[id].placed || m.s.proxies[id].motion.IsZero() {
		return
	}
	if now := m.footingOn(e, was.Floor); now.Floor == then.Floor && now.Parent == then.Parent {
		m.shove(transform.Of(m.s.w, now.Parent).ApplyVector(now.At.Sub(then.At)))
	}
}

// travel moves the body by its own velocity.
func (m *mover) travel(was *components.Body, dt, slope float64) {
	b := m.body
	motion := b.Velocity.Scale(dt)
	if b.TopDown {
		m.slide(motion)
		return
	}
	rise := motion.Dot(m.up)
	if !was.OnFloor || b.Velocity.Dot(m.up) > geom.Slop {
		m.slide(motion)
		if b.Velocity.Dot(m.up) <= geom.Slop && !m.wedged {
			m.settle(0)
		}
		return
	}
	// A walker follows the floor, and falls only if there is none left within
	// the drop that the steepest slope would make.
	start := m.offset
	if m.isFloor(was.FloorNormal) {
		m.stand(was.Floor, was.FloorNormal)
	}
	m.slide(m.along(motion, b.FloorNormal))
	walked := m.offset.Sub(start)
	if !m.settle(m.sideways(walked).Len()*math.Tan(slope) + max(walked.Dot(m.up), 0)) {
		b.Velocity = m.sideways(b.Velocity).Add(m.up.Scale(min(was.Velocity.Dot(m.up), 0) - b.Gravity*dt))
		m.slide(m.up.Scale(rise))
	}
}

// settle puts the body on a floor that is at most drop below it, and reports whether there is one.
func (m *mover) settle(drop float64) bool {
	m.leaveFloor()
	motion := m.up.Scale(-drop - 8*geom.Slop)
	hit, ok := m.sweep(motion, true)
	if !ok || !m.isFloor(hit.Normal) {
		return false
	}
	m.advanceTo(hit, motion)
	m.stand(hit.other.entity, hit.Normal)
	return true
}

// slide moves the body by motion, and turns it aside at each surface.
func (m *mover) slide(motion vec) {
	b := m.body
	var last vec
	m.wedged = false
	for range maxSlides {
		hit, ok := m.sweep(motion, true)
		if !ok {
			m.advance(motion)
			return
		}
		m.advanceTo(hit, motion)
		motion = m.deflect(motion.Scale(1-hit.Time), hit)
		if motion.Dot(last) < -geom.Slop/8 {
			// A corner: there is no way along both surfaces.
			if b.TopDown {
				b.Velocity = vec{}
			} else if m.wedged = last.Dot(m.up) > 0 && hit.Normal.Dot(m.up) > 0 && !b.OnFloor; m.wedged {
				m.stand(hit.other.entity, m.up)
			} else if b.OnCeiling {
				b.Velocity = b.Velocity.Sub(m.sideways(b.Velocity))
			}
			return
		}
		last = hit.Normal
	}
}

// deflect notes the surface that was hit, and returns what is left of motion.
func (m *mover) deflect(motion vec, hit obstacle) vec {
	b, n := m.body, hit.Normal
	switch {
	case b.TopDown:
		b.OnWall, b.WallNormal, b.Velocity = true, n, clip(b.Velocity, n)
	case m.isFloor(n):
		m.stand(hit.other.entity, n)
		return m.along(motion, n)
	case m.isFloor(n.Neg()):
		b.OnCeiling = true
		b.Velocity, motion = clip(b.Velocity, m.up.Neg()), clip(motion, m.up.Neg())
	default:
		// A steep slope stops sideways motion as an upright wall does, so it cannot be climbed.
		side := m.sideways(n).Normalize()
		b.OnWall, b.WallNormal = true, n
		b.Velocity, motion = clip(b.Velocity, side), clip(motion, side)
		if b.OnFloor && b.Velocity.Dot(m.up) <= geom.Slop {
			return vec{}
		}
	}
	return clip(motion, n)
}

func (m *mover) stand(floor ecs.Entity, normal vec) {
	b := m.body
	b.OnFloor, b.Floor, b.FloorNormal, b.Velocity = true, floor, normal, clip(b.Velocity, m.up)
}

func (m *mover) leaveFloor() {
	m.body.OnFloor, m.body.Floor, m.body.FloorNormal = false, ecs.Entity{}, vec{}
}

func (m *mover) isFloor(normal vec) bool { return normal.Dot(m.up) >= m.level }

func (m *mover) sideways(v vec) vec { return v.Sub(m.up.Scale(v.Dot(m.up))) }

// along returns the motion on a floor that goes as far sideways as motion does.
// A body thus keeps its pace on a slope, and does not slip down it.
func (m *mover) along(motion, normal vec) vec {
	side := m.sideways(motion)
	if normal.IsZero() {
		return side
	}
	return side.Sub(m.up.Scale(side.Dot(normal) / normal.Dot(m.up)))
}

// clip takes from v what points into a surface.
func clip(v, normal vec) vec { return v.Sub(normal.Scale(min(v.Dot(normal), 0))) }
