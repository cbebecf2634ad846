package logic

import (
	"time"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
)

// Shot is a bullet in flight.
type Shot struct {
	Damage   float64
	Friendly bool
}

// shoot asks for a shot.
type shoot struct {
	from          components.Vec2
	angle, damage float64
	friendly      bool
}

// TracerLife keeps the player's range to half the sky, so raiders have to be met.
const TracerLife = 520 * time.Millisecond

const tracerSpeed, flakSpeed = 1200, 290

func shots(m *systems.Module) {
	tracer := m.World().Prefab(Shot{Friendly: true}, components.Lifetime{Left: TracerLife}, components.Position{}, components.Velocity{},
		components.Collider{Radius: 8, Layer: tracerLayer, Mask: enemyLayer, Fast: true})
	flak := m.World().Prefab(Shot{}, components.Position{}, components.Velocity{},
		components.Collider{Radius: 6, Layer: hazardLayer, Mask: playerLayer})

	events.Subscribe(m, func(w *ecs.World, ev shoot) {
		prefab, speed := flak, float64(flakSpeed)
		if ev.friendly {
			prefab, speed = tracer, tracerSpeed
		}
		e := launch(w, prefab, ev.from, components.Polar(ev.angle, speed))
		ecs.Get[Shot](w, e).Damage = ev.damage
	})
	systems.On(m, func(w *ecs.World, e ecs.Entity, s *Shot, hit components.CollisionEnter) {
		events.Publish(w, Damage{To: hit.Other, Amount: s.Damage, At: hit.Point})
		w.Destroy(e)
	})
	systems.Update2(m, func(w *ecs.World, e ecs.Entity, _ *Shot, at *components.Position) {
		if !inSky(at.Vec(), 10) {
			w.Destroy(e)
		}
	})
	inFlight := ecs.NewQuery[Shot](m.World())
	events.Subscribe(m, func(*ecs.World, AllClear) { inFlight.DestroyAll() })
}

// inSky reports whether a point is on the screen, or within the margin around it.
func inSky(at components.Vec2, margin float64) bool {
	return at == at.Clamp(components.V(-margin, -margin), components.V(Width+margin, Height+margin))
}
