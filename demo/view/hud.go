package view

import (
	"fmt"
	"math"

	"github.com/tendon/tendon/demo/logic"
	"github.com/tendon/tendon/demo/ui"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/engine"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
)

// display is the HUD. It never looks at the world: all that it knows came in a GameData event.
type display struct {
	logic.Status
	score, battle, chain string
}

func hud(m *systems.Module) {
	var d display
	battles := len(logic.Battles(m.World()))
	events.SubscribeKey(m, logic.GameData, func(_ *ecs.World, ev logic.Flow) {
		now := ev.Status
		if now.Score != d.Score || now.Battle != d.Battle || now.Chain != d.Chain {
			d.score = fmt.Sprintf("%06d", now.Score)
			d.battle = fmt.Sprintf("Raid %d of %d", now.Battle, battles)
			d.chain = fmt.Sprintf("x%d", now.Chain)
		}
		d.Status = now
	})
	engine.EachFrame(m, ui.Layer, d.draw)
}

func (d *display) draw(c *engine.Canvas) {
	gauge(c, 20, ui.HullIcon, "Hull", d.Hull, ui.Green, d.Hull < .3)
	gauge(c, 250, ui.EnergyIcon, "Energy", d.Energy, ui.Cyan, d.Stalled || d.Energy < .2)
	gauge(c, 480, ui.CityIcon, "City", d.City, ui.Amber, d.City < .3)

	ui.Write(c, 1256, 32, ui.FromRight, 34, ui.Paper, d.score)
	ui.Write(c, 1256, 60, ui.FromRight, 17, ui.Mist, d.battle)
	if d.Chain > 1 {
		ui.Write(c, 1095, 33, ui.FromRight, 28, ui.Amber, d.chain)
	}
	if d.Stalled {
		ui.Write(c, 382, 72, ui.Centred, 19, ui.Red, "Engine stalled")
	}
	if d.Boss > 0 {
		ui.Write(c, 730, 26, ui.FromLeft, 17, ui.Red, "Airship")
		ui.Gauge(c, 730, 45, 290, d.Boss, ui.Red)
	}
}

func gauge(c *engine.Canvas, x float64, icon ui.Icon, name string, share float64, rgb uint32, low bool) {
	if low && math.Sin(clock(c)*12) > -.3 {
		rgb = ui.Red
	}
	icon.Draw(c, x+24, 36, 52)
	ui.Write(c, x+52, 26, ui.FromLeft, 17, rgb, name)
	ui.Gauge(c, x+52, 45, 160, share, rgb)
}
