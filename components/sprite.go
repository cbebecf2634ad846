package components

// Sprite draws an image at its entity's place in the world. It only names the
// image, which the engine binds in Load, so it can be saved and can be set by
// logic that knows nothing of the engine. Sprite{Image: "ship.png"} is enough.
type Sprite struct {
	// Image names an image or a sheet among the game's assets.
	Image string
	// Frame picks a cell of a sheet, counted from 0 along the rows.
	Frame int
	// Layer orders drawing: higher layers cover lower ones.
	Layer int
	// Origin is the point of the image that lies on the entity's position, and
	// about which it turns. It is measured from the centre in shares of the
	// size: {-0.5, -0.5} is the top left, and {0, 0.5} the middle of the bottom.
	Origin Vec2
	// Tint multiplies the pixels. The zero value leaves them as they are.
	Tint Color
	// Blend is how the pixels combine with those beneath.
	Blend Blend
	// FlipX and FlipY mirror the image about its origin.
	FlipX, FlipY bool
	// Hidden keeps the sprite from being drawn.
	Hidden bool
}

// Blend is how drawn pixels combine with those beneath.
type Blend uint8

const (
	// BlendNormal covers what is beneath, as far as alpha says.
	BlendNormal Blend = iota
	// BlendAdd adds light, for fire, sparks and glows.
	BlendAdd
	// BlendMultiply darkens, for shadows.
	BlendMultiply
)
