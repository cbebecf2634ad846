package view

import (
	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/demo/logic"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/particles"
	"github.com/tendon/tendon/systems/transform"
)

func raiders(m *systems.Module) {
	systems.Load(m, func(w *ecs.World, e ecs.Entity, en *logic.Enemy) {
		sprite := components.Sprite{Image: "images/" + string(en.Kind) + ".json", Layer: planeLayer}
		if en.Kind == logic.AirshipKind {
			sprite.Layer = airshipLayer
		}
		show(w, e, sprite, components.Animation{Clip: "flying"})
	})

	// Awake, unlike Load, runs once: a bomb does not whistle again when a save is read.
	systems.Awake(m, func(w *ecs.World, e ecs.Entity, _ *logic.Bomb) {
		play(w, "sounds/whistle.wav", transform.Position(w, e))
	})
	systems.Update2(m, func(w *ecs.World, _ ecs.Entity, _ *logic.Rocket, f *Figure) {
		particles.Burst(w, transform.Of(w, f.View).Apply(components.V(36, 0)), 1, embers())
	})

	// What is badly hurt trails smoke.
	systems.Update2(m, func(w *ecs.World, _ ecs.Entity, h *logic.Health, f *Figure) {
		if h.Now < h.Max*.45 && systems.Ticks(w)%4 == 0 {
			particles.Burst(w, transform.Position(w, f.View), 1, smoke())
		}
	})
}
