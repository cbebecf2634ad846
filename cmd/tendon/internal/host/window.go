package main

import (
	"fmt"
	"image"
	"math"
	"sync"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/tendon/tendon/cmd/tendon/internal/reload"
	"github.com/tendon/tendon/internal/devlink"
)

// The keys that the window keeps for itself.
const (
	afreshKey     = ebiten.KeyF8
	fullscreenKey = ebiten.KeyF11
)

// window is an ebiten.Game and a reload.Screen. What other goroutines ask of it
// is done at the start of the next Update.
type window struct {
	closing func()
	afresh  chan struct{}

	mu    sync.Mutex
	asked []func()

	guest    *guest
	picture  *ebiten.Image // the game's last frame, which outlives its process
	size     image.Point   // in the display's pixels
	wanted   devlink.Window
	status   reload.Status
	panel    panel
	speaker  speaker
	drawn    time.Time // when the last Draw ended, until the next Update
	finished bool
}

// newWindow returns a window that calls closing when the user closes it, and
// stays open until finish.
func newWindow(closing func()) *window {
	ebiten.SetWindowTitle("tendon dev")
	ebiten.SetWindowSize(960, 540)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetWindowClosingHandled(true)
	return &window{closing: closing, afresh: make(chan struct{}, 1)}
}

func (w *window) ask(do func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.asked = append(w.asked, do)
}

func (w *window) obey() {
	w.mu.Lock()
	asked := w.asked
	w.asked = nil
	w.mu.Unlock()
	for _, do := range asked {
		do()
	}
}

func (w *window) finish()                   { w.ask(func() { w.finished = true }) }
func (w *window) Show(status reload.Status) { w.ask(func() { w.status = status }) }
func (w *window) Fit(wanted devlink.Window) { w.ask(func() { w.fit(wanted) }) }

func (w *window) Play(from reload.Guest) {
	g, err := newGuest(from, &w.speaker)
	if err != nil {
		warn(fmt.Errorf("%w; if Ebitengine's version has changed, start tendon dev again", err))
		return
	}
	w.ask(func() {
		w.dropGuest()
		w.guest = g
	})
}

// fit leaves the window as the user has arranged it, unless the game's own wishes
// have changed.
func (w *window) fit(wanted devlink.Window) {
	ebiten.SetWindowTitle(wanted.Title)
	if wanted.LogicalWidth != w.wanted.LogicalWidth || wanted.LogicalHeight != w.wanted.LogicalHeight {
		x, y := ebiten.WindowPosition()
		width, height := ebiten.WindowSize()
		ebiten.SetWindowSize(wanted.Width, wanted.Height)
		ebiten.SetWindowPosition(max(x+(width-wanted.Width)/2, 0), max(y+(height-wanted.Height)/2, 0))
	}
	if wanted.Fullscreen != w.wanted.Fullscreen {
		ebiten.SetFullscreen(wanted.Fullscreen)
	}
	w.wanted = wanted
}

func (w *window) dropGuest() {
	if w.guest != nil {
		w.guest.close()
		w.guest = nil
	}
}

func (w *window) Update() error {
	w.obey()
	if w.finished {
		w.dropGuest()
		return ebiten.Termination
	}
	if ebiten.IsWindowBeingClosed() {
		w.closing()
	}
	if inpututil.IsKeyJustPressed(afreshKey) {
		nudge(w.afresh)
	}
	if inpututil.IsKeyJustPressed(fullscreenKey) {
		ebiten.SetFullscreen(!ebiten.IsFullscreen())
	}
	if w.guest != nil {
		w.guest.forwardInput()
	}
	w.play()
	w.rest()
	return nil
}

func (w *window) play() {
	if w.guest != nil && !w.guest.update(w.canvas()) {
		w.dropGuest()
	}
}

// canvas returns the picture at the window's size.
func (w *window) canvas() *ebiten.Image {
	if old := w.picture; old == nil || old.Bounds().Size() != w.size {
		w.picture = ebiten.NewImage(w.size.X, w.size.Y)
		if old != nil {
			stretch(w.picture, old)
			old.Deallocate()
		}
	}
	return w.picture
}

func stretch(dst, src *ebiten.Image) {
	var op ebiten.DrawImageOptions
	to, from := dst.Bounds().Size(), src.Bounds().Size()
	op.GeoM.Scale(float64(to.X)/float64(from.X), float64(to.Y)/float64(from.Y))
	dst.DrawImage(src, &op)
}

func (w *window) Draw(screen *ebiten.Image) {
	if w.guest != nil {
		w.guest.draw()
	}
	if w.picture != nil {
		stretch(screen, w.picture)
	}
	w.panel.draw(screen, w.status)
	w.drawn = time.Now()
}

func (w *window) Layout(width, height int) (int, int) {
	pixels := func(n int) int { return max(int(math.Round(float64(n)*density())), 1) }
	w.size = image.Pt(pixels(width), pixels(height))
	return w.size.X, w.size.Y
}

// density is the number of the display's pixels in a device-independent one.
func density() float64 {
	if monitor := ebiten.Monitor(); monitor != nil {
		return monitor.DeviceScaleFactor()
	}
	return 1
}
