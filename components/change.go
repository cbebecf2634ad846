package components

import "github.com/tendon/tendon/ecs"

// ChangePosition is published by the motion module in each tick in which an
// entity's own [Position] has changed, however it was written. A child that is
// only carried along by its parent gets none.
type ChangePosition struct {
	Entity   ecs.Entity
	Old, New Position
}

// Target returns the entity that moved.
func (c ChangePosition) Target() ecs.Entity { return c.Entity }

// ChangeRotation is to [Rotation] what [ChangePosition] is to Position.
type ChangeRotation struct {
	Entity   ecs.Entity
	Old, New Rotation
}

// Target returns the entity that turned.
func (c ChangeRotation) Target() ecs.Entity { return c.Entity }

// ChangeScale is to [Scale] what [ChangePosition] is to Position.
type ChangeScale struct {
	Entity   ecs.Entity
	Old, New Scale
}

// Target returns the entity that was resized.
func (c ChangeScale) Target() ecs.Entity { return c.Entity }

// Teleported says that an entity, with its descendants, jumped to where it is
// now. Publish it after you wrap, respawn or reuse one: it is then not drawn on
// its way between two ticks, a Fast [Collider] hits nothing on that way, and a
// [Body] is not carried by the floor that it has left.
type Teleported struct{ Entity ecs.Entity }

// Target returns the entity that jumped.
func (t Teleported) Target() ecs.Entity { return t.Entity }
