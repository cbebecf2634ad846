// Package art loads images, sprite sheets and fonts for Ebitengine, through the
// world's asset library: each is decoded once, and again when its file changes.
//
//   - A whole picture: [Image].
//   - The frames that a sprite can show: [Sheet].
//   - A picture made at run time: [SetImage].
//   - A typeface: [Font].
package art
