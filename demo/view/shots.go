package view

import (
	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/demo/logic"
	"github.com/tendon/tendon/demo/ui"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/particles"
	"github.com/tendon/tendon/systems/transform"
)

func shots(m *systems.Module) {
	// A shot is too plain to need a figure, so it wears its sprite itself.
	systems.Load(m, func(w *ecs.World, e ecs.Entity, s *logic.Shot) {
		sprite := components.Sprite{Image: "images/flak.png", Layer: shotLayer}
		if s.Friendly {
			sprite.Image, sprite.Origin.X = "images/tracer.png", .3
		}
		ecs.Add(w, e, sprite)
	})
	systems.Update3(m, func(_ *ecs.World, _ ecs.Entity, _ *logic.Shot, life *components.Lifetime, sprite *components.Sprite) {
		sprite.Tint = sprite.Tint.WithAlpha(min(5*life.Left.Seconds()/logic.TracerLife.Seconds(), 1))
	})
	systems.Awake(m, func(w *ecs.World, e ecs.Entity, s *logic.Shot) {
		if at := transform.Position(w, e); !s.Friendly {
			particles.Burst(w, at, 1, flash(ui.Red, 1))
			play(w, "sounds/flak.wav", at)
		}
	})
}
