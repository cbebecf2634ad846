package components

// Position is where an entity is, relative to its parent or, with no parent,
// to the world. Position(v) converts a [Vec2].
type Position struct{ X, Y float64 }

// Vec returns the position as a vector.
func (p Position) Vec() Vec2 { return Vec2(p) }

// Move adds by to the position.
func (p *Position) Move(by Vec2) { *p = Position(p.Vec().Add(by)) }

// Rotation turns an entity and its descendants about the entity's position.
type Rotation struct {
	// Angle is in radians, relative to the parent.
	Angle float64
}

// Scale stretches an entity and its descendants along the entity's own axes.
// An entity without one has the scale {1, 1}. Zero shrinks it to nothing, and
// a negative value mirrors it.
type Scale struct{ X, Y float64 }

// Uniform returns the scale that is k along both axes.
func Uniform(k float64) Scale { return Scale{k, k} }

// Vec returns the scale as a vector.
func (s Scale) Vec() Vec2 { return Vec2(s) }

// Velocity is what the motion module adds to [Position] per second.
// Velocity(v) converts a [Vec2].
type Velocity struct{ X, Y float64 }

// Vec returns the velocity as a vector.
func (v Velocity) Vec() Vec2 { return Vec2(v) }

// Spin is what the motion module adds to [Rotation] per second.
type Spin struct {
	// Speed is in radians per second.
	Speed float64
}
