package components

import "image/color"

// Color multiplies the pixels of what is drawn. Channels run from 0 to 1 with
// straight alpha, and values above 1 brighten, as in a hit flash.
//
// The zero Color means "not set" and acts as opaque white. No function of this
// package returns it, so fading black out never makes it turn white.
type Color struct{ R, G, B, A float32 }

// RGB returns the opaque colour written as 0xRRGGBB.
func RGB(hex uint32) Color {
	return fromBytes(uint8(hex>>16), uint8(hex>>8), uint8(hex), 0xff)
}

func fromBytes(r, g, b, a uint8) Color {
	return visible(Color{float32(r) / 0xff, float32(g) / 0xff, float32(b) / 0xff, float32(a) / 0xff})
}

// ColorOf converts any colour of the standard library.
func ColorOf(c color.Color) Color {
	if n, straight := c.(color.NRGBA); straight {
		return fromBytes(n.R, n.G, n.B, n.A)
	}
	r, g, b, a := c.RGBA()
	alpha := float32(max(a, 1))
	return visible(Color{float32(r) / alpha, float32(g) / alpha, float32(b) / alpha, float32(a) / 0xffff})
}

// visible keeps transparent black from being taken for the unset colour.
func visible(c Color) Color {
	if c == (Color{}) {
		c.R = 1.0 / (1 << 24)
	}
	return c
}

// OrWhite returns c, or opaque white if c is not set.
func (c Color) OrWhite() Color {
	if c == (Color{}) {
		return Color{1, 1, 1, 1}
	}
	return c
}

// WithAlpha returns c with the given opacity, from 0 to 1.
func (c Color) WithAlpha(alpha float64) Color {
	c = c.OrWhite()
	c.A = float32(alpha)
	return visible(c)
}

// Lerp returns the colour that lies the share t of the way from c to d.
func (c Color) Lerp(d Color, t float64) Color {
	c, d = c.OrWhite(), d.OrWhite()
	k := float32(t)
	return visible(Color{c.R + (d.R-c.R)*k, c.G + (d.G-c.G)*k, c.B + (d.B-c.B)*k, c.A + (d.A-c.A)*k})
}

// RGBA implements [color.Color], with each channel held between 0 and 1.
func (c Color) RGBA() (r, g, b, a uint32) {
	c = c.OrWhite()
	wide := func(channel float32) uint16 { return uint16(min(max(channel, 0), 1)*0xffff + 0.5) }
	return color.NRGBA64{wide(c.R), wide(c.G), wide(c.B), wide(c.A)}.RGBA()
}
