package screens

import (
	"fmt"
	"time"

	"github.com/tendon/tendon/demo/logic"
	"github.com/tendon/tendon/demo/ui"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/engine"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/scene"
)

// outcome is how a run ended.
type outcome struct {
	Status logic.Status
	Record bool
}

func (o *outcome) tell() (title, story string, rgb uint32) {
	switch {
	case o.Status.Phase == logic.Won:
		return "DAWN BREAKS", "The city stands. You have won.", ui.Amber
	case o.Status.City == 0:
		return "GAME OVER", fmt.Sprintf("The city fell in raid %d", o.Status.Battle), ui.Red
	}
	return "GAME OVER", fmt.Sprintf("You were shot down in raid %d", o.Status.Battle), ui.Red
}

func (s screens) result(m *systems.Module) {
	o := ecs.Resource[outcome](m.World())
	menu := column(470,
		ui.Item{Label: "Fly again", Choose: send(scene.Switch{Name: Battle})},
		ui.Item{Label: "Title", Choose: send(scene.Switch{Name: Title})},
	)
	menu.Delay = 700 * time.Millisecond
	menu.Show(m, func(c *engine.Canvas) {
		title, story, rgb := o.tell()
		ui.Panel(c, middle, 275, 560, 290, rgb, .6)
		ui.Write(c, middle, 190, ui.Centred, 60, rgb, title)
		ui.Write(c, middle, 242, ui.Centred, 24, ui.Paper, story)
		ui.Write(c, middle, 328, ui.Centred, 64, ui.Paper, fmt.Sprintf("%06d", o.Status.Score))
		if o.Record {
			ui.Write(c, middle, 383, ui.Centred, 24, ui.Green, "A new best score!")
		} else {
			ui.Write(c, middle, 383, ui.Centred, 24, ui.Mist, fmt.Sprintf("Best score %06d", s.profile.Best))
		}
		s.notices(c)
	})
}
