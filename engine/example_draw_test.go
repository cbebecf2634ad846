package engine_test

import (
	"fmt"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/engine"
	"github.com/tendon/tendon/systems"
)

const (
	Hills = iota - 1
	Actors
	Bars
	HUD
)

func ExampleLayer() {
	_ = engine.Run(engine.Config{Scenes: []engine.Scene{{
		Name: "meadow",
		Layers: map[int]engine.Layer{
			Hills:  {Distance: 0.7},
			Actors: {SortY: true},
			HUD:    {Screen: true},
		},
		Fill: func(w *ecs.World) error {
			w.Spawn(components.Position{X: 90, Y: 200}, components.Sprite{Image: "hero.json", Frame: 2, Origin: components.V(0, 0.5)})
			w.Spawn(components.Position{X: 500, Y: 300}, components.Shape{Radius: 160, Color: components.RGB(0x2d6a4f), Layer: Hills})
			w.Spawn(components.Position{X: 320, Y: 24}, components.Text{Value: "Meadow", Size: 24, Layer: HUD})
			return nil
		},
	}}})
}

type Health struct{ Now, Max float64 }

type Score struct{ Points int }

func ExampleDraw() {
	bars := func(m *systems.Module) {
		engine.Draw(m, Bars, func(c *engine.Canvas, _ ecs.Entity, h *Health) {
			c.Shape(components.V(-16, -24), components.Shape{
				Size:   components.V(32*h.Now/h.Max, 3),
				Origin: components.V(-0.5, 0),
				Color:  components.RGB(0x52d273),
			})
		})
		engine.EachFrame(m, HUD, func(c *engine.Canvas) {
			score := fmt.Sprint(ecs.Resource[Score](c.World()).Points)
			c.Text(components.V(c.Size().X-8, 8), components.Text{Value: score, Origin: components.V(0.5, -0.5)})
		})
	}
	_ = engine.Run(engine.Config{Scenes: []engine.Scene{{
		Name:    "battle",
		Install: func(w *ecs.World) error { return systems.Install(w, "bars", bars) },
	}}})
}

type Water struct{ Width, Height int }

func ExampleCanvas_Target() {
	var ripples *ebiten.Shader // from ebiten.NewShader
	water := func(m *systems.Module) {
		engine.Draw(m, Hills, func(c *engine.Canvas, _ ecs.Entity, water *Water) {
			c.Target().DrawRectShader(water.Width, water.Height, ripples, &ebiten.DrawRectShaderOptions{GeoM: c.GeoM()})
		})
	}
	_ = systems.Install(ecs.NewWorld(), "water", water)
}
