package collision

import (
	"errors"
	"fmt"
	"slices"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/collision/internal/bvh"
	"github.com/tendon/tendon/systems/collision/internal/geom"
	"github.com/tendon/tendon/systems/transform"
)

// Space answers questions about a world's colliders.
//
// It looks at where they are on the first query of a tick, in the collision
// step, on the first query after that, and on the first after the tick. New,
// destroyed and disabled colliders are noticed at once. To have a query see a
// change made since the last look, call [Space.Refresh].
type Space struct {
	_ struct{} `save:"-"`

	w         *ecs.World
	installs  int
	colliders *ecs.Store[components.Collider]
	tracks    *ecs.Store[track]
	statics   *ecs.Store[components.StaticCollider]
	all       *ecs.Query[track]
	watched   *ecs.Query2[components.Collider, track]
	reader    *transform.Reader
	contacts  *contacts

	cache
	current bool // whether the cache is recent enough for a query
	tick    uint64
	faults  []error

	probe geom.Shape // the shape of a query
	ids   []int32
	stack []ecs.Entity
}

// cache is all that derives from the components. It can be dropped between steps.
type cache struct {
	filled   bool
	proxies  []proxy
	sources  []source
	free     []int32
	index    bvh.Index
	changed  []int32      // the proxies placed since the last step
	still    slots        // the entities that are placed as they were at the last step
	expected []ecs.Entity // colliders that are new since the last step
	arrived  int          // how many of expected a query has placed
}

// SpaceOf returns the world's Space. It may be kept, and taken before [Module]
// is installed.
func SpaceOf(w *ecs.World) *Space { return ecs.Resource[Space](w) }

func (s *Space) open(w *ecs.World) {
	s.installs++
	if s.w != nil {
		return
	}
	s.w, s.reader, s.contacts = w, transform.NewReader(w), ecs.Resource[contacts](w)
	s.colliders, s.tracks = ecs.StoreOf[components.Collider](w), ecs.StoreOf[track](w)
	s.statics = ecs.StoreOf[components.StaticCollider](w)
	s.all = ecs.NewQuery[track](w, ecs.IncludeDisabled())
	s.watched = ecs.NewQuery2[components.Collider, track](w, ecs.Without[components.StaticCollider](), ecs.IncludeDisabled())
}

// close has the cache rebuilt, since nothing keeps it true while no module is installed.
func (s *Space) close() {
	s.installs--
	s.filled, s.current = false, false
}

// Refresh makes queries see the given entities and their descendants as they
// are now, those with a [components.StaticCollider] too. With no entity it does
// that for every collider but the static ones.
func (s *Space) Refresh(entities ...ecs.Entity) {
	if len(entities) == 0 {
		s.current = false
		return
	}
	s.ready()
	for _, e := range entities {
		s.updateTree(e)
	}
}

// Teleported says that e did not travel to where it is now. A Fast collider
// then hits nothing on the way from where it was, and nor do those of its
// descendants. Call it after you wrap, respawn or reuse one.
func (s *Space) Teleported(e ecs.Entity) {
	s.mustBeInstalled()
	s.walk(e, func(e ecs.Entity, t *track) {
		t.Last, t.Known = s.reader.Of(e).Position(), true
		s.expect(e)
	})
}

// walk calls fn for root and each of its descendants that has a collider.
func (s *Space) walk(root ecs.Entity, fn func(ecs.Entity, *track)) {
	s.reader.Reset()
	s.stack = append(s.stack[:0], root)
	for len(s.stack) > 0 {
		e := s.stack[len(s.stack)-1]
		s.stack = s.stack[:len(s.stack)-1]
		if t := s.tracks.Get(e); t != nil && s.w.Alive(e) {
			fn(e, t)
		}
		if s.w.HasChildren(e) {
			for child := range s.w.Children(e) {
				s.stack = append(s.stack, child)
			}
		}
	}
}

func (s *Space) updateTree(root ecs.Entity) {
	s.walk(root, func(e ecs.Entity, _ *track) { s.updateOne(e) })
}

func (s *Space) mustBeInstalled() {
	if s.installs == 0 {
		panic(`collision: the world has no collision module; call systems.Install(w, "collision", collision.Module) first`)
	}
}

// ready brings the cache up to date for a query.
func (s *Space) ready() {
	s.mustBeInstalled()
	if !s.current || s.tick != uint64(systems.Ticks(s.w)) {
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
	s.current, s.tick = true, uint64(systems.Ticks(s.w))
	s.reader.Reset()
	s.placeExpected(0)
	s.watched.Runs(func(es []ecs.Entity, cs []components.Collider, ts []track) {
		for i, e := range es {
			if !s.update(e, &cs[i], &ts[i], false) && step {
				ts[i].Last, ts[i].Known = vec{}, false
			}
		}
	})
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
		s.update(e, c, t, s.statics.Has(e))
	}
}

