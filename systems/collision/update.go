package collision

import (
	"fmt"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/systems/collision/internal/geom"
)

// update brings the proxy of one collider up to date.
func (s *Space) update(e ecs.Entity, c *components.Collider, t *track, at *components.Transform, static bool) {
	if !s.owns(e, t) {
		s.adopt(e, t)
	}
	p, src := &s.proxies[t.id], &s.sources[t.id]
	if !src.valid || !src.describes(c) {
		src.valid = true
		src.keep(c)
		p.layer, p.mask, p.fast, p.static = layerOrFirst(c.Layer), maskOrAll(c.Mask), c.Fast, static
		err := geom.Check(c)
		if p.malformed = err != nil; p.malformed {
			s.report(src, err)
		}
	} else if src.isAt(at) {
		return
	}
	// Field by field: a copy of the whole would wait for the caller's writes to land.
	src.at.A, src.at.B, src.at.C, src.at.D, src.at.X, src.at.Y = at.A, at.B, at.C, at.D, at.X, at.Y
	position := vec{X: at.X, Y: at.Y}
	now := s.changeOf(t.id)
	if now == nil {
		p.change = int32(len(s.changes))
		s.changes = append(s.changes, change{})
		now = &s.changes[p.change]
		now.id, now.entity, now.track = t.id, e, t
	}
	now.to, now.placed = position, !p.malformed && p.shape.Place(c, at)
	if !now.placed {
		if !src.reported && at.Det() != 0 {
			s.report(src, fmt.Errorf("a shape from %v to %v; keep its position, rotation, scale and offset finite, and the shape within ±%g",
				p.shape.Bounds.Min, p.shape.Bounds.Max, geom.Limit))
		}
		s.withdraw(t.id)
		return
	}
	p.placed, src.reported, p.motion = true, false, p.travel(t, position)
	s.still.remove(e)
	s.index.Set(t.id, p.shape.Bounds, p.motion.Neg(), uint32(p.layer), uint32(p.mask))
}

func (s *Space) owns(e ecs.Entity, t *track) bool {
	return int(t.id) < len(s.sources) && s.sources[t.id].entity == e
}

func (s *Space) adopt(e ecs.Entity, t *track) {
	t.id = s.takeID(e)
	p, src := &s.proxies[t.id], &s.sources[t.id]
	if c := s.changeOf(t.id); c != nil {
		c.entity, c.track = e, t
	}
	p.entity, src.entity, src.valid, src.reported = e, e, false, false
}

// changeOf returns the change that a proxy has had since the last step, or nil.
func (s *Space) changeOf(id int32) *change {
	if p := &s.proxies[id]; int(p.change) < len(s.changes) && s.changes[p.change].id == id {
		return &s.changes[p.change]
	}
	return nil
}

// motionOf returns how far p has come since the last step. It is zero after a jump.
func (s *Space) motionOf(p *proxy) vec {
	if s.still.has(p.entity) {
		return vec{}
	}
	return p.motion
}

// hide takes a disabled collider out of the index.
func (s *Space) hide(e ecs.Entity, t *track, step bool) {
	if s.owns(e, t) && (s.sources[t.id].valid || s.proxies[t.id].placed) {
		s.sources[t.id].valid = false
		s.withdraw(t.id)
	}
	if step {
		t.Last, t.Known = vec{}, false
	}
}

// withdraw takes a proxy out of the index.
func (s *Space) withdraw(id int32) {
	p := &s.proxies[id]
	p.placed = false
	if c := s.changeOf(id); c != nil {
		c.placed = false
	}
	s.still.remove(p.entity)
	s.index.Remove(id)
}

// forget lets go of an entity that loses its collider.
func (s *Space) forget(e ecs.Entity) {
	if id, ok := s.find(e); ok {
		s.withdraw(id)
		if c := s.changeOf(id); c != nil {
			c.track = nil
		}
		s.sources[id].entity = ecs.Entity{}
		s.vacant++
	}
	if s.w.Alive(e) {
		s.tracks.Remove(e)
	}
}

// spareProxies is how many unused proxies are kept however few are in use.
const spareProxies = 1 << 14

// endPass makes the present places those from which the next moves are measured.
func (s *Space) endPass() {
	for i := range s.changes {
		if c := &s.changes[i]; c.placed {
			c.track.Last, c.track.Known = c.to, true
			s.still.add(c.entity)
		} else if c.track != nil {
			c.track.Last, c.track.Known = vec{}, false
		}
	}
	s.changes, s.expected, s.arrived = s.changes[:0], s.expected[:0], 0
	if s.vacant > spareProxies && s.vacant > len(s.proxies)/8*7 {
		s.cache, s.current = cache{}, false
	}
}
