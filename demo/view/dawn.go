package view

import (
	"time"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/demo/logic"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/tween"
)

// dawn raises the sun behind the city when the night is won.
func dawn(m *systems.Module) {
	events.SubscribeKey(m, logic.Win, func(w *ecs.World, _ logic.Flow) {
		for _, glow := range []struct {
			rgb  uint32
			size components.Vec2
		}{{0xb08a70, components.V(150, 48)}, {0xffc060, components.V(34, 18)}} {
			w.Spawn(components.Position{X: logic.Width / 2, Y: 560}, components.Scale(glow.size),
				components.Sprite{Image: "images/glow.png", Layer: farLayer, Blend: components.BlendAdd, Tint: components.RGB(glow.rgb).WithAlpha(0)},
				tween.Fade(1, 5*time.Second).Ease(tween.InOutSine))
		}
	})
}
