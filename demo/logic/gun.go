package logic

import (
	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/input"
)

// Gun fires while the trigger is held and there is energy.
type Gun struct{ Reloading bool }

// Fired says that a gun has gone off.
type Fired struct{ Gun ecs.Entity }

// Target is the entity with the gun.
func (ev Fired) Target() ecs.Entity { return ev.Gun }

type reloaded struct{ gun ecs.Entity }

func (ev reloaded) Target() ecs.Entity { return ev.gun }

func gun(m *systems.Module) {
	systems.Update3(m, func(w *ecs.World, e ecs.Entity, g *Gun, tank *Energy, at *components.Position) {
		if g.Reloading || !input.Player(w, 0).Down(Fire) || !tank.Spend(stat(w, e, ShotCost)) {
			return
		}
		g.Reloading = true
		events.After(w.Owner(e), seconds(1/stat(w, e, FireRate)), reloaded{e})

		barrels := stat(w, e, Barrels)
		for side := (1 - barrels) / 2; side < barrels/2; side++ {
			muzzle := at.Vec().Add(components.V(56, side*14))
			events.Publish(w, shoot{from: muzzle, angle: side * .035, damage: stat(w, e, Firepower), friendly: true})
		}
		events.Publish(w, Fired{e})
	})
	systems.On(m, func(_ *ecs.World, _ ecs.Entity, g *Gun, _ reloaded) { g.Reloading = false })
}
