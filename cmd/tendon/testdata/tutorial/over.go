package main

import (
	"fmt"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/engine"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/input"
	"github.com/tendon/tendon/systems/scene"
)

// Defeat ends the round when a ghost touches the player.
func Defeat(m *systems.Module) {
	systems.On(m, func(w *ecs.World, e ecs.Entity, _ *Player, hit components.CollisionEnter) {
		if ecs.Has[Ghost](w, hit.Other) {
			w.Destroy(e)
			events.Publish(w, scene.Push{Name: "over", Args: *ecs.Resource[Score](w)})
		}
	})
}

func overScene() engine.Scene {
	return engine.Scene{
		Name:    "over",
		Overlay: true,
		Args:    engine.Args(Score{}),
		Install: func(w *ecs.World) error { return systems.Install(w, "over", GameOver) },
	}
}

// GameOver shows the result, and starts the next round.
func GameOver(m *systems.Module) {
	events.SubscribeKey(m, Start, func(w *ecs.World, _ input.Pressed) {
		events.Publish(w, scene.Switch{Name: "play"})
	})

	score := ecs.Resource[Score](m.World())
	engine.EachFrame(m, 0, func(c *engine.Canvas) {
		middle := c.Size().Scale(0.5)
		result := fmt.Sprintf("Caught, with a score of %d\nSpace plays again", score.Points)
		c.Shape(middle, components.Shape{Size: c.Size(), Color: components.RGB(0).WithAlpha(0.6)})
		c.Text(middle, components.Text{Value: result, Size: 28})
	})
}
