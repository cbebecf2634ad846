package components

// Text draws words at its entity's place in the world. Text{Value: "Ready"} is
// enough.
type Text struct {
	// Value is what is written. A newline starts a new line.
	Value string
	// Font names a TrueType or OpenType file among the game's assets. The empty
	// name is the built-in font.
	Font string
	// Size is the height of the font in units. Zero means 16.
	Size float64
	// Origin is the point of the block of text that lies on the entity's
	// position, as in [Sprite]: zero centres it, and {-0.5, -0.5} is the top
	// left. Lines are aligned to the side that the origin is on.
	Origin Vec2
	// Color is white if it is not set.
	Color Color
	// Layer orders drawing: higher layers cover lower ones.
	Layer int
	// Hidden keeps the text from being drawn.
	Hidden bool
}
