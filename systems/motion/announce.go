package motion

import (
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
)

// former is the last value of a T that its entity lost.
type former[T any] struct{ value T }

// announce publishes an event for every change to a T.
func announce[T comparable, E any](m *systems.Module, event func(e ecs.Entity, old, now T) E) {
	systems.Change(m, func(w *ecs.World, e ecs.Entity, now *T, old T) {
		events.Publish(w, event(e, old, *now))
	})

	// A value written with Add is a new component, which Change compares with
	// nothing before it. Queued, its event comes ahead of any later change's.
	formers := ecs.StoreOf[former[T]](m.World())
	systems.Destroy(m, func(w *ecs.World, e ecs.Entity, old *T) {
		if w.Alive(e) {
			formers.Add(e, former[T]{*old})
		}
	})
	systems.Awake(m, func(w *ecs.World, e ecs.Entity, now *T) {
		if old := formers.Get(e); old != nil {
			if old.value != *now {
				events.Enqueue(w, event(e, old.value, *now))
			}
			formers.Remove(e)
		}
	})
}
