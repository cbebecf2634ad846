package screens

import (
	"math"
	"strings"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/demo/profile"
	"github.com/tendon/tendon/demo/ui"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/engine"
	"github.com/tendon/tendon/engine/controls"
	"github.com/tendon/tendon/engine/sound"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/input"
	"github.com/tendon/tendon/systems/scene"
)

func (s screens) options(m *systems.Module) {
	p := s.profile
	var asking input.Action // the action that waits for its new key

	items := []ui.Item{s.volume("Music", &p.Music), s.volume("Effects", &p.Effects)}
	for _, action := range profile.Rebindable() {
		label := strings.ToUpper(string(action[:1])) + string(action[1:])
		items = append(items, ui.Item{
			Choose: func(w *ecs.World) {
				asking = action
				controls.Of(w).Capture()
			},
			Detail: func(c *engine.Canvas, at components.Vec2, on bool) {
				ui.Write(c, at.X-220, at.Y, ui.FromLeft, 22, ui.Highlight(on), label)
				if asking == action {
					ui.Write(c, at.X+220, at.Y, ui.FromRight, 22, ui.Amber, "Press a key")
				} else {
					ui.Write(c, at.X+220, at.Y, ui.FromRight, 22, ui.Mist, ui.Name(p.Key(action)))
				}
			},
		})
	}
	events.Subscribe(m, func(w *ecs.World, ev controls.Captured) {
		if asking != "" && ev.Control != "Escape" {
			p.Bind(asking, ev.Control)
			p.Commit(w)
		}
		asking = ""
	})

	reset := func(w *ecs.World) {
		p.Keys = nil
		p.Commit(w)
	}
	items = append(items, ui.Item{Label: "Default keys", Choose: reset}, ui.Item{Label: "Back", Choose: send(scene.Pop{})})
	menu := ui.Menu{At: components.V(middle, 196), Step: components.V(0, 48), Size: components.V(480, 42), Items: items, Back: send(scene.Pop{})}
	menu.Show(m, func(c *engine.Canvas) {
		heading(c, 120, ui.Paper, "OPTIONS")
		s.notices(c)
	})
}

func (s screens) volume(label string, level *float64) ui.Item {
	return ui.Item{
		Adjust: func(w *ecs.World, by float64) {
			*level = min(max(math.Round(*level*10+by), 0), 10) / 10
			s.profile.Commit(w)
			sound.Play(w, "sounds/click.wav")
		},
		Detail: func(c *engine.Canvas, at components.Vec2, on bool) {
			ui.Write(c, at.X-220, at.Y, ui.FromLeft, 22, ui.Highlight(on), label)
			ui.Write(c, at.X+20, at.Y, ui.FromLeft, 22, ui.Mist, "<")
			ui.Gauge(c, at.X+45, at.Y, 150, *level, ui.Cyan)
			ui.Write(c, at.X+220, at.Y, ui.FromRight, 22, ui.Mist, ">")
		},
	}
}
