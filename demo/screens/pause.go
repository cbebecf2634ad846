package screens

import (
	"github.com/tendon/tendon/demo/ui"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/engine"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/scene"
)

func (s screens) pause(m *systems.Module) {
	menu := column(290,
		ui.Item{Label: "Resume", Choose: send(scene.Pop{})},
		ui.Item{Label: "Restart", Choose: send(scene.Switch{Name: Battle})},
		ui.Item{Label: "Options", Choose: send(scene.Push{Name: Options})},
		ui.Item{Label: "Save and quit", Choose: s.leave},
	)
	menu.Back = send(scene.Pop{})

	legend := legendOf(m)
	menu.Show(m, func(c *engine.Canvas) {
		heading(c, 195, ui.Paper, "PAUSED")
		legend.Draw(c)
		s.notices(c)
	})
}

// leave goes to the title, unless the run cannot be saved: then it stays, and a notice says why.
func (s screens) leave(w *ecs.World) {
	g := engine.Of(w)
	g.Later(func() error {
		if err := s.profile.SaveRun(g); err != nil {
			s.profile.Report("The run could not be saved", err)
			return nil
		}
		return g.Switch(Title, nil)
	})
}
