package screens

import (
	"fmt"
	"math"
	"slices"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/demo/logic"
	"github.com/tendon/tendon/demo/ui"
	"github.com/tendon/tendon/demo/view"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/engine"
	"github.com/tendon/tendon/engine/sound"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/scene"
)

func titleMusic(w *ecs.World) error {
	sound.Music(w, "sounds/title.wav")
	return nil
}

func (s screens) title(m *systems.Module) {
	view.Backdrop(m)

	menu := column(352,
		ui.Item{Label: "New game", Choose: send(scene.Switch{Name: Battle})},
		ui.Item{Label: "Options", Choose: send(scene.Push{Name: Options})},
		ui.Item{Label: "Quit", Choose: send(scene.Quit{})},
	)
	if s.profile.HasRun() {
		menu.Items = slices.Insert(menu.Items, 0, ui.Item{Label: "Continue", Choose: s.resume})
	}

	legend := legendOf(m)
	best := fmt.Sprintf("Best score %06d", s.profile.Best)
	menu.Show(m, func(c *engine.Canvas) {
		drawSquadron(c)
		c.Sprite(components.V(middle, 170), components.Sprite{Image: "images/logo.png"})
		ui.Write(c, middle, 282, ui.Centred, 24, ui.Paper, "Keep the city standing until dawn")
		if s.profile.Best > 0 {
			ui.Write(c, 1256, 48, ui.FromRight, 22, ui.Amber, best)
		}
		legend.Draw(c)
		s.notices(c)
	})
}

func drawSquadron(c *engine.Canvas) {
	now := c.Time().Seconds()
	plane := components.Sprite{Image: "images/player.json", Frame: int(now*24) % 2}
	for i, at := range [...]components.Vec2{{X: 200, Y: 290}, {X: 150, Y: 400}, {X: 330, Y: 350}} {
		sway, size := now+2*float64(i), .8+.1*float64(i)
		ui.Stretch(c, at.Add(components.V(0, 9*math.Sin(sway))), .05*math.Cos(sway), components.V(size, size), plane)
	}
}

// resume goes on with the saved run, paused so that the player can get ready.
func (s screens) resume(w *ecs.World) {
	g := engine.Of(w)
	g.Later(func() error {
		if !s.profile.LoadRun(g) {
			return g.Switch(Title, nil)
		}
		if len(g.Stack()) == 1 {
			logic.Announce(g.World(), logic.Pause)
		}
		return nil
	})
}

// legendOf returns a legend that is read again on coming back from the options.
func legendOf(m *systems.Module) *ui.Legend {
	legend := ui.NewLegend(m.World())
	events.Subscribe(m, func(w *ecs.World, _ scene.Resumed) { *legend = *ui.NewLegend(w) })
	return legend
}
