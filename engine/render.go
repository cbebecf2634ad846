package engine

import (
	"image"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tendon/tendon/components"
)

// Draw draws the visible scenes and any faults, for Ebitengine. The picture is
// made as large as fits screen, and centred in it.
func (g *Game) Draw(screen *ebiten.Image) {
	if len(g.stack) == 0 {
		return
	}
	began := time.Now()
	g.window.viewport = g.render(screen, g.inspection.Share(g.window.pace.frame(began)))
	g.timing.Draw = time.Since(began)
	g.inspection.draw(screen)
}

// render draws a frame that is the given share of the way from the tick before
// the last to the last. It returns the transform from logical units to pixels.
func (g *Game) render(screen *ebiten.Image, share float64) components.Transform {
	area, viewport := fit(g.config.size(), screen.Bounds())
	if area != screen.Bounds() {
		screen = screen.SubImage(area).(*ebiten.Image)
	}
	if g.config.Background.A > 0 {
		screen.Fill(&g.config.Background)
	}
	wasBusy := g.busy
	g.busy = true
	g.canvas.begin(screen, viewport)
	g.timing.Sprites = 0
	running := g.lowestRunning()
	for i := g.lowestVisible(); i < len(g.stack); i++ {
		behind := 1 - share
		if i < running || g.stack[i].ticked != g.ticks { // it stands still, or has just resumed
			behind = 0
		}
		g.timing.Sprites += g.stack[i].view.draw(behind)
	}
	g.timing.Batches = g.canvas.batch.Calls
	g.drawBanner()
	g.busy = wasBusy
	return viewport
}

// fit centres the logical proportions in bounds.
func fit(logical components.Vec2, bounds image.Rectangle) (image.Rectangle, components.Transform) {
	w, h := scaled(logical, min(float64(bounds.Dx())/logical.X, float64(bounds.Dy())/logical.Y))
	area := image.Rect(0, 0, w, h).Add(bounds.Min).Add(image.Pt((bounds.Dx()-w)/2, (bounds.Dy()-h)/2))
	if bounds.Dx()-w <= 2 && bounds.Dy()-h <= 2 { // only Layout's rounding
		area = bounds
	}
	return area, components.Transform{
		A: float64(area.Dx()) / logical.X, X: float64(area.Min.X),
		D: float64(area.Dy()) / logical.Y, Y: float64(area.Min.Y),
	}
}
