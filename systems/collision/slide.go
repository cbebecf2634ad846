package collision

import (
	"math"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/systems/collision/internal/geom"
)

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
		hit, stopped := m.advanceUntilHit(motion, true)
		if !stopped {
			return
		}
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
