package main

import (
	"time"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/random"
)

// Ghost chases the player.
type Ghost struct{ Speed float64 }

// Haunt says that it is time for another ghost.
type Haunt struct{}

func Ghosts(m *systems.Module) {
	events.Every(m, 4*time.Second, Haunt{})
	events.Subscribe(m, func(w *ecs.World, _ Haunt) {
		dice := random.Of(w)
		w.Spawn(Ghost{Speed: dice.Range(40, 90)}, components.Position{X: dice.Range(0, width), Y: -30})
	})

	systems.Load(m, func(w *ecs.World, e ecs.Entity, _ *Ghost) {
		ecs.Add(w, e, components.Collider{Radius: 9})
		ecs.Add(w, e, components.Shape{Size: components.V(22, 22), Radius: 7, Color: components.RGB(0xef5350)})
	})

	players := ecs.NewQuery[components.Position](m.World(), ecs.With[Player]())
	systems.Update2(m, func(w *ecs.World, _ ecs.Entity, g *Ghost, at *components.Position) {
		for _, prey := range players.All() {
			*at = components.Position(at.Vec().Toward(prey.Vec(), g.Speed*w.Delta()))
		}
	})
}
