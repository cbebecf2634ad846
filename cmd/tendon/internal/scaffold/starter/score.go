package main

import (
	"fmt"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/engine"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
)

// Score is a resource: a world has one, and no entity owns it.
type Score struct {
	Points int
}

// Scoring counts what is collected, and shows it.
func Scoring(m *systems.Module) {
	score := ecs.Resource[Score](m.World())

	events.Subscribe(m, func(w *ecs.World, ev Collected) {
		score.Points += ev.Value
	})

	engine.EachFrame(m, 10, func(c *engine.Canvas) {
		c.Text(components.V(width/2, 20), components.Text{Value: fmt.Sprint("Score ", score.Points), Size: 20})
	})
}
