package main

import "math"

// Aircraft are drawn flying right. Each sheet has two frames, which turn the propellers.

const (
	silver   = 0x9dbbd8
	teal     = 0x1fa9c4
	crimson  = 0xc22f4e
	gunmetal = 0x55506e
	brass    = 0xe0a040
)

// hull paints a rounded metal body, with moonlight on its back and the city's glow on its belly.
func (c *canvas) hull(s shape, rgb int) {
	c.stain(s.moved(-.4, 1.1), hex(ink).fade(.5))
	c.columns(s, func(_, _, down float64, _ colour) colour {
		return hex(rgb).mix(hex(0x120f30), .78*step(.3, .85, down)).
			mix(hex(moonlight), .75*step(.13, 0, down)+.3*bell(down-.26, .09)).
			mix(hex(ember), .6*step(.84, 1, down))
	})
}

// wing paints a flat surface with a bright leading edge. Shade is how far it is turned from the moon.
func (c *canvas) wing(s shape, rgb int, shade float64) {
	lo, hi := s.bounds()
	c.stain(s.moved(-.6, 1.2), hex(ink).fade(.55))
	c.fill(s, hex(rgb).mix(hex(moonlight), .65-shade))
	c.paint(s.moved(-.9, .5), func(x, y float64) colour {
		return hex(rgb).mix(hex(0x120f30), shade+.3*step(lo.y, hi.y, y)+.15*step(hi.x, lo.x, x)).
			fade(c.at(int(x*c.zoom), int(y*c.zoom)).a)
	})
}

func (c *canvas) glass(s shape, rgb int) {
	c.stain(s.moved(0, .8), hex(ink))
	c.columns(s, func(_, _, down float64, _ colour) colour {
		return ramp(down, white, rgb, rgb).mix(hex(ink), .55*down*down)
	})
}

// seams draws upright joints in the skin.
func (c *canvas) seams(top, height float64, xs ...float64) {
	for _, x := range xs {
		c.stain(rect(x, top, .6, height), hex(ink).fade(.4))
	}
}

func (c *canvas) propeller(x, y, r, frame float64) {
	c.fill(oval(x, y, r*.15, r), hex(moonlight).fade(.2))
	c.fill(oval(x, y+(frame-.5)*r*.9, r*.08, r*.52), hex(white).fade(.6))
}

func (c *canvas) roundel(x, y, r float64) {
	c.stain(disc(x, y, r), hex(0x14306a))
	c.stain(disc(x, y, r*.66), hex(white))
	c.stain(disc(x, y, r*.34), hex(ember))
}

func (c *canvas) chevron(x, y, r float64) {
	c.stain(poly(x+r, y, x-r, y-r, x-r*.3, y, x-r, y+r), hex(0xffe2b0))
}

// flying makes a sheet. The enemy's are mirrored, since they come from the right.
func flying(w, h int, mirrored bool, draw func(c *canvas, frame float64)) *canvas {
	frame := func(n float64) *canvas {
		c := sprite(w, h, func(c *canvas) { draw(c, n) })
		c = c.shadow(1).stamp(c, 0, 0)
		if !mirrored {
			return c
		}
		return newCanvas(w, h).wash(func(x, y float64) colour { return *c.at(w-1-int(x), int(y)) })
	}
	return sheet(frame(0), frame(1))
}

