// Package collision finds what touches what, and moves solid bodies.
//
//   - Install [Module], and give entities a [components.Collider].
//   - React to [components.CollisionEnter], [components.CollisionStay] and
//     [components.CollisionExit].
//   - Add a [components.Body] to what must stop at walls and stand on floors.
//   - Ask the [Space] what lies at a point, in an area, nearest, or along a ray.
package collision

import (
	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/transform"
)

type vec = components.Vec2

// Module runs one system, "collision.step", after the other Update systems. It
// moves the bodies, finds the contacts and publishes their events.
//
// A collider that describes no shape, or lies beyond ±1e12, is reported once as
// a fault, and touches nothing until it is mended.
func Module(m *systems.Module) {
	w := m.World()
	s := Of(w)
	s.open(w)
	ecs.Defer(m, s.close)

	ecs.Require[components.Collider](m, track{})
	ecs.Require[components.Body](m, components.Position{}, footing{})
	systems.Load(m, func(w *ecs.World, e ecs.Entity, _ *components.Body) { ensure[footing](w, e) })
	systems.Destroy(m, func(w *ecs.World, e ecs.Entity, _ *components.Body) { ecs.Remove[footing](w, e) })
	systems.Load(m, func(w *ecs.World, e ecs.Entity, _ *components.Collider) {
		ensure[track](w, e)
		s.expect(e)
	})
	systems.Destroy(m, func(w *ecs.World, e ecs.Entity, _ *components.Collider) { s.forget(e) })
	systems.Start(m, func(w *ecs.World, e ecs.Entity, c *components.Collider) {
		// A bullet's first move may come before its first step.
		if t := s.tracks.Get(e); c.Fast && t != nil && !t.Known {
			t.Last, t.Known = transform.Position(w, e), true
			s.expect(e)
		}
	})
	events.Subscribe(m, s.teleported)
	retag := func(w *ecs.World, e ecs.Entity, _ *components.StaticCollider) { s.expect(e) }
	systems.Awake(m, retag)
	systems.Destroy(m, retag)

	mover, finder := newMover(s), &finder{s: s}
	systems.EachTick(m, func(w *ecs.World) {
		s.scan(true)
		finder.find(mover.moveAll())
		s.endPass()
		finder.publish()
		s.current = false
		s.raise()
	}, systems.Named("collision.step"), systems.Last())
	systems.EachTick(m, func(*ecs.World) { s.current = false },
		systems.Named("collision.expire"), systems.Late(), systems.Last(), systems.WhilePaused())
}

// ensure adds a component that an entity lacks because it is older than the module.
func ensure[T any](w *ecs.World, e ecs.Entity) {
	if !ecs.Has[T](w, e) {
		var zero T
		ecs.Add(w, e, zero)
	}
}