// find returns the id of e's proxy.
func (s *Space) find(e ecs.Entity) (int32, bool) {
	if t := s.tracks.Get(e); t != nil && int(t.id) < len(s.sources) && s.sources[t.id].entity == e {
		return t.id, true
	}
	return 0, false
}

// update brings one proxy up to date, and reports whether its entity is enabled.
// A static one stays in the index while disabled, since nothing would put it back.
func (s *Space) update(e ecs.Entity, c *components.Collider, t *track, static bool) bool {
	if int(t.id) >= len(s.sources) || s.sources[t.id].entity != e {
		s.adopt(e, t)
	}
	src := &s.sources[t.id]
	if !static && !s.w.Enabled(e) {
		if src.valid || s.proxies[t.id].placed {
			src.valid = false
			s.withdraw(t.id)
		}
		return false
	}
	at := s.reader.Of(e)
	if !src.valid || !src.describes(c) {
		src.valid = true
		src.keep(c)
		p := &s.proxies[t.id]
		p.layer, p.mask, p.fast, p.static = layerOrFirst(c.Layer), maskOrAll(c.Mask), c.Fast, static
		err := geom.Check(c)
		if p.malformed = err != nil; p.malformed {
			s.report(p, err)
		}
	} else if src.isAt(&at) {
		return true
	}
	src.at = at
	s.place(t.id)
	return true
}

func (s *Space) adopt(e ecs.Entity, t *track) {
	if last := len(s.free) - 1; last >= 0 {
		t.id, s.free = s.free[last], s.free[:last]
	} else {
		t.id = int32(len(s.proxies))
		s.proxies, s.sources = append(s.proxies, proxy{}), append(s.sources, source{})
	}
	p, src := &s.proxies[t.id], &s.sources[t.id]
	*p = proxy{entity: e, track: t, shape: p.shape, changed: p.changed}
	src.entity, src.valid = e, false
}

func (s *Space) place(id int32) {
	p, src := &s.proxies[id], &s.sources[id]
	if !p.changed {
		p.changed = true
		s.changed = append(s.changed, id)
	}
	if p.malformed || !p.shape.Place(&src.collider, &src.at) {
		if !p.malformed && !p.reported && src.at.Det() != 0 {
			s.report(p, fmt.Errorf("a shape from %v to %v; keep its position, rotation, scale and offset finite, and the shape within ±%g",
				p.shape.Bounds.Min, p.shape.Bounds.Max, geom.Limit))
		}
		s.withdraw(id)
		return
	}
	p.placed, p.reported, p.motion = true, false, p.travel(src.at.Position())
	s.still.remove(p.entity)
	s.index.Set(id, p.shape.Bounds.Swept(p.motion.Neg()), uint32(p.layer), uint32(p.mask))
}

// withdraw takes a proxy out of the index.
func (s *Space) withdraw(id int32) {
	p := &s.proxies[id]
	p.placed = false
	s.still.remove(p.entity)
	s.index.Remove(id)
}

// forget lets go of an entity that loses its collider.
func (s *Space) forget(e ecs.Entity) {
	if id, ok := s.find(e); ok {
		s.withdraw(id)
		s.sources[id].entity, s.proxies[id].track = ecs.Entity{}, nil
		s.free = append(s.free, id)
	}
	if s.w.Alive(e) {
		s.tracks.Remove(e)
	}
}

// endPass makes the present places those from which the next moves are measured.
func (s *Space) endPass() {
	for _, id := range s.changed {
		p := &s.proxies[id]
		p.changed, p.motion = false, vec{}
		if p.placed {
			p.track.Last, p.track.Known = s.sources[id].at.Position(), true
			s.still.add(p.entity)
		} else if p.track != nil {
			p.track.Last, p.track.Known = vec{}, false
		}
	}
	s.changed, s.expected, s.arrived = s.changed[:0], s.expected[:0], 0
}

// maxFaults is how many bad colliders and bodies one step names.
const maxFaults = 8

// report notes what is wrong with a collider, once until it is mended.
func (s *Space) report(p *proxy, err error) {
	if !p.reported && len(s.faults) < maxFaults {
		s.faults = append(s.faults, fmt.Errorf("collision: the Collider of %v has %w", p.entity, err))
	}
	p.reported = true
}

// raise turns what was reported into a fault. It comes last, so that the step is whole.
func (s *Space) raise() {
	if err := errors.Join(s.faults...); err != nil {
		s.faults = nil
		panic(err)
	}
}
