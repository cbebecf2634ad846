package main

import "math"

// A colour has its red, green and blue premultiplied by alpha.
type colour struct{ r, g, b, a float64 }

// The palette: cold moonlight from above, and the warm glow of the city from below.
const (
	ink       = 0x070a1c
	moonlight = 0xcfeaff
	lamplight = 0xffc46b
	ember     = 0xff7a3c
	alarm     = 0xff3d5e
	cyan      = 0x62f0ff
	white     = 0xffffff
)

func hex(rgb int) colour {
	return colour{float64(rgb>>16) / 255, float64(rgb>>8&255) / 255, float64(rgb&255) / 255, 1}
}

func (c colour) fade(k float64) colour { return colour{c.r * k, c.g * k, c.b * k, c.a * k} }

func (c colour) plus(d colour) colour { return colour{c.r + d.r, c.g + d.g, c.b + d.b, c.a + d.a} }

func (c colour) mix(d colour, t float64) colour { return c.fade(1 - t).plus(d.fade(t)) }

func (c colour) over(d colour) colour { return c.plus(d.fade(1 - c.a)) }

// ramp picks from evenly spaced colours, by t from 0 to 1.
func ramp(t float64, stops ...int) colour {
	t = clamp(t) * float64(len(stops)-1)
	i := min(int(t), len(stops)-2)
	return hex(stops[i]).mix(hex(stops[i+1]), t-float64(i))
}

func clamp(v float64) float64 { return min(max(v, 0), 1) }

// step goes smoothly from 0, where v is from, to 1, where v is to.
func step(from, to, v float64) float64 {
	t := clamp((v - from) / (to - from))
	return t * t * (3 - 2*t)
}

// bell is 1 at zero, and has all but faded at twice the width.
func bell(v, width float64) float64 { return math.Exp(-v * v / (width * width)) }
