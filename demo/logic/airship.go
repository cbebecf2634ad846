package logic

import (
	"math"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/random"
	"github.com/tendon/tendon/systems/transform"
)

// Airship is the boss. Shots pass it by until the last of its turrets has been shot off.
type Airship struct {
	Age     float64
	Attacks int
	Turrets int
}

// Turret is a child of the airship, so it moves with it, and turns by itself.
type Turret struct{}

// Exposed says that the airship has lost its last turret.
type Exposed struct{}

func airship(m *systems.Module) {
	hull := []components.Vec2{{X: -270, Y: -12}, {X: -170, Y: -72}, {X: 60, Y: -78}, {X: 240, Y: -12}, {X: 60, Y: 56}, {X: -170, Y: 50}}
	mounts := []components.Position{{X: -150, Y: -74}, {X: 50, Y: -86}, {X: -222, Y: 6}, {X: -90, Y: 92}, {X: 70, Y: 60}}
	defineEnemy(m, AirshipKind, components.Vec2{}, Airship{}, components.Collider{Points: hull, Layer: hazardLayer})
	turret := defineEnemy(m, TurretKind, components.V(44, 44), Turret{})
	raiders := ecs.NewQuery[Enemy](m.World())

	systems.Awake(m, func(w *ecs.World, e ecs.Entity, a *Airship) {
		ecs.Resource[Run](w).Boss = e
		ecs.Get[components.Position](w, e).X += 200
		for i, mount := range mounts {
			turret.Spawn(ecs.ChildOf(e), mount, Enemy{Kind: TurretKind, Loaded: -2 - .45*float64(i)}) // they fire in turn
		}
		a.Turrets = len(mounts)
	})
	systems.Update4(m, func(w *ecs.World, _ ecs.Entity, a *Airship, en *Enemy, at *components.Position, v *components.Velocity) {
		a.Age += w.Delta()
		station := components.V(960+50*math.Sin(a.Age*.3), 300+90*math.Sin(a.Age*.45))
		*v = components.Velocity(station.Sub(at.Vec()).Limit(en.Speed))
	})
	systems.On(m, func(w *ecs.World, e ecs.Entity, a *Airship, _ attack) { a.attack(w, e) })

	// A turret's Killed bubbles up to the airship, which also hears of its own.
	systems.On(m, func(w *ecs.World, e ecs.Entity, a *Airship, ev Killed) {
		if ev.Entity == e {
			raiders.Each(func(escort ecs.Entity, _ *Enemy) { events.Enqueue(w, Damage{To: escort, Amount: math.MaxFloat32}) })
		} else if a.Turrets--; a.Turrets == 0 {
			ecs.Get[components.Collider](w, e).Layer = enemyLayer
			events.Publish(w, Exposed{})
		}
	}, systems.Bubble())

	systems.Update2(m, func(w *ecs.World, e ecs.Entity, _ *Turret, r *components.Rotation) {
		r.Angle = components.WrapAngle(aim(w, e) - math.Pi)
	})
	systems.On(m, func(w *ecs.World, e ecs.Entity, _ *Turret, _ attack) {
		muzzle := transform.Of(w, e).Apply(components.V(-38, 0))
		spread := random.Of(w).Range(-.14, .14)
		events.Publish(w, shoot{from: muzzle, angle: aim(w, e) + spread, damage: ecs.Get[Enemy](w, e).Damage})
	})
}

// attack takes turns between its weapons, and adds a fan of flak once the turrets are gone.
func (a *Airship) attack(w *ecs.World, e ecs.Entity) {
	at := transform.Position(w, e)
	a.Attacks++
	weapon := [...]Kind{RocketKind, HornetKind, BombKind}[a.Attacks%3]
	events.Publish(w, Launch{weapon, at.Add(components.V(-60, 80))})
	if a.Turrets > 0 {
		return
	}
	for i := -4.0; i <= 4; i++ {
		events.Publish(w, shoot{from: at.Add(components.V(-270, -12)), angle: aim(w, e) + i*.24, damage: ecs.Get[Enemy](w, e).Damage})
	}
}
