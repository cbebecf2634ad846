package main

import (
	"time"

	"github.com/hajimehoshi/ebiten/v2"
)

const (
	// slowFrame is longer than any wait for the display.
	slowFrame = 25 * time.Millisecond
	// restsPerFrame is how many times a slow frame's length the window then rests.
	restsPerFrame = 6
	maxRest       = 400 * time.Millisecond
	restStep      = 4 * time.Millisecond
)

// rest leaves the processor to a build. Without a GPU, drawing takes every core
// and would double the time of a reload, so after a slow frame the game goes on
// ticking for a while unseen. A new build's first frame ends the rest.
func (w *window) rest() {
	drawn, ticked := w.drawn, time.Now()
	w.drawn = time.Time{}
	frame := ticked.Sub(drawn)
	if drawn.IsZero() || frame < slowFrame {
		return
	}
	playing, until := w.guest, ticked.Add(min(restsPerFrame*frame, maxRest))
	for w.status.Building && !w.finished && time.Now().Before(until) {
		time.Sleep(restStep)
		w.obey()
		if w.guest != playing && w.guest != nil {
			playing = w.guest
			playing.forwardInput() // held keys must be down for its first tick
			w.play()
		}
		if step := time.Second / time.Duration(max(ebiten.TPS(), 1)); time.Since(ticked) >= step {
			ticked = ticked.Add(step)
			w.play()
		}
		if w.guest != nil && !w.guest.shown {
			if w.guest.draw(); w.guest.shown {
				return
			}
		}
	}
}
