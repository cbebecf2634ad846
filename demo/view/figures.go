package view

import (
	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/animation"
)

// Figure links an entity of the logic to the entity that shows it. It is never saved: Load makes it again.
type Figure struct {
	_    struct{} `save:"-"`
	View ecs.Entity
}

// show gives an entity a figure made of the parts. Call it from Load, which then owns the figure:
// it is destroyed with the component, and before Load runs again.
func show(w *ecs.World, e ecs.Entity, parts ...any) ecs.Entity {
	view := w.Spawn(append(parts, ecs.ChildOf(w.Parent(e)), *ecs.Get[components.Position](w, e), components.Rotation{})...)
	if r := ecs.Get[components.Rotation](w, e); r != nil {
		*ecs.Get[components.Rotation](w, view) = *r
	}
	ecs.Add(w, e, Figure{View: view})
	return view
}

func figures(m *systems.Module) {
	animation.Define(m, "flying", animation.Clip{Frames: []int{0, 1}, FPS: 24, Loop: true})

	systems.On(m, func(w *ecs.World, _ ecs.Entity, f *Figure, ev components.ChangePosition) {
		*ecs.Get[components.Position](w, f.View) = ev.New
	})
	systems.On(m, func(w *ecs.World, _ ecs.Entity, f *Figure, ev components.ChangeRotation) {
		*ecs.Get[components.Rotation](w, f.View) = ev.New
	})
}
