// Package ui is Night Raid's look: its colours, its lettering and its menus.
package ui

import (
	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/engine"
)

// The palette, as 0xRRGGBB.
const (
	Ink   = 0x070a1c
	Paper = 0xeaf4ff
	Mist  = 0x9fb2dc
	Amber = 0xffc46b
	Ember = 0xff7a3c
	Red   = 0xff4d6a
	Cyan  = 0x62f0ff
	Green = 0x6dffa8
)

// Layer is where the interface is drawn. Every scene fixes it to the screen.
const Layer = 100

// An Align says which end of a text is at its place.
type Align float64

// The alignments.
const (
	FromLeft  Align = -.5
	Centred   Align = 0
	FromRight Align = .5
)

// An Icon is a frame of the icon sheet.
type Icon int

// The icons.
const (
	HullIcon Icon = iota
	EnergyIcon
	RateIcon
	PowerIcon
	SpeedIcon
	GunsIcon
	CityIcon
)

// Sprite is the icon's picture, 96 units wide.
func (i Icon) Sprite() components.Sprite {
	return components.Sprite{Image: "images/icons.json", Frame: int(i)}
}

// Draw draws the icon at a size.
func (i Icon) Draw(c *engine.Canvas, x, y, size float64) {
	Stretch(c, components.V(x, y), 0, components.V(size/96, size/96), i.Sprite())
}

// Stretch draws a sprite turned and scaled.
func Stretch(c *engine.Canvas, at components.Vec2, angle float64, scale components.Vec2, s components.Sprite) {
	outer := c.Transform
	c.Transform = outer.Mul(components.NewTransform(at, angle, scale))
	c.Sprite(components.Vec2{}, s)
	c.Transform = outer
}

// Text is a line in the game's font.
func Text(value string, size float64, rgb uint32) components.Text {
	return components.Text{Value: value, Font: "fonts/raid.ttf", Size: size, Color: components.RGB(rgb)}
}

// Write draws a line of text, with y at its middle.
func Write(c *engine.Canvas, x, y float64, align Align, size float64, rgb uint32, value string) {
	t := Text(value, size, rgb)
	t.Origin.X = float64(align)
	c.Text(components.V(x, y), t)
}

// Box fills a rectangle around x, y.
func Box(c *engine.Canvas, x, y, width, height float64, rgb uint32, alpha float64) {
	c.Shape(components.V(x, y), components.Shape{Size: components.V(width, height), Color: components.RGB(rgb).WithAlpha(alpha)})
}

// Panel draws a dark plate with a coloured edge around x, y.
func Panel(c *engine.Canvas, x, y, width, height float64, rgb uint32, edge float64) {
	plate := components.Shape{Size: components.V(width, height), Radius: 8, Color: components.RGB(Ink).WithAlpha(.82)}
	c.Shape(components.V(x, y), plate)
	plate.Stroke, plate.Color = 2, components.RGB(rgb).WithAlpha(edge)
	c.Shape(components.V(x, y), plate)
}

// Gauge draws a bar that starts at x, filled to a share from 0 to 1.
func Gauge(c *engine.Canvas, x, y, width, share float64, rgb uint32) {
	Box(c, x+width/2, y, width+4, 14, Ink, .7)
	Box(c, x+width/2, y, width, 10, rgb, .18)
	if share > 0 {
		Box(c, x+width*share/2, y, width*share, 10, rgb, 1)
		Box(c, x+width*share/2, y-3.5, width*share, 3, Paper, .45)
	}
	for notch := 1.0; notch < 10; notch++ {
		Box(c, x+width*notch/10, y, 2, 10, Ink, .6)
	}
}
