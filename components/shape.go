package components

// Shape draws a rectangle, a circle, a polygon or a line at its entity's place
// in the world, with smooth edges:
//
//	Shape{Size: V(40, 10)}             // a rectangle
//	Shape{Radius: 8, Stroke: 2}        // a ring
//	Shape{Size: V(40, 10), Radius: 3}  // a rectangle with round corners
//	Shape{Points: []Vec2{a, b, c}}     // a triangle
//	Shape{Points: []Vec2{a, b}}        // a line
type Shape struct {
	// Size is the width and height of a rectangle.
	Size Vec2
	// Radius is that of a circle or, with Size, of the rectangle's corners.
	Radius float64
	// Points are the corners of a polygon, relative to the entity. They take
	// the place of Size, Radius and Origin.
	Points []Vec2 `save:"copy"`
	// Origin is the point that lies on the entity's position, as in [Sprite].
	Origin Vec2
	// Color is white if it is not set.
	Color Color
	// Stroke is the width of the outline. Zero fills the shape, or draws a line
	// one unit wide.
	Stroke float64
	// Layer orders drawing: higher layers cover lower ones.
	Layer int
	// Blend is how the pixels combine with those beneath.
	Blend Blend
	// Open makes Points a line that does not return to its start.
	Open bool
	// Hidden keeps the shape from being drawn.
	Hidden bool
}
