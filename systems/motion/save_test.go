package motion_test

import (
	"testing"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/internal/kittest"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/motion"
	"github.com/tendon/tendon/systems/transform"
)

func TestMotionGoesOnAfterASaveOrAReload(t *testing.T) {
	type cast struct{ unit ecs.Entity }
	kittest.GoesOnAlike(t, 6, func(w *ecs.World, tick int) {
		switch c := ecs.Resource[cast](w); tick {
		case 0:
			ship := w.Spawn(components.Velocity{X: 3}, components.Spin{Speed: 1})
			c.unit = w.Spawn(position{X: 1}, ecs.ChildOf(ship))
		case 2:
			ecs.Remove[position](w, c.unit)
		case 4:
			ecs.Add(w, c.unit, position{X: 7})
		case 5:
			kittest.Must(t, transform.Reparent(w, c.unit, ecs.Entity{}))
		}
	}, motion.Module, kittest.Logging[moved], func(m *systems.Module) {
		// This writes after Change has run, so an event is owed at every save.
		systems.LateUpdate(m, func(_ *ecs.World, _ ecs.Entity, p *position) { p.Y++ })
	})
}
