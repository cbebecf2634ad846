package view

import (
	"time"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/demo/logic"
	"github.com/tendon/tendon/demo/ui"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/engine/sound"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/camera"
	"github.com/tendon/tendon/systems/particles"
	"github.com/tendon/tendon/systems/transform"
)

func plane(m *systems.Module) {
	systems.Load(m, func(w *ecs.World, e ecs.Entity, _ *logic.Player) {
		show(w, e, components.Sprite{Image: "images/player.json", Layer: planeLayer}, components.Animation{Clip: "flying"})
	})

	// The nose follows the climb, and the trail tells the state of the engine.
	systems.Update3(m, func(w *ecs.World, e ecs.Entity, p *logic.Player, f *Figure, v *components.Velocity) {
		ecs.Get[components.Rotation](w, f.View).Angle = v.Y / 1700
		tail := transform.Of(w, f.View).Apply(components.V(-46, 0))
		switch {
		case ecs.Get[logic.Energy](w, e).Stalled:
			particles.Burst(w, tail, 1, smoke())
		case p.Boosting:
			particles.Burst(w, tail, 3, trail(0x1868a0, .6))
		case ecs.Has[logic.Overdrive](w, e):
			particles.Burst(w, tail, 2, trail(0x804008, .45))
		default:
			particles.Burst(w, tail, 2, trail(0x182848, .4))
		}
	})

	systems.On(m, func(w *ecs.World, _ ecs.Entity, at *components.Position, _ logic.Fired) {
		particles.Burst(w, at.Vec().Add(components.V(62, 0)), 1, flash(ui.Cyan, .9))
		play(w, "sounds/shot.wav", at.Vec())
	})
	systems.On(m, func(w *ecs.World, _ ecs.Entity, _ *logic.Player, ev logic.Damage) {
		camera.Of(w).Shake(9, 300*time.Millisecond)
		play(w, "sounds/hurt.wav", ev.At)
	})
	events.SubscribeKey(m, logic.EnergyEmpty, func(w *ecs.World, _ logic.Flow) { sound.Play(w, "sounds/stall.wav") })
}
