package logic

import (
	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/transform"
)

// Score is a resource. Kills in a row raise a multiplier, and any harm to the plane or the city ends the row.
type Score struct{ Points, Row int }

// Multiplier is what the next kill's points are multiplied by.
func (s Score) Multiplier() int { return min(1+s.Row/5, 5) }

// Scored says what a kill was worth.
type Scored struct {
	Points int
	At     components.Vec2
}

const cityBonus = 2000 // after each battle, for a city without a scratch

func score(m *systems.Module) {
	s, run := ecs.Resource[Score](m.World()), ecs.Resource[Run](m.World())

	systems.On(m, func(w *ecs.World, e ecs.Entity, en *Enemy, _ Killed) {
		if !run.Phase.Over() {
			points := en.Score * s.Multiplier()
			s.Points, s.Row = s.Points+points, s.Row+1
			events.Publish(w, Scored{points, transform.Position(w, e)})
		}
	})
	events.Subscribe(m, func(_ *ecs.World, ev Damage) {
		if ev.To == run.Player || ev.To == run.City {
			s.Row = 0
		}
	})
	events.Subscribe(m, func(w *ecs.World, _ AllClear) {
		if !run.Phase.Over() {
			s.Points += int(cityBonus * condition(w, run.City))
		}
	}, events.Priority(1)) // before the flow announces a win with the final score
}
