// Package view is what a battle looks and sounds like. It follows the logic through lifecycle systems and events,
// and never changes it: take the view away and the same game is played.
package view

import (
	"errors"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/demo/logic"
	"github.com/tendon/tendon/demo/ui"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/engine"
	"github.com/tendon/tendon/engine/sound"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/animation"
	"github.com/tendon/tendon/systems/particles"
	"github.com/tendon/tendon/systems/tween"
)

// Layers, from the back.
const (
	skyLayer = iota
	farLayer
	cityLayer
	smokeLayer
	airshipLayer
	planeLayer
	shotLayer
	fireLayer
	labelLayer
)

// Layers tells the engine how each layer follows the camera: the far ones shake less.
func Layers() map[int]engine.Layer {
	return map[int]engine.Layer{skyLayer: {Screen: true}, farLayer: {Distance: .7}, ui.Layer: {Screen: true}}
}

// Install adds the view to a world that has the logic.
func Install(w *ecs.World) error {
	return errors.Join(
		systems.Install(w, "animation", animation.Module),
		systems.Install(w, "tween", tween.Module),
		systems.Install(w, "particles", particles.Module),
		systems.Install(w, "view.backdrop", Backdrop),
		systems.Install(w, "view.figures", figures),
		systems.Install(w, "view.plane", plane),
		systems.Install(w, "view.raiders", raiders),
		systems.Install(w, "view.shots", shots),
		systems.Install(w, "view.pickups", pickups),
		systems.Install(w, "view.blasts", blasts),
		systems.Install(w, "view.city", city),
		systems.Install(w, "view.dawn", dawn),
		systems.Install(w, "view.hud", hud),
		systems.Install(w, "view.banners", banners),
		systems.Install(w, "view.music", music),
	)
}

// play plays an effect from the side of the screen on which it happens.
func play(w *ecs.World, name string, at components.Vec2) {
	sound.Play(w, name, sound.Pan(min(max(at.X/logic.Width-.5, -.5), .5)))
}
