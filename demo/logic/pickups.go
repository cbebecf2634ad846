package logic

import (
	"time"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/numeric"
	"github.com/tendon/tendon/systems/random"
	"github.com/tendon/tendon/systems/transform"
)

// Pickup is a gift that a downed enemy leaves behind.
type Pickup uint8

// The pick-ups.
const (
	Repair Pickup = iota
	Refuel
	Frenzy
)

// Collected says that the player has flown into a pick-up.
type Collected struct {
	Pickup Pickup
	At     components.Vec2
}

// Overdrive makes the guns fire faster, and for free, for as long as the plane has it.
type Overdrive struct{}

type overdriveEnds struct{ plane ecs.Entity }

func (ev overdriveEnds) Target() ecs.Entity { return ev.plane }

func pickups(m *systems.Module) {
	prefab := m.World().Prefab(Repair, components.Position{}, components.Velocity{},
		components.Lifetime{Left: 14 * time.Second},
		components.Collider{Radius: 44, Layer: hazardLayer, Mask: playerLayer})

	systems.On(m, func(w *ecs.World, e ecs.Entity, en *Enemy, _ Killed) {
		if random.Of(w).Chance(en.Loot) {
			launch(w, prefab, transform.Position(w, e), components.V(-110, 0))
		}
	})
	systems.Awake(m, func(w *ecs.World, _ ecs.Entity, p *Pickup) { *p = Pickup(random.Of(w).IntN(3)) })
	systems.On(m, func(w *ecs.World, e ecs.Entity, p *Pickup, hit components.CollisionEnter) {
		if w.Alive(hit.Other) {
			p.giveTo(w, hit.Other)
			events.Publish(w, Collected{*p, transform.Position(w, e)})
			w.Destroy(e)
		}
	})

	// Adding Overdrive again destroys the old one, and its timer with it, so the effect is renewed and never stacks.
	systems.Awake(m, func(w *ecs.World, e ecs.Entity, _ *Overdrive) {
		numeric.Add(w, e, FireRate, numeric.Modifier{Percent: 70, Source: "overdrive"})
		numeric.Add(w, e, ShotCost, numeric.Modifier{Percent: -100, Source: "overdrive"})
		events.After(w.Owner(e), 7*time.Second, overdriveEnds{e})
	})
	systems.On(m, func(w *ecs.World, e ecs.Entity, _ *Overdrive, _ overdriveEnds) { ecs.Remove[Overdrive](w, e) })
	systems.Destroy(m, func(w *ecs.World, e ecs.Entity, _ *Overdrive) {
		numeric.RemoveSource[Stat](w, e, "overdrive")
	})
}

func (p Pickup) giveTo(w *ecs.World, plane ecs.Entity) {
	switch p {
	case Repair:
		ecs.Get[Health](w, plane).Heal(20)
	case Refuel:
		ecs.Get[Energy](w, plane).Level = stat(w, plane, Capacity)
	case Frenzy:
		ecs.Add(w, plane, Overdrive{})
	}
}
