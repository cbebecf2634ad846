// Package lifetime destroys entities when their time is up.
package lifetime

import (
	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
)

// Module counts every Lifetime down during Update, in the system
// "lifetime.expire". At zero it publishes Expired, then destroys the entity.
func Module(m *systems.Module) {
	systems.Update(m, countDown, systems.Named("lifetime.expire"))
}

func countDown(w *ecs.World, e ecs.Entity, life *components.Lifetime) {
	if step := systems.Step(w); life.Left > step {
		life.Left -= step
		return
	}
	life.Left = 0
	events.Publish(w, components.Expired{Entity: e})
	if life = ecs.Get[components.Lifetime](w, e); life != nil && life.Left <= 0 {
		w.Destroy(e)
	}
}
