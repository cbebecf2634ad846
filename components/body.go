package components

import "github.com/tendon/tendon/ecs"

// Body makes package collision move an entity, and slide its [Collider] along
// the solid ones that it meets. Steer it through its Velocity field, and give
// the entity no [Velocity] component, which would move it through walls.
type Body struct {
	// Velocity is in world units a second. What points into a surface is taken off.
	Velocity Vec2
	// Gravity pulls against Up, in world units a second squared.
	Gravity float64
	// Up tells floors from ceilings. Zero stands for the top of the screen.
	Up Vec2
	// MaxSlope is the angle of the steepest floor, in radians, up to 85°.
	// Zero stands for 50°. Anything steeper is a wall.
	MaxSlope float64
	// TopDown makes every surface a wall, for games that are seen from above.
	TopDown bool
	// DropThrough lets the body pass one-way colliders. One tick of it is
	// enough to fall from one.
	DropThrough bool

	// OnFloor reports that the last move ended on a floor. OnWall and
	// OnCeiling report that one was in its way.
	OnFloor, OnWall, OnCeiling bool
	// Floor is what the body stands on. It carries the body when it moves.
	Floor ecs.Entity
	// FloorNormal and WallNormal are the ways that those surfaces face, or zero.
	FloorNormal, WallNormal Vec2
}
