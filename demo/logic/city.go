package logic

import (
	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
)

// City is what the player defends. Its Health falls with each bomb that lands.
type City struct{}

// Bomb falls on the city, unless it is shot first.
type Bomb struct{ Age float64 }

const cityRepair = 18 // between two battles

func spawnCity(w *ecs.World) ecs.Entity { return w.Spawn(City{}, Health{Max: 100}) }

func city(m *systems.Module) {
	defineEnemy(m, BombKind, components.V(40, 30), Bomb{})

	systems.Update3(m, func(w *ecs.World, e ecs.Entity, b *Bomb, en *Enemy, at *components.Position) {
		b.Age += w.Delta()
		fly(w, e, -1.35*b.Age/(b.Age+.3), en.Speed*min(.5+b.Age/2, 1.4))
		if at.Y >= Ground {
			events.Publish(w, Damage{To: ecs.Resource[Run](w).City, Amount: en.Damage, At: at.Vec()})
			w.Destroy(e)
		}
	})
	systems.OnAll(m, func(w *ecs.World, e ecs.Entity, _ *City, _ Refitted) { ecs.Get[Health](w, e).Heal(cityRepair) })
}
