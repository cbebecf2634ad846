package view

import (
	"math"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/demo/logic"
	"github.com/tendon/tendon/demo/ui"
	"github.com/tendon/tendon/engine"
	"github.com/tendon/tendon/systems"
)

const (
	stripWidth = 1920
	citySpeed  = 70 // of the waterfront
)

// Backdrop is a module that draws the night. All of it follows from the clock, so it needs no entities.
func Backdrop(m *systems.Module) {
	engine.EachFrame(m, skyLayer, func(c *engine.Canvas) {
		c.Sprite(c.Size().Scale(.5), components.Sprite{Image: "images/sky.png"})
	})
	engine.EachFrame(m, farLayer, func(c *engine.Canvas) {
		strip(c, "images/clouds-far.png", 300, 5)
		strip(c, "images/clouds-near.png", 90, 22)
		strip(c, "images/city-far.png", 450, 14)
		searchlights(c)
		strip(c, "images/city-mid.png", 430, 32)
	})
	engine.EachFrame(m, cityLayer, func(c *engine.Canvas) {
		ui.Box(c, logic.Width/2, logic.Height, 2*logic.Width, 80, ui.Ink, 1) // shows when the camera shakes
		strip(c, "images/city-near.png", 535, citySpeed)
	})
}

// strip draws a picture that scrolls for ever.
func strip(c *engine.Canvas, image string, top, speed float64) {
	for x := -math.Mod(clock(c)*speed, stripWidth) - 50; x < logic.Width+50; x += stripWidth - .25 {
		c.Sprite(components.V(x, top), components.Sprite{Image: image, Origin: components.V(-.5, -.5)})
	}
}

func searchlights(c *engine.Canvas) {
	const count, spacing = 5, 420
	beam := components.Sprite{
		Image: "images/beam.png", Origin: components.V(0, .5), Blend: components.BlendAdd,
		Tint: components.RGB(ui.Paper).WithAlpha(.62),
	}
	for i := range count {
		n := float64(i)
		x := logic.Width + 410 - math.Mod(clock(c)*32+n*spacing, count*spacing)
		ui.Stretch(c, components.V(x, 660), .5*math.Sin(clock(c)*(.33+.05*n)+n*2.4), components.V(1.2, 1), beam)
	}
}

func clock(c *engine.Canvas) float64 { return c.Time().Seconds() }
