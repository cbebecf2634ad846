package collision

import (
	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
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
	plain     *ecs.Query3[components.Collider, track, components.Position] // neither turned nor scaled
	others    *ecs.Query2[components.Collider, track]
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
	lastID   []int32 // by entity index, one more than the proxy that it last had
	vacant   int     // how many proxies have no entity
	hand     int32   // where the search for one of those goes on
	index    bvh.Index
	changes  []change
	still    slots        // the entities that are placed as they were at the last step
	expected []ecs.Entity // colliders that are new since the last step
	arrived  int          // how many of expected a query has placed
}

// Of returns the world's Space. It may be kept, and taken before [Module]
// is installed.
func Of(w *ecs.World) *Space { return ecs.Resource[Space](w) }

func (s *Space) open(w *ecs.World) {
	s.installs++
	if s.w != nil {
		return
	}
	s.w, s.reader, s.contacts = w, transform.NewReader(w), ecs.Resource[contacts](w)
	s.colliders, s.tracks = ecs.StoreOf[components.Collider](w), ecs.StoreOf[track](w)
	s.statics = ecs.StoreOf[components.StaticCollider](w)
	s.all = ecs.NewQuery[track](w, ecs.IncludeDisabled())
	s.plain = ecs.NewQuery3[components.Collider, track, components.Position](w, ecs.IncludeDisabled(),
		ecs.Without[components.StaticCollider](), ecs.Without[components.Rotation](), ecs.Without[components.Scale]())
	s.others = ecs.NewQuery2[components.Collider, track](w, ecs.IncludeDisabled(), ecs.Without[components.StaticCollider](),
		ecs.AnyOf(ecs.With[components.Rotation](), ecs.With[components.Scale](), ecs.Without[components.Position]()))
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

// teleported has the paths of an entity and its descendants start where they are now.
// The floors that they have left carry them no further.
func (s *Space) teleported(w *ecs.World, ev components.Teleported) {
	s.walk(ev.Entity, func(e ecs.Entity, t *track) {
		t.Last, t.Known = s.reader.Of(e).Position(), true
		if f := ecs.Get[footing](w, e); f != nil {
			*f = footing{}
		}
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