func player() *canvas {
	return flying(112, 64, false, func(c *canvas, frame float64) {
		c.wing(curve(56, 29, 56, 29, 49, 12, 54, 9, 62, 13, 77, 29, 77, 29), silver, .4)
		c.wing(curve(7, 31, 7, 31, 4, 14, 11, 10, 18, 17, 27, 29, 27, 29), teal, .05)
		c.stain(poly(2, 18, 19, 18, 22, 21, 2, 21), hex(white).fade(.85))
		c.glass(curve(46, 26, 46, 26, 55, 17, 68, 17, 77, 26, 77, 26), cyan)
		c.fill(join(disc(62, 22.5, 2.3), line(.9, 69, 19.5, 68, 25), line(.9, 56, 19.5, 56, 25)), hex(0x14306a))
		c.hull(curve(5, 31, 5, 29, 30, 26, 55, 23.5, 88, 23, 100, 26, 100, 37, 86, 41, 52, 41, 24, 36, 5, 33), silver)
		c.hull(curve(84, 23.4, 84, 23.4, 96, 24, 101, 27, 101, 36, 96, 39, 84, 40.4, 84, 40.4), teal)
		c.hull(curve(100, 27, 100, 27, 105, 28, 110, 31.5, 105, 35, 100, 36, 100, 36), lamplight)
		c.seams(26, 14, 28, 50, 72)
		c.roundel(39, 32, 5)
		c.wing(curve(9, 32, 9, 32, 3, 41, 9, 42, 24, 32, 24, 32), silver, .12)
		c.hull(join(rect(66, 42, 22, 1.8), rect(60, 47, 21, 1.8)), gunmetal)
		c.wing(curve(52, 35, 52, 35, 41, 54, 44, 60, 56, 57, 80, 36, 80, 34), silver, 0)
		c.stain(poly(43.5, 50, 64, 50, 60.5, 53, 42, 53), hex(teal))
		c.roundel(59, 43.5, 4)
		for x := 78.0; x < 92; x += 4 {
			c.lamp(x, 30, 1.1+frame*.3, hex(lamplight))
		}
		c.lamp(46, 58, 1.8, hex(0x7dffb0))
		c.propeller(103, 31.5, 21, frame)
	})
}

func bomber() *canvas {
	return flying(176, 96, true, func(c *canvas, frame float64) {
		c.wing(curve(86, 42, 86, 42, 72, 12, 78, 7, 90, 12, 122, 42, 122, 42), gunmetal, .25)
		c.hull(curve(88, 28, 100, 22, 124, 22, 128, 28, 122, 33, 100, 33), 0x8a2a48)
		c.propeller(128, 27.5, 15, 1-frame)
		c.wing(curve(8, 45, 8, 45, 5, 18, 15, 12, 25, 24, 42, 42, 42, 42), crimson, .08)
		c.chevron(17, 29, 5)
		c.glass(oval(66, 38, 7, 6), lamplight)
		c.fill(line(1.4, 62, 35, 51, 30), hex(silver))
		c.glass(curve(122, 38, 122, 38, 128, 29, 142, 30, 152, 40, 152, 40), lamplight)
		c.glass(oval(157, 49, 14, 9.5), lamplight)
		c.hull(curve(4, 46, 5, 42, 50, 38, 110, 35, 148, 36, 159, 40, 159, 40, 159, 58, 159, 58, 140, 63, 84, 63, 40, 54, 5, 49), 0x9c88a8)
		c.stain(join(rect(42, 36, 9, 22), rect(148, 37, 4, 24)), hex(crimson).fade(.75))
		c.seams(31, 31, 30, 60, 78, 120, 135, 143, 164)
		for x := 62.0; x < 140; x += 9 {
			c.lamp(x, 45, 1.4, hex(lamplight))
		}
		c.wing(curve(10, 47, 10, 47, 2, 62, 11, 63, 36, 47, 36, 47), gunmetal, 0)
		c.wing(curve(82, 51, 82, 51, 58, 85, 62, 93, 78, 88, 124, 53, 124, 50), 0x9c88a8, .05)
		c.stain(poly(62, 79, 89, 79, 82, 85, 59, 85), hex(crimson))
		c.chevron(82, 72, 4.5)
		c.hull(curve(84, 64, 100, 56, 128, 56, 134, 63, 128, 70, 100, 70), crimson)
		c.hull(oval(134, 63, 5, 3), brass)
		c.lamp(64, 90, 2, hex(alarm))
		c.propeller(135, 63, 18, frame)
	})
}

