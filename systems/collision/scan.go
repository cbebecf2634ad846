package collision

import (
	"slices"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/systems"
)

// ready brings the cache up to date for a query.
func (s *Space) ready() {
	s.mustBeInstalled()
	if !s.current || s.tick != systems.Ticks(s.w) {
		s.scan(false)
	} else if s.arrived < len(s.expected) {
		s.reader.Reset()
		s.placeExpected(s.arrived)
	}
}

// scan finds the colliders that have changed. Only the scan of a step may write
// to what is saved: a query, from a debug view say, must not alter the game.
func (s *Space) scan(step bool) {
	if !s.filled {
		s.cache = cache{filled: true}
		s.all.Each(func(e ecs.Entity, _ *track) { s.expect(e) })
	}
	s.current, s.tick = true, systems.Ticks(s.w)
	s.reader.Reset()
	s.placeExpected(0)
	s.plain.Runs(func(es []ecs.Entity, cs []components.Collider, ts []track, ps []components.Position) {
		at := components.Identity()
		for i, e := range es {
			if s.w.Enabled(e) && s.w.Parent(e).IsZero() {
				at.X, at.Y = ps[i].X, ps[i].Y
				s.update(e, &cs[i], &ts[i], &at, false)
			} else {
				s.look(e, &cs[i], &ts[i], step)
			}
		}
	})
	s.others.Each(func(e ecs.Entity, c *components.Collider, t *track) { s.look(e, c, t, step) })
}

func (s *Space) look(e ecs.Entity, c *components.Collider, t *track, step bool) {
	if !s.w.Enabled(e) {
		s.hide(e, t, step)
		return
	}
	at := s.reader.Of(e)
	s.update(e, c, t, &at, false)
}

// expect has e placed afresh by the next query, and again by the next step.
func (s *Space) expect(e ecs.Entity) {
	if n := len(s.expected); n > 1024 && n == cap(s.expected) {
		// While no step runs, as in a pause, the list must not grow with all that ever lived.
		slices.SortFunc(s.expected, byIndex)
		s.expected = slices.Compact(slices.DeleteFunc(s.expected, func(e ecs.Entity) bool { return !s.w.Alive(e) }))
		s.expected, s.arrived = slices.Grow(s.expected, len(s.expected)), 0
	}
	s.expected = append(s.expected, e)
}

func (s *Space) placeExpected(from int) {
	for _, e := range s.expected[from:] {
		if id, ok := s.find(e); ok {
			s.sources[id].valid = false
		}
		s.updateOne(e)
	}
	s.arrived = len(s.expected)
}

func (s *Space) updateOne(e ecs.Entity) {
	if c, t := s.colliders.Get(e), s.tracks.Get(e); c != nil && t != nil && s.w.Alive(e) {
		if at, static := s.reader.Of(e), s.statics.Has(e); static || s.w.Enabled(e) {
			// A static one stays in the index while disabled, since nothing would put it back.
			s.update(e, c, t, &at, static)
		} else {
			s.hide(e, t, false)
		}
	}
}

// find returns the id of e's proxy.
func (s *Space) find(e ecs.Entity) (int32, bool) {
	if t := s.tracks.Get(e); t != nil && s.owns(e, t) {
		return t.id, true
	}
	return 0, false
}
