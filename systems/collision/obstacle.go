package collision

import (
	"cmp"
	"slices"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/systems/collision/internal/geom"
)

// An obstacle is a collider in the way of the body that is being moved.
type obstacle struct {
	geom.Impact
	other *proxy
}

// gather lists in m.ids the colliders that can stop the body, those within
// bounds at least. It looks further, so that one look serves most moves.
func (m *mover) gather(bounds geom.Rect) {
	if m.gathered && m.area.Holds(bounds) {
		return
	}
	s := m.s
	m.gathered, m.area = true, geom.Rect{Min: bounds.Min.Shift(-m.reach), Max: bounds.Max.Shift(m.reach)}
	m.ids = slices.DeleteFunc(s.index.Within(m.ids[:0], m.area, uint32(m.self.mask)), func(id int32) bool {
		c, other := &s.sources[id].collider, &s.proxies[id]
		if !c.Solid && !c.OneWay || c.OneWay && m.body.DropThrough || other.mask&m.self.layer == 0 || !s.w.Enabled(other.entity) {
			return true
		}
		return m.goesAlong(other.entity)
	})
}

// goesAlong reports whether e is the body itself, a part of it, or rides on it.
func (m *mover) goesAlong(e ecs.Entity) bool {
	if rider := m.bodies.Get(e); rider != nil && rider.Floor == m.self.entity {
		return true
	}
	if !m.s.w.HasChildren(m.self.entity) {
		return e == m.self.entity
	}
	for e != m.self.entity && !e.IsZero() {
		e = m.s.w.Parent(e)
	}
	return e == m.self.entity
}

// sweep returns the first obstacle on a move. One that the body is already in
// counts only if inside is set, and the move goes deeper.
func (m *mover) sweep(motion vec, inside bool) (obstacle, bool) {
	m.impacts = m.impacts[:0]
	if motion.IsZero() {
		return obstacle{}, false
	}
	m.gather(m.shape.Bounds.Swept(motion))
	for _, id := range m.ids {
		other := &m.s.proxies[id]
		hit, ok := geom.Cast(&m.shape, motion, &other.shape)
		if !ok || hit.Inside && !inside || hit.Normal.Dot(motion) > -geom.Slop/8 {
			continue
		}
		if !m.s.sources[id].collider.OneWay || !hit.Inside && m.isFloor(hit.Normal) {
			m.impacts = append(m.impacts, obstacle{hit, other})
		}
	}
	if len(m.impacts) == 0 {
		return obstacle{}, false
	}
	return slices.MinFunc(m.impacts, func(a, b obstacle) int {
		return cmp.Or(cmp.Compare(a.Rank, b.Rank), byIndex(a.other.entity, b.other.entity))
	}), true
}

func (m *mover) advance(d vec) {
	m.offset = m.offset.Add(d)
	m.shape.SetMoved(&m.shape, d)
}

// advanceTo moves the body up to the first obstacle of the last sweep. It
// touches that one, and those that make one surface with it.
func (m *mover) advanceTo(first obstacle, motion vec) {
	// Steps smaller than rounding are left out, so that a body at rest is quite still.
	if step := motion.Scale(first.Time); step.Len() > geom.Slop/8 {
		m.advance(step)
	}
	for _, hit := range m.impacts {
		if (hit.Time-first.Time)*motion.Len() < 4*geom.Slop && hit.Normal.Dot(first.Normal) > 0.99 {
			m.touch(hit.other, hit.Normal)
		}
	}
}

// advanceUntilHit moves the body by motion, or up to what a sweep finds in its way.
func (m *mover) advanceUntilHit(motion vec, inside bool) (hit obstacle, stopped bool) {
	if hit, stopped = m.sweep(motion, inside); stopped {
		m.advanceTo(hit, motion)
	} else {
		m.advance(motion)
	}
	return hit, stopped
}

func (m *mover) touch(other *proxy, normal vec) {
	at := geom.Contact{Point: geom.Meeting(&m.shape, &other.shape, normal), Normal: normal}
	m.stops = append(m.stops, newContact(m.self, other, at, true))
}

// shove moves the body for another's sake, but never through a solid.
func (m *mover) shove(motion vec) {
	for range maxSlides {
		hit, stopped := m.advanceUntilHit(motion, false)
		if !stopped {
			return
		}
		motion = clip(motion.Scale(1-hit.Time), hit.Normal)
	}
}

// separate pushes the body out of the solids that it is in, the deepest first.
func (m *mover) separate() {
	for range maxSlides / 2 {
		var deepest geom.Contact
		var from *proxy
		m.gather(m.shape.Bounds)
		for _, id := range m.ids {
			other := &m.s.proxies[id]
			c, ok := geom.Overlap(&m.shape, &other.shape)
			if m.s.sources[id].collider.OneWay {
				c, ok = m.lift(other)
			}
			if ok && (from == nil || c.Depth > deepest.Depth || c.Depth == deepest.Depth && byIndex(other.entity, from.entity) < 0) {
				deepest, from = c, other
			}
		}
		if from == nil {
			return
		}
		m.shove(deepest.Normal.Scale(deepest.Depth))
		m.touch(from, deepest.Normal)
	}
}

// lift returns how far a one-way platform has risen past the body's feet in this tick.
func (m *mover) lift(platform *proxy) (geom.Contact, bool) {
	motion := m.s.motionOf(platform)
	m.scratch.SetMoved(&m.shape, motion)
	hit, ok := geom.Cast(&m.scratch, motion.Neg(), &platform.shape)
	depth := motion.Dot(hit.Normal) * (1 - hit.Time)
	return geom.Contact{Normal: hit.Normal, Depth: depth}, ok && !hit.Inside && m.isFloor(hit.Normal) && depth > geom.Slop
}
