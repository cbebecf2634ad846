package main

import (
	"errors"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/exp/vmhost"
	"github.com/hajimehoshi/ebiten/v2/exp/vmhost/vmhostutil"

	"github.com/tendon/tendon/cmd/tendon/internal/reload"
)

// maxLag is how far a slow game may fall behind before its ticks are dropped.
const maxLag = 100 * time.Millisecond

// A guest is the window's end of one game process.
type guest struct {
	reload.Guest
	session *vmhost.GuestSession
	devices devices
	sound   sound
	ime     vmhostutil.ComposerForwarder
	owed    int // ticks
	shown   bool
}

func newGuest(from reload.Guest, speaker *speaker) (*guest, error) {
	g := &guest{Guest: from, sound: sound{speaker: speaker}}
	var err error
	g.session, err = vmhost.NewGuestSession(from.Conn, &vmhost.NewGuestSessionOptions{
		OnAudioStream:      g.sound.add,
		OnGamepadVibration: vibrate,
		OnTextInput:        func(t *vmhost.GuestTextInput) { g.ime.Forward(t, t.CaretBounds()) },
	})
	if err != nil {
		from.Conn.Close()
		return nil, err
	}
	return g, nil
}

func (g *guest) forwardInput() {
	g.ime.Update()
	g.devices.forward(g.session)
}

// update plays one tick's worth of the game, and reports whether it is still there.
func (g *guest) update(picture *ebiten.Image) bool {
	if err := errors.Join(g.session.SetOutsideScreen(picture), g.session.Err()); err != nil {
		if errors.Is(err, ebiten.Termination) {
			g.Quit()
		}
		return false // the process's own exit tells the cause
	}
	g.tick()
	g.sound.update(g.session.AudioSampleRate())
	ebiten.SetCursorShape(g.session.CursorShape())
	if tps := g.session.RequestedTPS(); tps != ebiten.TPS() && g.session.ProcessedTicks() > 0 {
		ebiten.SetTPS(tps)
	}
	return true
}

// tick holds ticks back while the game is busy with earlier ones. A session draws
// only when it has nothing else to do, so a slow game would never get to.
func (g *guest) tick() {
	most := max(ebiten.TPS()*int(maxLag)/int(time.Second), 1)
	if g.session.ProcessedTicks() == 0 {
		most = 1 // the time that starting takes is not to be made up for
	}
	if g.session.PendingTicks() > 0 {
		g.owed = min(g.owed+1, most-1)
		return
	}
	g.session.AdvanceTicks(g.owed + 1)
	g.session.AdvanceFrame()
	g.owed = 0
}

// draw brings the game's newest frame into the picture, and asks for the next.
func (g *guest) draw() {
	if g.session.CompositeFrame() {
		g.shown = true
		g.Shown()
	}
	g.session.AdvanceFrame()
}

func (g *guest) close() {
	g.ime.Reset()
	g.ime.Update()
	g.session.Close()
	g.sound.stop()
	ebiten.SetCursorShape(ebiten.CursorShapeDefault)
}
