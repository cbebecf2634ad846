package logic

import (
	"math"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/transform"
)

// Hornet is a fighter that weaves, and shoots at the player while the player is ahead of it.
type Hornet struct{ Age float64 }

func hornets(m *systems.Module) {
	defineEnemy(m, HornetKind, components.V(70, 32), Hornet{})

	systems.Update2(m, func(w *ecs.World, e ecs.Entity, h *Hornet, en *Enemy) {
		h.Age += w.Delta()
		fly(w, e, .5*math.Cos(2*h.Age), en.Speed)
	})
	systems.On(m, func(w *ecs.World, e ecs.Entity, _ *Hornet, _ attack) {
		if angle := aim(w, e); math.Cos(angle) < -.5 {
			muzzle := transform.Of(w, e).Apply(components.V(-40, 0))
			events.Publish(w, shoot{from: muzzle, angle: angle, damage: ecs.Get[Enemy](w, e).Damage})
		}
	})
}
