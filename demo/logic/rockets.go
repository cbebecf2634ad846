package logic

import (
	"math"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/systems"
)

// Rocket is fast and homes in on the player, but it turns slowly and never turns back.
type Rocket struct{}

const rocketTurn = .8 // radians per second

func rockets(m *systems.Module) {
	defineEnemy(m, RocketKind, components.V(66, 24), Rocket{})

	systems.Update3(m, func(w *ecs.World, e ecs.Entity, _ *Rocket, en *Enemy, r *components.Rotation) {
		climb, most := r.Angle, rocketTurn*w.Delta()
		if want := components.WrapAngle(aim(w, e) - math.Pi); math.Abs(want) < 1 {
			climb += min(max(want-climb, -most), most)
		}
		fly(w, e, climb, en.Speed)
	})
}
