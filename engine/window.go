package engine

import (
	"errors"
	"math"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/tendon/tendon/components"
)

// ErrNoDisplay is what [Game.Run] returns where no window can be opened.
var ErrNoDisplay = errors.New("engine: there is no display to open a window on; run on a desktop, or set Config.Headless")

// window is what a game knows of the screen that it is shown on.
type window struct {
	opened    bool // Update has been called
	owned     bool // by Run, rather than by a program that wraps the game
	viewport  components.Transform
	toLogical func(x, y float64) (float64, float64)
	pace      pace
}

func (w *window) init(step time.Duration) {
	w.viewport = components.Identity()
	w.pace = pace{step: step, share: 1}
	w.toLogical = func(x, y float64) (float64, float64) {
		return (x - w.viewport.X) / w.viewport.A, (y - w.viewport.Y) / w.viewport.D
	}
}

// Run plays the game until it is [Game.Done], then closes it. Call it from main,
// once per process.
//
// Faults do not end the game. In a window they are shown on the screen, and a
// headless run returns them at its end. Either way they are logged.
func (g *Game) Run() error {
	if err := g.idle("Run"); err != nil {
		return err
	}
	err := g.dev.open(g)
	if err == nil {
		err = g.start()
	}
	switch {
	case err != nil:
	case g.config.Headless:
		for !g.done {
			g.advance(false)
		}
		err = errors.Join(g.end(), g.notices.take())
	default:
		err = g.runWindow()
	}
	return errors.Join(err, g.Close())
}

func (g *Game) runWindow() error {
	g.window.owned = true
	ebiten.SetWindowTitle(g.config.Title)
	ebiten.SetWindowSize(windowSize(g.config.size()))
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetWindowClosingHandled(true)
	ebiten.SetFullscreen(g.config.Fullscreen)
	ebiten.SetTPS(g.config.TPS)
	err := ebiten.RunGame(g)
	// Ebitengine has no error value for this.
	if err != nil && strings.Contains(err.Error(), "no window system is available") {
		return ErrNoDisplay
	}
	if g.window.opened { // also if the window failed, the game gets to save
		g.window.opened = false
		err = errors.Join(err, g.end())
	}
	return err
}

// windowSize is the largest whole multiple of the logical size that leaves some
// of the monitor free, or a fraction if even the logical size does not fit.
func windowSize(logical components.Vec2) (width, height int) {
	scale := 1.0
	if monitor := ebiten.Monitor(); monitor != nil {
		if w, h := monitor.Size(); w > 0 && h > 0 {
			fits := min(float64(w)/logical.X, float64(h)/logical.Y)
			scale = max(math.Floor(0.85*fits), min(fits, 1))
		}
	}
	return scaled(logical, scale)
}

func scaled(size components.Vec2, k float64) (width, height int) {
	return max(int(math.Round(size.X*k)), 1), max(int(math.Round(size.Y*k)), 1)
}

// Update reads the devices and plays one tick, for Ebitengine. Once the game is
// [Game.Done], it returns ebiten.Termination.
func (g *Game) Update() error {
	if g.closed {
		return ebiten.Termination
	}
	if err := g.idle("Update"); err != nil {
		return err
	}
	if !g.window.opened {
		g.window.opened = true
		g.mixer.Open()
	}
	if play, err := g.dev.serve(g); !play {
		return err
	}
	if err := g.start(); err != nil {
		return err
	}
	if g.window.owned {
		g.obeyWindow()
	}
	g.window.pace.tick(time.Now())
	if !g.inspection.play() {
		g.controls.Poll(g.window.toLogical)
		g.advance(true)
	}
	if !g.done {
		return nil
	}
	if err := g.end(); err != nil {
		return err
	}
	return ebiten.Termination
}

func (g *Game) obeyWindow() {
	if ebiten.IsWindowBeingClosed() {
		g.done = true
	}
	if inpututil.IsKeyJustPressed(ebiten.KeyF11) {
		ebiten.SetFullscreen(!ebiten.IsFullscreen())
	}
}

// Layout gives Ebitengine a screen of the logical proportions, with one pixel
// for each of the display's.
func (g *Game) Layout(outsideWidth, outsideHeight int) (width, height int) {
	density := 1.0
	if monitor := ebiten.Monitor(); monitor != nil {
		density = monitor.DeviceScaleFactor()
	}
	logical := g.config.size()
	return scaled(logical, density*min(float64(outsideWidth)/logical.X, float64(outsideHeight)/logical.Y))
}
