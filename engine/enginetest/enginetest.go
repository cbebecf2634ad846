// Package enginetest plays a game in a test, with no display: step it, feed it
// actions and look at its world. Any fault, and any asset that is missing or
// damaged, fails the test.
package enginetest

import (
	"cmp"
	"errors"
	"testing"
	"time"

	"github.com/tendon/tendon/engine"
	"github.com/tendon/tendon/systems/asset"
	"github.com/tendon/tendon/systems/input"
)

// Game is a game under test. Its methods call Fatal, so use it on the test's
// own goroutine.
type Game struct {
	*engine.Game
	t      testing.TB
	tps    int
	held   map[input.Action]bool
	looks  looks
	onQuit func(*engine.Game) error // nil once it has been called
}

// New opens the first scene of the game, and closes the game when the test ends.
// [engine.Game.Switch] goes on to any other scene.
func New(t testing.TB, config engine.Config) *Game {
	t.Helper()
	game, err := engine.New(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := game.Close(); err != nil {
			t.Error(err)
		}
	})
	g := &Game{Game: game, t: t, tps: cmp.Or(config.TPS, engine.DefaultTPS), held: map[input.Action]bool{}, onQuit: config.OnQuit}
	g.check(game.Switch(config.Scenes[0].Name, nil))
	return g
}

// Step plays a number of ticks. If the game ends in one, Config.OnQuit is called.
func (g *Game) Step(ticks int) {
	g.t.Helper()
	for range ticks {
		for action := range g.held {
			input.Player(g.World(), 0).Sense(action, 1, false)
		}
		g.check(g.Game.Step())
		if onQuit := g.onQuit; onQuit != nil && g.Done() {
			g.onQuit = nil
			g.check(onQuit(g.Game))
		}
	}
}

// Run plays the fewest ticks that would take d in a window. It does not wait.
func (g *Game) Run(d time.Duration) {
	g.t.Helper()
	g.Step(g.ticksIn(d))
}

// Until plays until done returns true, and fails the test if that has not
// happened within limit.
func (g *Game) Until(limit time.Duration, done func() bool) {
	g.t.Helper()
	for left := g.ticksIn(limit); !done(); left-- {
		if left <= 0 || g.Done() {
			g.t.Fatalf("enginetest: the condition did not come true within %v; the scenes are %q", limit, g.Stack())
		}
		g.Step(1)
	}
}

// Scene returns the name of the top scene.
func (g *Game) Scene() string {
	stack := g.Stack()
	return stack[len(stack)-1]
}

// Tap makes the first player press an action in the next tick and let go. For
// other players, analogue values and the pointer, use package input on World.
func (g *Game) Tap(action input.Action) { input.Player(g.World(), 0).Tap(action) }

// Hold makes the first player hold an action down, from the next tick until
// [Game.Release]. Like a key, it reaches whichever scene is on top.
func (g *Game) Hold(action input.Action) {
	if !g.held[action] {
		g.held[action] = true
		g.Tap(action)
	}
}

// Release ends a [Game.Hold].
func (g *Game) Release(action input.Action) { delete(g.held, action) }

func (g *Game) ticksIn(d time.Duration) int {
	step := time.Second / time.Duration(g.tps)
	return int((d + step - 1) / step)
}

func (g *Game) check(err error) {
	if err == nil {
		err = g.looks.check(g.World())
	}
	if err == nil {
		err = errors.Join(asset.Of(g.World()).Errors()...)
	}
	if err != nil {
		g.t.Helper()
		g.t.Fatal(err)
	}
}
