package engine

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"os"

	"github.com/hajimehoshi/ebiten/v2"
)

// Screenshot draws the game as the latest tick left it, at the logical size. It
// works only while Ebitengine is running, since it reads from the GPU.
func (g *Game) Screenshot() (*image.RGBA, error) {
	if err := g.idle("Screenshot"); err != nil {
		return nil, err
	}
	if !g.window.opened || len(g.stack) == 0 {
		return nil, errors.New("engine: a screenshot needs a window; take it while the game runs in one")
	}
	shot := image.NewRGBA(image.Rect(0, 0, g.config.Width, g.config.Height))
	screen := ebiten.NewImageWithOptions(shot.Rect, &ebiten.NewImageOptions{Unmanaged: true})
	defer screen.Deallocate()
	g.render(screen, 1)
	screen.ReadPixels(shot.Pix)
	return shot, nil
}

func (g *Game) writeScreenshot(path string) error {
	shot, err := g.Screenshot()
	if err != nil {
		return err
	}
	var file bytes.Buffer
	if err = png.Encode(&file, shot); err == nil {
		err = os.WriteFile(path, file.Bytes(), 0o666)
	}
	if err != nil {
		return fmt.Errorf("engine: the screenshot could not be written: %w", err)
	}
	return nil
}
