package engine

import (
	"cmp"
	"math"

	"github.com/hajimehoshi/ebiten/v2/text/v2"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/engine/internal/batch"
)

const (
	defaultTextSize = 16
	// maxGlyph is the largest font size in pixels that is rasterised. Larger text
	// is enlarged from it.
	maxGlyph = 256
)

// Text draws t with its origin at the given point. Glyphs are made at the
// display's resolution, so they are sharp in a window of any size.
func (c *Canvas) Text(at components.Vec2, t components.Text) {
	m, size := c.toPixels(at), cmp.Or(t.Size, defaultTextSize)
	// Text that is far away is dropped before it is shaped.
	stretch := math.Abs(m.A) + math.Abs(m.B) + math.Abs(m.C) + math.Abs(m.D)
	reach := size * stretch * float64(len(t.Value)+1) * (1 + math.Abs(t.Origin.X) + math.Abs(t.Origin.Y))
	pixels := size * magnification(m)
	if t.Hidden || t.Value == "" || !(pixels > 0.5) || !c.shows(m.X, m.Y, reach, reach) {
		return
	}
	// Text at rest gets glyphs of its exact size. Text that is scaled shares a few
	// sizes, or a zoom would rasterise all of it again on every frame.
	glyph := size * c.viewport.A
	if math.Abs(pixels/glyph-1) > 0.01 {
		glyph = math.Exp2(math.Ceil(4*math.Log2(pixels)) / 4)
	}
	glyph = min(glyph, maxGlyph)
	block := c.shapeText(&t, glyph)

	c.style.PrimaryAlign = text.AlignCenter
	anchor := 0.0
	if t.Origin.X < 0 {
		c.style.PrimaryAlign, anchor = text.AlignStart, -0.5
	} else if t.Origin.X > 0 {
		c.style.PrimaryAlign, anchor = text.AlignEnd, 0.5
	}
	m = m.Mul(components.Transform{A: size / glyph, D: size / glyph})
	m.X, m.Y = m.Apply(components.V(anchor, -0.5).Sub(t.Origin).Mul(block)).XY()
	if math.Abs(m.A-1)+math.Abs(m.D-1) < 0.01 && m.B == 0 && m.C == 0 {
		m = components.Transform{A: 1, D: 1, X: math.Round(m.X), Y: math.Round(m.Y)}
	}

	paint := batch.NewPaint(t.Color, components.BlendNormal)
	c.style.GeoM = geoM(m)
	c.style.ColorScale.Reset()
	c.style.ColorScale.Scale(paint.R, paint.G, paint.B, paint.A)
	text.Draw(c.Target(), t.Value, &c.face, &c.style)
}

// Measure returns the width and the height of t.
func (c *Canvas) Measure(t components.Text) components.Vec2 {
	const glyph = 64 // large enough for rounding not to matter
	return c.shapeText(&t, glyph).Scale(cmp.Or(t.Size, defaultTextSize) / glyph)
}

// shapeText sets the face for t at a size in pixels, and measures t in it.
func (c *Canvas) shapeText(t *components.Text, size float64) components.Vec2 {
	c.face.Source, c.face.Size = c.art.font(c.world, t.Font), size
	metrics := c.face.Metrics()
	c.style.LineSpacing = metrics.HAscent + metrics.HDescent + metrics.HLineGap
	return components.V(text.Measure(t.Value, &c.face, c.style.LineSpacing))
}
