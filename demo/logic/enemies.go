package logic

import (
	"math"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
)

// Enemy is what all raiders share. Each kind adds a component and a module of its own.
type Enemy struct {
	Kind   Kind
	Loaded float64    // seconds since its last attack
	Traits `save:"-"` // Load reads them from enemies.json
}

// Launch sends an enemy into the sky.
type Launch struct {
	Kind Kind
	At   components.Vec2
}

// Key routes the event to the module of its kind.
func (ev Launch) Key() Kind { return ev.Kind }

// attack tells an enemy that it has reloaded.
type attack struct{ by ecs.Entity }

func (ev attack) Target() ecs.Entity { return ev.by }

const ramDamage = 12

// defineEnemy makes the prefab of a kind, with a hit box and the parts given, and spawns it on Launch.
func defineEnemy(m *systems.Module, kind Kind, size components.Vec2, parts ...any) *ecs.Prefab {
	prefab := m.World().Prefab(append([]any{
		Enemy{Kind: kind}, Health{}, components.Position{}, components.Velocity{}, components.Rotation{},
		components.Collider{Size: size, Layer: enemyLayer, Mask: playerLayer | tracerLayer},
	}, parts...)...)
	events.SubscribeKey(m, kind, func(w *ecs.World, ev Launch) { launch(w, prefab, ev.At, components.Vec2{}) })
	return prefab
}

func enemies(m *systems.Module) {
	all := traits(m.World())

	// An edit to enemies.json fires Load, so it reaches the enemies that are in the air.
	systems.Load(m, func(w *ecs.World, e ecs.Entity, en *Enemy) {
		en.Traits = all[en.Kind]
		ecs.Get[Health](w, e).resize(en.Health)
	})
	systems.Update(m, func(w *ecs.World, e ecs.Entity, en *Enemy) {
		if en.Loaded += w.Delta(); en.Reload > 0 && en.Loaded >= en.Reload {
			en.Loaded = 0
			events.Publish(w, attack{e})
		}
	})
	systems.On(m, func(w *ecs.World, e ecs.Entity, en *Enemy, hit components.CollisionEnter) {
		if hit.Layer == playerLayer {
			events.Publish(w, Damage{To: hit.Other, Amount: en.Damage, At: hit.Point})
			events.Publish(w, Damage{To: e, Amount: ramDamage, At: hit.Point})
		}
	})
	systems.Update2(m, func(w *ecs.World, e ecs.Entity, _ *Enemy, at *components.Position) {
		if w.Parent(e) == (ecs.Entity{}) && (at.X < -100 || at.Y < -100 || at.Y > Height+100) {
			w.Destroy(e)
		}
	})
}

// fly sets an enemy's course. Enemies face left, and climb when the angle is positive.
func fly(w *ecs.World, e ecs.Entity, climb, speed float64) {
	ecs.Get[components.Rotation](w, e).Angle = climb
	*ecs.Get[components.Velocity](w, e) = components.Velocity(components.Polar(math.Pi+climb, speed))
}
