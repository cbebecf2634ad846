// Night Raid is Tendon's demo: fly a night fighter over a city, against air raids.
//
//	go run ./demo                          play
//	go run ./demo -inspector               play, with the inspector on F12
//	go run ./demo -ticks 3600              watch the pilot play for a minute
//	go run ./demo -headless -ticks 3600    the same with no window, ending in a hash of the state
//	go run ./demo -swarm 50000             a stress scene
//
// The rules are in package logic, the looks in view and the menus in screens.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/tendon/tendon/assets"
	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/demo/logic"
	"github.com/tendon/tendon/demo/profile"
	"github.com/tendon/tendon/demo/screens"
	"github.com/tendon/tendon/demo/swarm"
	"github.com/tendon/tendon/demo/ui"
	"github.com/tendon/tendon/engine"
	"github.com/tendon/tendon/engine/controls"
	"github.com/tendon/tendon/engine/slots"
)

func main() { os.Exit(run(os.Args[1:], os.Stdout, os.Stderr)) }

func run(args []string, stdout, stderr io.Writer) (status int) {
	o, err := parse(args, stdout)
	switch {
	case errors.Is(err, flag.ErrHelp):
		return 0
	case err != nil:
		fmt.Fprintln(stderr, "night-raid:", err)
		return 2
	case o.swarm > 0:
		err = runSwarm(o, stdout)
	case o.piloted():
		err = runPilot(o, stdout)
	default:
		err = play(o, stderr)
	}
	if errors.Is(err, engine.ErrNoDisplay) {
		err = errors.New("there is no display to open a window on; use -headless to run without one")
	}
	if err != nil {
		fmt.Fprintln(stderr, "night-raid:", err)
		return 1
	}
	return 0
}

func config(o options, scenes ...engine.Scene) engine.Config {
	return engine.Config{
		Title: "Night Raid", Width: logic.Width, Height: logic.Height, Background: components.RGB(ui.Ink),
		Assets: assets.Files(), Controls: []controls.Bindings{ui.Controls()}, Scenes: scenes,
		Ticks: o.ticks, Headless: o.headless, Screenshot: o.screenshot, Inspector: o.inspector,
	}
}

// play is the game for a person, and the only mode that touches the player's files.
func play(o options, log io.Writer) error {
	store, err := slots.Open("night-raid")
	p := profile.Open(store, log)
	if err != nil {
		p.Report("Nothing can be saved", err)
	}
	cfg := config(o, screens.All(p, o.nextSeed)...)
	cfg.OnQuit = func(g *engine.Game) error { return screens.SaveRun(g, p) }
	g, err := engine.New(cfg)
	if err != nil {
		return err
	}
	if err := screens.Open(g, p); err != nil {
		return errors.Join(err, g.Close())
	}
	return g.Run()
}

func runSwarm(o options, out io.Writer) error {
	var started time.Time
	cfg := config(o, swarm.Scene(o.swarm, o.nextSeed()))
	if o.headless {
		cfg.OnQuit = func(g *engine.Game) error {
			each := time.Since(started) / time.Duration(o.ticks)
			return printHash(out, g.World(), fmt.Sprintf("swarm=%d ticks=%d tick=%.3fms", o.swarm, o.ticks, each.Seconds()*1e3))
		}
	}
	g, err := engine.New(cfg)
	if err != nil {
		return err
	}
	if err := g.Switch("swarm", nil); err != nil {
		return errors.Join(err, g.Close())
	}
	started = time.Now()
	return g.Run()
}
