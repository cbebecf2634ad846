// Package scene holds the events by which game logic changes the stack of
// scenes, and learns of changes, without importing the engine.
//
// Publish [Push], [Replace], [Switch], [Pop] or [Quit] in any scene's world.
// The engine acts on them once the tick is over, in the order published, so a
// world is never closed under its own systems. A request that cannot be met is
// shown as a fault and leaves the stack as it was.
package scene

// Push puts a new scene on top of the stack.
type Push struct {
	// Name is that of a scene in the game's configuration.
	Name string
	// Args are of the type that the scene declares. Nil gives its defaults.
	Args any
}

// Replace closes the scene that publishes it, and any above, and puts a new one
// in its place. The fields are those of [Push].
type Replace struct {
	Name string
	Args any
}

// Switch closes every scene and starts a new one. The fields are those of
// [Push].
type Switch struct {
	Name string
	Args any
}

// Pop closes the scene that publishes it, and any above. Popping the last scene
// ends the game.
type Pop struct {
	// Result reaches the scene beneath in [Resumed].
	Result any
}

// Quit ends the game, as closing the window does.
type Quit struct{}

// Covered is published in a scene when another has been pushed on top of it.
type Covered struct {
	// By is the name of the new scene.
	By string
}

// Resumed is published in a scene when the one above it has been popped.
type Resumed struct {
	// From is the name of the popped scene.
	From string
	// Result is what that scene gave to [Pop].
	Result any
}
