package screens

import (
	"errors"
	"slices"
	"time"

	"github.com/tendon/tendon/demo/logic"
	"github.com/tendon/tendon/demo/profile"
	"github.com/tendon/tendon/demo/view"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/engine"
	"github.com/tendon/tendon/engine/sound"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/random"
	"github.com/tendon/tendon/systems/scene"
)

// Fight is the battle scene, with one more module that leads it: the menus for a person, or the pilot.
func Fight(lead func(*systems.Module), seed func() uint64) engine.Scene {
	return engine.Scene{
		Name:    Battle,
		Layers:  view.Layers(),
		Install: func(w *ecs.World) error { return errors.Join(logic.Install(w), view.Install(w), module(lead)(w)) },
		Fill: func(w *ecs.World) error {
			random.Seed(w, seed())
			logic.Begin(w)
			return nil
		},
	}
}

// battle opens the other screens as the flow of the game asks for them.
func (s screens) battle(m *systems.Module) {
	events.SubscribeKey(m, logic.Pause, func(w *ecs.World, _ logic.Flow) { events.Publish(w, scene.Push{Name: Pause}) })

	systems.Awake(m, func(w *ecs.World, _ ecs.Entity, o *logic.Offer) {
		sound.Play(w, "sounds/win.wav")
		events.Publish(w, scene.Push{Name: Refit, Args: *o})
	})
	events.Subscribe(m, func(w *ecs.World, ev scene.Resumed) {
		if choice, ok := ev.Result.(logic.Choose); ok {
			events.Publish(w, choice)
		}
	})

	end := func(w *ecs.World, ev logic.Flow) {
		record := s.profile.Finish(ev.Status.Score)
		events.After(w, 2500*time.Millisecond, outcome{ev.Status, record}) // time to watch the last explosion
	}
	events.SubscribeKey(m, logic.Win, end)
	events.SubscribeKey(m, logic.GameOver, end)
	events.Subscribe(m, func(w *ecs.World, o outcome) { events.Publish(w, scene.Push{Name: Result, Args: o}) })
}

// SaveRun keeps the run that is being played, if there is one, for Continue.
func SaveRun(g *engine.Game, p *profile.Profile) error {
	stack := g.Stack()
	if len(stack) == 0 || stack[0] != Battle || slices.Contains(stack, Result) {
		return nil
	}
	// World is the top scene's. Asking a menu's for a Run would make one there, and save it.
	if len(stack) == 1 && ecs.Resource[logic.Run](g.World()).Phase.Over() {
		return nil
	}
	return p.SaveRun(g)
}