func hornet() *canvas {
	return flying(88, 56, true, func(c *canvas, frame float64) {
		c.wing(poly(40, 26, 27, 6, 35, 6, 62, 26), crimson, .4)
		c.wing(poly(7, 28, 2, 11, 9, 11, 23, 26), brass, .1)
		c.glass(curve(40, 23, 40, 23, 47, 15, 57, 17, 64, 24, 64, 24), lamplight)
		c.hull(curve(4, 28, 5, 26, 34, 22, 66, 20, 78, 23, 78, 34, 64, 37, 34, 34, 5, 30), crimson)
		c.stain(join(poly(22, 22, 26, 22, 23, 34, 19, 34), poly(30, 22, 34, 22, 31, 35, 27, 35)), hex(ink).fade(.7))
		c.hull(curve(68, 20.6, 68, 20.6, 78, 22, 86, 28.5, 78, 35, 68, 36.4, 68, 36.4), brass)
		c.hull(rect(50, 39, 20, 1.8), silver)
		c.wing(poly(39, 31, 24, 52, 33, 52, 64, 31), crimson, 0)
		c.chevron(43, 39, 3.6)
		c.lamp(28, 51, 1.7, hex(lamplight))
		c.propeller(80, 28.5, 17, frame)
	})
}

func diver() *canvas {
	const violet = 0x9a5fd0
	return flying(112, 64, true, func(c *canvas, frame float64) {
		c.wing(poly(54, 28, 58, 17, 47, 5, 58, 5, 76, 17, 78, 28), violet, .4)
		c.wing(poly(5, 30, 4, 10, 15, 10, 25, 27), crimson, .05)
		c.glass(curve(38, 25, 38, 25, 44, 17, 70, 16, 78, 25, 78, 25), lamplight)
		c.seams(17, 8, 50, 58, 66)
		c.hull(curve(4, 30, 4, 27, 36, 24, 84, 22, 101, 25, 101, 35, 92, 43, 78, 39, 40, 37, 4, 32), violet)
		c.stain(poly(84, 34, 102, 31, 100, 38, 90, 40), hex(ink))
		for x := 86.0; x < 99; x += 3.4 {
			c.stain(poly(x, 33.8-(x-86)/6, x+3.2, 33.2-(x-86)/6, x+1.8, 38), hex(white))
		}
		c.lamp(90, 28, 1.6, hex(lamplight))
		c.hull(oval(103, 29.5, 6, 4), crimson)
		c.chevron(32, 31, 4)
		c.hull(join(poly(68, 40, 76, 40, 80, 52, 74, 52)), gunmetal)
		c.hull(curve(66, 54, 76, 49, 87, 52, 85, 58, 76, 58), crimson)
		c.wing(poly(52, 34, 54, 45, 36, 59, 49, 59, 74, 46, 77, 34), violet, 0)
		c.stain(poly(42.5, 54, 58.5, 54, 49, 59, 36, 59), hex(crimson))
		c.propeller(104, 29.5, 20, frame)
	})
}

func rocket() *canvas {
	return flying(96, 40, true, func(c *canvas, frame float64) {
		c.columns(curve(frame*6, 20, frame*6, 20, 24, 12, 36, 20, 24, 28), func(x, _, down float64, _ colour) colour {
			heat := step(0, 34, x) * bell(down-.5, .4)
			return ramp(heat, alarm, ember, lamplight, white).fade(clamp(heat * 2.5))
		})
		c.wing(join(poly(32, 17, 26, 4, 34, 4, 50, 16), poly(32, 23, 26, 36, 34, 36, 50, 24)), crimson, .1)
		c.hull(curve(30, 16, 30, 16, 56, 12, 80, 14, 94, 20, 94, 20, 80, 26, 56, 28, 30, 24, 30, 24), 0xd8c8b0)
		c.hull(curve(76, 14, 76, 14, 85, 15.5, 95, 20, 95, 20, 85, 24.5, 76, 26, 76, 26), crimson)
		c.stain(join(rect(60, 13, 6, 7), rect(66, 20, 6, 7)), hex(ink).fade(.8))
	})
}

