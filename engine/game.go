package engine

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/engine/controls"
	"github.com/tendon/tendon/engine/sound"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/asset"
)

// Game is a stack of scenes with their assets, controls and sound. [Game.Run]
// plays it in a window. It is also an ebiten.Game, for programs that run their
// own. One goroutine at a time uses a game.
type Game struct {
	config   Config
	step     time.Duration
	assets   *asset.Library
	controls *controls.Controls
	mixer    *sound.Mixer

	stack    []*stage
	requests []func() error
	ticks    int
	busy     bool // the game's own code is running, so the stack must not change
	done     bool
	ended    bool // the screenshot and OnQuit have had their turn
	closed   bool

	dev        devLink
	inspection inspection
	window     window
	canvas     Canvas
	notices    notices
	timing     Timing
}

// Timing is what the latest tick and the latest frame cost.
type Timing struct {
	// Tick is the time that the scenes' systems took.
	Tick time.Duration
	// Draw is the time that preparing the frame took, without the GPU's part.
	Draw time.Duration
	// Sprites counts the sprites and particles that were on the screen.
	Sprites int
	// Batches counts the runs of sprites and shapes with one texture and blend.
	Batches int
}

// host links a world to its game. The blank field keeps it out of saves.
type host struct {
	_    struct{} `save:"-"`
	game *Game
}

// New checks the configuration and returns a game that has not started. It
// needs no display.
func New(config Config) (*Game, error) {
	config = config.withDefaults()
	if err := config.check(); err != nil {
		return nil, err
	}
	config.Scenes = slices.Clone(config.Scenes)
	devices, err := controls.New(config.Controls...)
	if err != nil {
		return nil, err
	}
	g := &Game{
		config:   config,
		step:     time.Second / time.Duration(config.TPS),
		assets:   asset.NewLibrary(config.Assets),
		controls: devices,
		mixer:    sound.NewMixer(),
		notices:  notices{lasts: noticeSeconds * config.TPS},
	}
	g.inspection.init(g)
	g.canvas.init(g)
	g.window.init(g.step)
	return g, nil
}

// Run makes a game and plays it: it is [New], then [Game.Run].
func Run(config Config) error {
	g, err := New(config)
	if err != nil {
		return err
	}
	return g.Run()
}

// Of returns the game that w is a scene of, or nil if it is not one.
func Of(w *ecs.World) *Game { return ecs.Resource[host](w).game }

// Step plays one tick with no window, devices or sound, then acts on the
// scenes' requests. It returns the faults since the last step, joined. They do
// not stop the game. Once the game is [Game.Done], it does nothing.
func (g *Game) Step() error {
	if err := g.idle("Step"); err != nil {
		return err
	}
	if err := g.start(); err != nil {
		return err
	}
	g.advance(false)
	return g.notices.take()
}

// start opens the first scene if none is open yet.
func (g *Game) start() error {
	if len(g.stack) > 0 {
		return nil
	}
	return g.Switch(g.config.Scenes[0].Name, nil)
}

// advance is one turn of the loop, with or without a window.
func (g *Game) advance(devices bool) {
	g.settle() // what was asked for between ticks
	if g.done {
		return
	}
	g.busy = true
	if g.assets.Poll() {
		g.canvas.art.refresh()
		for _, s := range g.stack {
			g.report(systems.Reload(s.world))
		}
	}
	began := time.Now()
	for _, s := range g.stack[g.lowestRunning():] {
		if devices && s == g.top() {
			g.controls.Feed(s.world)
		}
		g.reportFaults(systems.Tick(s.world, g.step))
		s.uninstalled.warn(s.world, s.scene.Name)
		s.view.smoother.ticks++
		s.ticked = g.ticks + 1
	}
	g.timing.Tick = time.Since(began)
	g.busy = false
	g.ticks++
	g.notices.expire(g.ticks)
	g.settle()
	if g.ticks == g.config.Ticks {
		g.done = true
	}
}

// Later calls fn once the current tick is over, in turn with the requests of
// package scene. Systems use it to call [Game.Save] and [Game.Restore]. An error
// from fn is shown as a fault.
func (g *Game) Later(fn func() error) { g.requests = append(g.requests, fn) }

// idle refuses a call that would pull a world from under running code.
func (g *Game) idle(call string) error {
	switch {
	case g.closed:
		return fmt.Errorf("engine: %s was called on a closed game; make a new one", call)
	case g.busy:
		return fmt.Errorf("engine: %s was called from inside a scene; wrap the call in Game.Later", call)
	}
	return nil
}

// Done reports whether the game has ended: a scene quit, the window was closed,
// or it has played [Config.Ticks].
func (g *Game) Done() bool { return g.done }

// Timing returns what the latest tick and frame cost.
func (g *Game) Timing() Timing { return g.timing }

// end gives the screenshot and OnQuit their one turn.
func (g *Game) end() error {
	if g.ended {
		return nil
	}
	g.ended = true
	var err error
	if g.config.Screenshot != "" {
		err = g.writeScreenshot(g.config.Screenshot)
	}
	if g.config.OnQuit != nil {
		err = errors.Join(err, g.config.OnQuit(g))
	}
	return err
}

// Close closes every scene from the top down, and releases the sound device and
// the watch on the assets. It returns the faults of closing. [Game.Run] calls
// it, and a second call does nothing.
func (g *Game) Close() error {
	if g.closed {
		return nil
	}
	if err := g.idle("Close"); err != nil {
		return err
	}
	g.done, g.closed = true, true
	err := g.closeStages(g.stack)
	g.stack, g.requests = nil, nil
	g.canvas.batch.Reset()
	g.mixer.Close()
	return errors.Join(err, g.assets.Close())
}
