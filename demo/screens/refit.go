package screens

import (
	"time"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/demo/logic"
	"github.com/tendon/tendon/demo/ui"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/engine"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/scene"
)

// refit shows an offer as three cards, and hands the choice back to the battle.
func refit(m *systems.Module) {
	offer, upgrades := ecs.Resource[logic.Offer](m.World()), logic.Upgrades()
	icons := map[logic.Stat]ui.Icon{
		logic.Barrels: ui.GunsIcon, logic.FireRate: ui.RateIcon, logic.Firepower: ui.PowerIcon,
		logic.Speed: ui.SpeedIcon, logic.Capacity: ui.EnergyIcon, logic.Hull: ui.HullIcon,
	}

	menu := ui.Menu{
		At: components.V(middle-290, 400), Step: components.V(290, 0), Size: components.V(266, 250),
		Delay: 700 * time.Millisecond, Back: send(scene.Push{Name: Pause}),
	}
	for i := range offer.Choices {
		menu.Items = append(menu.Items, ui.Item{
			Choose: send(scene.Pop{Result: logic.Choose{Choice: i}}),
			Detail: func(c *engine.Canvas, at components.Vec2, on bool) {
				upgrade := upgrades[offer.Choices[i]]
				icons[upgrade.Stat].Draw(c, at.X, at.Y-45, 110)
				ui.Write(c, at.X, at.Y+42, ui.Centred, 28, ui.Highlight(on), upgrade.Name)
				ui.Write(c, at.X, at.Y+78, ui.Centred, 19, ui.Mist, upgrade.Effect)
			},
		})
	}
	menu.Show(m, func(c *engine.Canvas) {
		heading(c, 170, ui.Green, "ALL CLEAR")
		ui.Write(c, middle, 226, ui.Centred, 24, ui.Paper, "The ground crew has time for one upgrade")
	})
}
