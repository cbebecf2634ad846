// Package engine plays worlds in a window, on Ebitengine.
//
//   - Run a game: describe it in a [Config] and call [Run]. [New] returns the
//     [Game] itself, which is also an ebiten.Game.
//   - Scenes: each [Scene] is a world with its own modules, on a stack. Logic
//     changes the stack with the events of package systems/scene. [Args]
//     declares a scene's arguments.
//   - Draw: Sprite, Shape and Text components and particles are drawn with no
//     code. [Layer] makes a layer fixed to the screen, distant or sorted by y.
//     [Draw] and [EachFrame] register systems that draw on a [Canvas]. Package
//     systems/camera moves the view.
//   - Save: [Game.Save] and [Game.Restore] cover the whole stack. From a system,
//     reach them with [Of] and [Game.Later].
//   - Test: [Game.Step] needs no display, and package enginetest builds on it.
//
// Packages controls, sound and art, under this one, hold the devices and the
// asset formats that a game attaches to each of its worlds.
package engine
