// Package assets holds Night Raid's pictures, sounds, font and rules.
//
// The program in the generate folder makes the pictures, the sounds and the font. The JSON files are for editing.
package assets

import (
	"embed"
	"io/fs"
	"os"
)

//go:generate go run ./generate

//go:embed *.json fonts images sounds
var embedded embed.FS

// Embedded returns the assets that are built into the program.
func Embedded() fs.FS { return embedded }

// Files returns this folder when the game is started from the repository's root, so that an edit shows while it runs.
// Anywhere else it returns the embedded copy.
func Files() fs.FS {
	if _, err := os.Stat("assets/fonts/raid.ttf"); err == nil {
		return os.DirFS("assets")
	}
	return embedded
}
