package components

import "github.com/tendon/tendon/ecs"

// Contact tells Entity that it touches Other.
type Contact struct {
	Entity ecs.Entity
	// Other may have been destroyed by a handler of its own side of the event.
	Other ecs.Entity
	// Layer is that of Other.
	Layer Layers
	// Point is where they meet, in world space.
	Point Vec2
	// Normal points out of Other, towards Entity.
	Normal Vec2
	// Depth is how far Entity must go along Normal to be clear of Other. It is
	// zero at the impact of a Fast collider, and where a [Body] was stopped.
	Depth float64
}

// CollisionEnter is published to each of two entities that begin to touch.
type CollisionEnter Contact

// Target returns the entity that is told.
func (c CollisionEnter) Target() ecs.Entity { return c.Entity }

// CollisionStay is published to each of two entities in every later tick in
// which they still touch.
type CollisionStay Contact

// Target returns the entity that is told.
func (c CollisionStay) Target() ecs.Entity { return c.Entity }

// CollisionExit is published to each of two entities that no longer touch, also
// when one of them was destroyed or disabled, or lost its [Collider].
type CollisionExit struct {
	Entity, Other ecs.Entity
	// Layer is the one that Other had while they touched.
	Layer Layers
}

// Target returns the entity that is told.
func (c CollisionExit) Target() ecs.Entity { return c.Entity }
