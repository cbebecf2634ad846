package logic

import (
	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/transform"
)

// Bomber is slow and tough, and bombs the city all the way across.
type Bomber struct{}

func bombers(m *systems.Module) {
	defineEnemy(m, BomberKind, components.V(150, 46), Bomber{})

	systems.Update2(m, func(w *ecs.World, e ecs.Entity, _ *Bomber, en *Enemy) { fly(w, e, 0, en.Speed) })
	systems.On(m, func(w *ecs.World, e ecs.Entity, _ *Bomber, _ attack) {
		if at := transform.Position(w, e); at.X > 120 && at.X < Width-120 {
			events.Publish(w, Launch{BombKind, at.Add(components.V(0, 24))})
		}
	})
}
