// Package asset reads a game's files from any [io/fs.FS], decodes each once and
// notices edits. It does not import Ebitengine, so game logic can use it.
//
//   - Read data: [JSON]. Images and fonts are in engine/art, sounds in engine/sound.
//   - Read a format of your own: [Get] with a [Loader].
//   - Name something that was made at run time: [Put] and [Once].
//   - Set up a world without the engine: [NewLibrary] and [Library.Attach].
//
// Ask for assets in a Load system. When a file changes the engine reloads every
// world, so the system runs again and gets the new version.
package asset
