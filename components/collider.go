package components

// Layers is a set of up to 32 collision layers, one to a bit.
type Layers uint32

// Collider gives an entity a shape that package collision watches. Set one of
// Radius, Size and Points; with none of them it is a point. The shape moves,
// turns and scales with the entity. Any field may be changed at any time.
type Collider struct {
	Radius float64 // a circle; under an uneven scale it takes the larger factor
	Size   Vec2    // a box, centred on the entity
	Points []Vec2  `save:"copy"` // a convex polygon, clockwise or counter-clockwise
	Offset Vec2    // shifts the shape, in the entity's own space

	// Layer is what this collider is, and Mask is what it meets. Two colliders
	// meet if the Mask of each holds a Layer of the other. A zero Layer stands
	// for the lowest bit, and a zero Mask for every layer.
	Layer, Mask Layers

	// Fast tests the whole straight path from the last tick to this one, so
	// that a bullet cannot pass through a thin target.
	Fast bool
	// Solid stops a [Body].
	Solid bool
	// OneWay stops only a [Body] that lands on it from above, Solid or not.
	OneWay bool
}

// StaticCollider promises that an entity and its [Collider] stay as they are,
// like the tiles of a level, so that a tick need not look at them at all. Two
// such colliders never meet. The entity may still be disabled or destroyed.
// After any other change, pass it to Refresh in package collision.
type StaticCollider struct{}