func airship() *canvas {
	return flying(560, 240, true, func(c *canvas, frame float64) {
		c.wing(curve(30, 100, 30, 100, 16, 22, 30, 14, 76, 24, 150, 66, 150, 66), crimson, .1)
		c.wing(curve(30, 116, 30, 116, 16, 194, 30, 202, 76, 192, 150, 150, 150, 150), crimson, .35)
		c.seams(16, 186, 40)
		c.chevron(64, 52, 13)
		c.hull(curve(296, 166, 296, 166, 304, 204, 400, 206, 432, 190, 436, 160, 436, 160), 0x9c88a8)
		for x := 318.0; x < 420; x += 13 {
			c.glass(rect(x, 184, 8, 8), lamplight)
			c.lamp(x+4, 188, 6, hex(lamplight).fade(.3))
		}
		body := curve(6, 108, 6, 108, 110, 54, 290, 32, 470, 40, 556, 88, 556, 128, 470, 176, 290, 184, 110, 162)
		c.hull(body, 0x6f6690)
		c.columns(body, func(x, _, down float64, old colour) colour {
			round := math.Asin(2*down - 1)
			ring, rib := math.Mod(x-16*math.Cos(round)*(x-280)/280+44, 44), math.Mod(round*4.5+20, 1)
			if band := x - 14*math.Cos(round); band > 486 || band > 140 && band < 172 {
				old = colour{old.r*1.35 + .08, old.g * .45, old.b * .55, old.a}
			}
			return old.mix(hex(ink).fade(old.a), .35*bell(ring, 1)+.13*rib+.2*bell(rib, .07)+.06*ring/44)
		})
		c.stain(disc(400, 102, 31), hex(0xffe2b0))
		c.stain(disc(400, 102, 28), hex(0x8a1f3e))
		c.chevron(403, 102, 16)
		c.wing(curve(28, 108, 28, 108, 6, 134, 24, 138, 70, 132, 140, 108, 140, 108), crimson, .1)
		for _, x := range []float64{196, 286} {
			c.fill(line(2, x-6, 118, x+6, 136, x+20, 118), hex(0x2a2444))
			c.hull(curve(x-22, 138, x, 127, x+28, 128, x+34, 138, x+28, 148, x, 149), crimson)
			c.lamp(x+20, 137, 2.4, hex(lamplight))
			c.propeller(x-19, 138, 24, frame)
		}
		c.hull(oval(553, 108, 6, 7), brass)
		for x := 190.0; x < 480; x += 70 {
			c.lamp(x, 74, 2+frame, hex(alarm))
		}
	})
}

// turret points left, and turns about the middle of its frame.
func turret() *canvas {
	return flying(80, 48, true, func(c *canvas, frame float64) {
		for _, y := range []float64{18, 25.5} {
			c.hull(rect(46, y, 27, 4.5), silver)
			c.hull(rect(70, y-.8, 7, 6), brass)
		}
		c.hull(disc(40, 24, 19), brass)
		c.hull(disc(40, 24, 15), gunmetal)
		c.glass(disc(40, 24, 6.5), alarm)
		c.lamp(40, 24, 7+frame, hex(alarm).fade(.5))
	})
}

func bomb() *canvas {
	return flying(48, 24, true, func(c *canvas, frame float64) {
		c.wing(poly(5, 5, 12, 5, 19, 12, 12, 19, 5, 19, 8, 12), crimson, 0)
		c.hull(curve(11, 12, 22, 5, 38, 5, 43, 12, 38, 19, 22, 19), 0xb0a8c8)
		c.stain(rect(30, 5, 3.5, 14), hex(lamplight))
		c.lamp(40, 12, 2.2+frame, hex(alarm))
	})
}
