// A small game made with Tendon: steer with the arrow keys, and collect the coins.
package main

import (
	"embed"
	"io/fs"
	"log"
	"os"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/engine"
	"github.com/tendon/tendon/engine/controls"
)

const title = "Coins"

// The size of the screen in the game's own units, whatever the window's.
const width, height = 640, 360

func main() {
	if err := engine.Run(config()); err != nil {
		log.Fatal(err)
	}
}

func config() engine.Config {
	return engine.Config{
		Title:      title,
		Width:      width,
		Height:     height,
		Background: components.RGB(0x1b2233),
		Assets:     assets(),
		Controls:   []controls.Bindings{bindings()},
		Scenes:     scenes(),
	}
}

//go:embed assets
var embedded embed.FS

// assets is the real folder while you work in it, so that an edit shows at once.
// Anywhere else it is the copy in the program.
func assets() fs.FS {
	inside, _ := embedded.ReadDir("assets") // never empty, or the program would not build
	if _, err := os.Stat("assets/" + inside[0].Name()); err == nil {
		return os.DirFS("assets")
	}
	files, _ := fs.Sub(embedded, "assets") // fails only for a malformed name
	return files
}
