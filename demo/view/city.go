package view

import (
	"math"
	"time"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/demo/logic"
	"github.com/tendon/tendon/demo/ui"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/engine"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/particles"
)

func city(m *systems.Module) {
	// A bomb that lands starts a fire, which drifts away with the waterfront.
	systems.On(m, func(w *ecs.World, _ ecs.Entity, _ *logic.City, ev logic.Damage) {
		events.Publish(w, blast{ev.At.Add(components.V(0, -15)), 1.3})
		for _, emitter := range []particles.Emitter{{Rate: 36, Effect: flames()}, {Rate: 7, Effect: plume()}} {
			w.Spawn(emitter, components.Position(ev.At), components.Velocity{X: -citySpeed}, components.Lifetime{Left: 18 * time.Second})
		}
	})

	// The more of it has burnt, the redder the horizon.
	engine.EachFrame(m, farLayer, func(c *engine.Canvas) {
		if burnt := 1 - logic.StatusOf(c.World()).City; burnt > 0 {
			tint := components.RGB(0xff4018).WithAlpha(burnt * (.85 + .06*math.Sin(clock(c)*7)))
			glow := components.Sprite{Image: "images/glow.png", Blend: components.BlendAdd, Tint: tint}
			ui.Stretch(c, components.V(logic.Width/2, logic.Ground), 0, components.V(60, 11), glow)
		}
	})
}
