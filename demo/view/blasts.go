package view

import (
	"math"
	"strconv"
	"time"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/demo/logic"
	"github.com/tendon/tendon/demo/ui"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/animation"
	"github.com/tendon/tendon/systems/camera"
	"github.com/tendon/tendon/systems/particles"
	"github.com/tendon/tendon/systems/transform"
	"github.com/tendon/tendon/systems/tween"
)

func blasts(m *systems.Module) {
	animation.Define(m, "blast", animation.Clip{Frames: []int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}, FPS: 22})
	systems.On(m, func(w *ecs.World, e ecs.Entity, _ *fireball, _ components.AnimationEnded) { w.Destroy(e) })

	systems.On(m, func(w *ecs.World, e ecs.Entity, f *Figure, ev logic.Damage) {
		glare := components.Color{R: 3.5, G: 3, B: 2.6, A: 1}
		if ecs.Has[logic.Airship](w, e) {
			glare = components.Color{R: 1.35, G: 1.2, B: 1.1, A: 1} // it is hit all the time, and fills the screen
		}
		tween.Start(w, f.View, tween.Tint(components.RGB(0xffffff), 130*time.Millisecond).From(glare))
		particles.Burst(w, ev.At, 5, sparks(ui.Amber))
		play(w, "sounds/hit.wav", ev.At)
	})

	// Destroy runs however an entity goes, and its other components can still be read.
	systems.Destroy(m, func(w *ecs.World, e ecs.Entity, h *logic.Health) {
		if h.Now > 0 || ecs.Has[logic.City](w, e) {
			return
		}
		at := transform.Position(w, e)
		events.Publish(w, blast{at, min(.5+math.Sqrt(h.Max)/4, 2)})
		if ecs.Has[logic.Airship](w, e) {
			wreck(w, at)
		}
	})
	events.Subscribe(m, explode)
	events.Subscribe(m, func(w *ecs.World, ev logic.Scored) {
		float(w, ev.At, ui.Text(strconv.Itoa(ev.Points), 20, ui.Paper))
	})
}

type fireball struct{}

type blast struct {
	At   components.Vec2
	Size float64
}

func explode(w *ecs.World, b blast) {
	w.Spawn(fireball{}, components.Position(b.At), components.Velocity{X: -citySpeed}, components.Uniform(b.Size),
		components.Rotation{Angle: b.At.X}, components.Animation{Clip: "blast"},
		components.Sprite{Image: "images/explosion.json", Layer: fireLayer})
	particles.Burst(w, b.At, 1, flash(0xa04820, 6*b.Size))
	particles.Burst(w, b.At, int(20*b.Size), sparks(ui.Amber))
	particles.Burst(w, b.At, int(5*b.Size), smoke())
	camera.Of(w).Shake(4*b.Size, 300*time.Millisecond)
	if b.Size > 1.2 {
		play(w, "sounds/rumble.wav", b.At)
	} else {
		play(w, "sounds/blast.wav", b.At)
	}
}

// wreck lets the airship sink out of the sky, in a chain of explosions.
func wreck(w *ecs.World, at components.Vec2) {
	const burns = 2200 * time.Millisecond
	fall := components.V(-40, 80)
	w.Spawn(components.Position(at), components.Velocity(fall), components.Rotation{}, components.Spin{Speed: -.14},
		components.Sprite{Image: "images/airship.json", Layer: airshipLayer, Tint: components.RGB(0xc08070)},
		components.Lifetime{Left: burns}, tween.Fade(0, burns).Ease(tween.InCubic))
	for i := range 18 {
		after := burns * time.Duration(i) / 20
		spot := components.Polar(float64(i)*2.4, math.Sqrt(float64(i)/18)).Mul(components.V(250, 70))
		events.After(w, after, blast{at.Add(spot).Add(fall.Scale(after.Seconds())), 1.8})
	}
}

// float shows a word that drifts up for a moment.
func float(w *ecs.World, at components.Vec2, text components.Text) {
	text.Layer = labelLayer
	w.Spawn(text, components.Position{X: at.X, Y: at.Y - 30}, components.Velocity{Y: -50}, components.Lifetime{Left: 800 * time.Millisecond})
}
