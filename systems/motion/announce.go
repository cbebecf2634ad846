package motion

import (
	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
)

// announce publishes an event for every change of place. It names each type,
// which saves an indirect call and a copy for each entity that moves.
func announce(m *systems.Module) {
	systems.Change(m, func(w *ecs.World, e ecs.Entity, now *components.Position, old components.Position) {
		events.Publish(w, components.ChangePosition{Entity: e, Old: old, New: *now})
	})
	onReplace(m, func(w *ecs.World, e ecs.Entity, old, now components.Position) {
		events.Enqueue(w, components.ChangePosition{Entity: e, Old: old, New: now})
	})

	systems.Change(m, func(w *ecs.World, e ecs.Entity, now *components.Rotation, old components.Rotation) {
		events.Publish(w, components.ChangeRotation{Entity: e, Old: old, New: *now})
	})
	onReplace(m, func(w *ecs.World, e ecs.Entity, old, now components.Rotation) {
		events.Enqueue(w, components.ChangeRotation{Entity: e, Old: old, New: now})
	})

	systems.Change(m, func(w *ecs.World, e ecs.Entity, now *components.Scale, old components.Scale) {
		events.Publish(w, components.ChangeScale{Entity: e, Old: old, New: *now})
	})
	onReplace(m, func(w *ecs.World, e ecs.Entity, old, now components.Scale) {
		events.Enqueue(w, components.ChangeScale{Entity: e, Old: old, New: now})
	})
}

// former is the last value of a T that its entity lost.
type former[T any] struct{ value T }

// onReplace calls fn when Add gives an entity another T than it had before.
// That is a new component, which Change compares with nothing older. An event
// that fn enqueues comes ahead of the one for any later change.
func onReplace[T comparable](m *systems.Module, fn func(w *ecs.World, e ecs.Entity, old, now T)) {
	formers := ecs.StoreOf[former[T]](m.World())
	systems.Destroy(m, func(w *ecs.World, e ecs.Entity, old *T) {
		if w.Alive(e) {
			formers.Add(e, former[T]{*old})
		}
	})
	systems.Awake(m, func(w *ecs.World, e ecs.Entity, now *T) {
		if old := formers.Get(e); old != nil {
			if old.value != *now {
				fn(w, e, old.value, *now)
			}
			formers.Remove(e)
		}
	})
}
