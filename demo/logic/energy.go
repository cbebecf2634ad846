package logic

import (
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/systems"
)

// Energy feeds the guns and the boost. An empty tank stalls the plane until it has partly refilled.
type Energy struct {
	Level   float64
	Rest    float64 // seconds since it was last drawn on
	Stalled bool
}

const (
	restNeeded   = .3 // seconds before the tank starts to refill
	stallRefill  = .5 // times the usual rate
	restartShare = .4 // of a full tank
)

// Spend draws on the tank, and reports whether there was anything to draw.
func (tank *Energy) Spend(amount float64) bool {
	if tank.Stalled || tank.Level == 0 {
		return false
	}
	tank.Level, tank.Rest = max(tank.Level-amount, 0), 0
	return true
}

func energy(m *systems.Module) {
	systems.Awake(m, func(w *ecs.World, e ecs.Entity, tank *Energy) {
		tank.Level = stat(w, e, Capacity)
	})
	systems.Update(m, func(w *ecs.World, e ecs.Entity, tank *Energy) {
		if tank.Level == 0 && !tank.Stalled {
			tank.Stalled = true
			Announce(w, EnergyEmpty)
		}
		full, rate := stat(w, e, Capacity), stat(w, e, Recharge)
		if tank.Stalled {
			rate *= stallRefill
			tank.Stalled = tank.Level < full*restartShare
		}
		if tank.Rest += w.Delta(); tank.Rest > restNeeded {
			tank.Level = min(tank.Level+rate*w.Delta(), full)
		}
	})
}
