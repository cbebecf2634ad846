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
	glow := func(w *ecs.World, rgb uint32, size components.Scale) {
		w.Spawn(components.Position{X: logic.Width / 2, Y: 560}, size, tween.Fade(1, 5*time.Second).Ease(tween.InOutSine),
			components.Sprite{Image: "images/glow.png", Layer: farLayer, Blend: components.BlendAdd, Tint: components.RGB(rgb).WithAlpha(0)})
	}
	events.SubscribeKey(m, logic.Win, func(w *ecs.World, _ logic.Flow) {
		glow(w, 0x904418, components.Scale{X: 150, Y: 44})
		glow(w, 0xa07010, components.Scale{X: 34, Y: 20})
	})
}
