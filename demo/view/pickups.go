package view

import (
	"time"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/demo/logic"
	"github.com/tendon/tendon/demo/ui"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/particles"
	"github.com/tendon/tendon/systems/tween"
)

func pickups(m *systems.Module) {
	looks := [...]struct {
		icon ui.Icon
		name string
		rgb  uint32
	}{
		logic.Repair: {ui.HullIcon, "Repair", ui.Green},
		logic.Refuel: {ui.EnergyIcon, "Full tank", ui.Cyan},
		logic.Frenzy: {ui.RateIcon, "Overdrive", ui.Amber},
	}

	systems.Load(m, func(w *ecs.World, e ecs.Entity, p *logic.Pickup) {
		sprite := looks[*p].icon.Sprite()
		sprite.Layer = shotLayer
		view := show(w, e, sprite, components.Uniform(.5))
		tween.Start(w, view, tween.Resize(components.V(.62, .62), 400*time.Millisecond).Ease(tween.InOutSine).Yoyo().Repeat(tween.Forever))
	})
	events.Subscribe(m, func(w *ecs.World, ev logic.Collected) {
		look := looks[ev.Pickup]
		particles.Burst(w, ev.At, 20, sparks(look.rgb))
		float(w, ev.At, ui.Text(look.name, 22, look.rgb))
		play(w, "sounds/pickup.wav", ev.At)
	})
}
