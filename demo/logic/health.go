package logic

import (
	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
)

// Health is how much more an entity can take. It starts full.
type Health struct{ Now, Max float64 }

// Heal restores up to the amount.
func (h *Health) Heal(amount float64) { h.Now = min(h.Now+amount, h.Max) }

// resize changes the maximum, and keeps the damage taken short of killing.
func (h *Health) resize(to float64) {
	if to != h.Max {
		h.Now, h.Max = max(h.Now+to-h.Max, 1), to
	}
}

// Damage hurts an entity that has Health.
type Damage struct {
	To     ecs.Entity
	Amount float64
	At     components.Vec2
}

// Target is the entity that is hurt.
func (ev Damage) Target() ecs.Entity { return ev.To }

// Killed is published just before an entity with no health left is destroyed.
type Killed struct{ Entity ecs.Entity }

// Target is the entity that dies.
func (ev Killed) Target() ecs.Entity { return ev.Entity }

func health(m *systems.Module) {
	systems.Awake(m, func(_ *ecs.World, _ ecs.Entity, h *Health) { h.Now = h.Max })
	systems.On(m, func(w *ecs.World, e ecs.Entity, h *Health, ev Damage) {
		if h.Now -= ev.Amount; h.Now <= 0 {
			events.Publish(w, Killed{e})
			w.Destroy(e)
		}
	})
}

// condition is the share of its health that an entity has left.
func condition(w *ecs.World, e ecs.Entity) float64 {
	if h := ecs.Get[Health](w, e); h != nil {
		return max(h.Now, 0) / h.Max
	}
	return 0
}
