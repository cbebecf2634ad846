package main

import (
	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/random"
)

// Coin is there to be collected.
type Coin struct {
	Value int
}

// Collected is an event. Any Go type can be one.
type Collected struct {
	Value int
}

// Coins scatters coins, and replaces those that the player touches.
func Coins(m *systems.Module) {
	systems.Awake(m, func(w *ecs.World, e ecs.Entity, _ *Coin) {
		dice := random.Of(w)
		ecs.Add(w, e, components.Position{X: dice.Range(20, width-20), Y: dice.Range(50, height-20)})
		ecs.Add(w, e, components.Collider{Radius: 11})
		ecs.Add(w, e, components.Sprite{Image: "coin.png", Layer: -1})
	})

	// On hears an event that is aimed at an entity with the component.
	systems.On(m, func(w *ecs.World, e ecs.Entity, c *Coin, hit components.CollisionEnter) {
		if ecs.Has[Player](w, hit.Other) {
			events.Publish(w, Collected{Value: c.Value})
			w.Spawn(*c)
			w.Destroy(e)
		}
	})
}
