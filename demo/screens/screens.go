// Package screens is everything around a battle: the title, the menus, and the way from one to the next.
// Each screen is a scene, which is a world of its own.
package screens

import (
	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/demo/logic"
	"github.com/tendon/tendon/demo/profile"
	"github.com/tendon/tendon/demo/ui"
	"github.com/tendon/tendon/demo/view"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/engine"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/input"
)

// The names of the scenes.
const (
	Title   = "title"
	Battle  = "battle"
	Pause   = "pause"
	Options = "options"
	Refit   = "refit"
	Result  = "result"
)

// All returns the scenes of the game, with the title first. Every run is seeded by calling seed.
func All(p *profile.Profile, seed func() uint64) []engine.Scene {
	s := screens{p}
	return []engine.Scene{
		{Name: Title, Install: module(s.title), Layers: view.Layers(), Fill: titleMusic},
		Fight(s.battle, seed),
		{Name: Pause, Install: module(s.pause), Layers: view.Layers(), Overlay: true},
		{Name: Options, Install: module(s.options), Layers: view.Layers(), Overlay: true},
		{Name: Refit, Install: module(refit), Layers: view.Layers(), Overlay: true, RunBelow: true, Args: engine.Args(logic.Offer{})},
		{Name: Result, Install: module(s.result), Layers: view.Layers(), Overlay: true, RunBelow: true, Args: engine.Args(outcome{})},
	}
}

// Open shows the title, with the player's settings. It tries the saved run first, so that Continue is offered
// only if it will work, and a damaged save is set aside before a new run can replace it.
func Open(g *engine.Game, p *profile.Profile) error {
	p.LoadRun(g)
	if err := g.Switch(Title, nil); err != nil {
		return err
	}
	return p.Apply(g.World())
}

// screens gives each screen's module the player's profile.
type screens struct{ profile *profile.Profile }

// module installs a screen, and lets F5 reload it.
func module(setup func(*systems.Module)) func(*ecs.World) error {
	return func(w *ecs.World) error {
		return systems.Install(w, "screen", func(m *systems.Module) {
			setup(m)
			events.SubscribeKey(m, ui.Reload, func(w *ecs.World, _ input.Pressed) {
				engine.Of(w).Later(func() error { return systems.Reload(w) })
			})
		})
	}
}

// send makes a menu item's action out of an event.
func send[E any](ev E) func(*ecs.World) { return func(w *ecs.World) { events.Publish(w, ev) } }

// column lays the items out under one another, from y down.
func column(y float64, items ...ui.Item) ui.Menu {
	return ui.Menu{At: components.V(middle, y), Step: components.V(0, 54), Size: components.V(300, 46), Items: items}
}

const middle = logic.Width / 2

// heading dims the scene beneath and writes over it.
func heading(c *engine.Canvas, y float64, rgb uint32, words string) {
	ui.Box(c, middle, logic.Height/2, logic.Width, logic.Height, ui.Ink, .45)
	ui.Write(c, middle, y, ui.Centred, 60, rgb, words)
}

// notices shows what went wrong with the player's files. They hold paths, so they are in the default font.
func (s screens) notices(c *engine.Canvas) {
	for i, notice := range s.profile.Notices() {
		y := 18 + 30*float64(i)
		ui.Box(c, middle, y, logic.Width, 28, 0x701828, .95)
		c.Text(components.V(middle, y), components.Text{Value: notice, Size: 17})
	}
}
