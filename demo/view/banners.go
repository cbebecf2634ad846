package view

import (
	"fmt"
	"math"
	"time"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/demo/logic"
	"github.com/tendon/tendon/demo/ui"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/engine"
	"github.com/tendon/tendon/engine/sound"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
)

func banners(m *systems.Module) {
	var raid string // set while the sirens sound
	var legend *ui.Legend

	// The raid waits for this handler, and the banner stays up while it sleeps.
	events.SubscribeAsync(m, func(t *events.Task, ev logic.Warning) error {
		raid = fmt.Sprintf("Raid %d: %s", ev.Battle, ev.Name)
		if ev.Battle == 1 {
			legend = ui.NewLegend(t.World())
		}
		defer func() { raid, legend = "", nil }()
		sound.Play(t.World(), "sounds/siren.wav")
		t.Sleep(ev.Left)
		return nil
	})
	engine.EachFrame(m, ui.Layer, func(c *engine.Canvas) {
		if raid == "" || !ui.OnTop(c) {
			return
		}
		drawWarning(c, raid)
		if legend != nil {
			legend.Draw(c)
		}
	})

	hint := func(w *ecs.World, words string) {
		text := ui.Text(words, 28, ui.Amber)
		text.Layer = ui.Layer
		w.Spawn(text, components.Position{X: logic.Width / 2, Y: 120}, components.Lifetime{Left: 4 * time.Second})
	}
	systems.Awake(m, func(w *ecs.World, _ ecs.Entity, _ *logic.Airship) { hint(w, "Shoot off its turrets!") })
	events.Subscribe(m, func(w *ecs.World, _ logic.Exposed) { hint(w, "Now bring it down!") })
}

func drawWarning(c *engine.Canvas, raid string) {
	const x, y = logic.Width / 2, 200
	ui.Box(c, x, y, logic.Width, 136, ui.Ink, .72)
	ui.Box(c, x, y, logic.Width, 136, ui.Red, .12+.09*math.Sin(clock(c)*6))
	for left := math.Mod(clock(c)*60, 40) - 40; left < logic.Width+40; left += 40 {
		ui.Box(c, left, y-65, 24, 6, ui.Red, 1)
		ui.Box(c, logic.Width-left, y+65, 24, 6, ui.Red, 1)
	}
	ui.Write(c, x, y-14, ui.Centred, 60, ui.Paper, "AIR RAID WARNING")
	ui.Write(c, x, y+35, ui.Centred, 26, ui.Amber, raid)
}
