package logic

import (
	"math"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/random"
)

// Diver comes in high, dives to drop one bomb too low to be caught, and climbs away.
type Diver struct {
	DiveAt  float64 // the x at which it tips over
	Dropped bool
}

const releaseY = 470

func divers(m *systems.Module) {
	defineEnemy(m, DiverKind, components.V(90, 36), Diver{})

	systems.Awake(m, func(w *ecs.World, _ ecs.Entity, d *Diver) { d.DiveAt = random.Of(w).Range(650, 950) })
	systems.Update4(m, func(w *ecs.World, e ecs.Entity, d *Diver, en *Enemy, at *components.Position, r *components.Rotation) {
		if !d.Dropped && at.Y > releaseY && at.X < Width {
			d.Dropped = true
			events.Publish(w, Launch{BombKind, at.Vec()})
		}
		var climb float64
		if d.Dropped {
			climb = .7
		} else if at.X < d.DiveAt {
			climb = -1
		}
		climb = r.Angle + (climb-r.Angle)*3*w.Delta()
		fly(w, e, climb, en.Speed*(1+.6*math.Abs(climb)))
	})
}
