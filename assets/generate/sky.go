package main

import "math"

const screenW, screenH = 1280, 720

func sky() *canvas {
	const moonX, moonY, moonR = 1100, 205, 74
	c := newCanvas(screenW, screenH).wash(func(x, y float64) colour {
		night := ramp(y/640, 0x060a22, 0x0b1438, 0x132253, 0x21306b, 0x403b7c, 0x854a82, 0xe0707a, 0xffb27a)
		d := math.Hypot(x-moonX, y-moonY)
		return night.mix(hex(0x5f8fd8), .3*bell(d, 330)).mix(hex(0xb5dcff), .5*math.Exp(-max(d-moonR, 0)/42))
	})
	d := seeded(1)
	for range 620 {
		x, y, size := d.between(0, screenW), d.between(0, 470), math.Pow(d.Float64(), 5)
		light := ramp(d.Float64(), 0x9cc4ff, white, 0xffe2b8).fade((.35 + .65*size) * step(480, 120, y))
		c.lamp(x, y, .6+size*.8, light)
		if size > .8 {
			c.lamp(x, y, 5, light.fade(.15))
			c.fill(join(oval(x, y, 7, .4), oval(x, y, .4, 7)), light.fade(.5))
		}
	}
	c.paint(disc(moonX, moonY, moonR), func(x, y float64) colour {
		u, v := (x-moonX)/moonR, (y-moonY)/moonR
		bulge := 1 / (1 + math.Sqrt(max(0, 1-u*u-v*v)))
		seas := step(.42, .66, billow(u*bulge*4+21, v*bulge*4+5, 64))
		return hex(0xe9eef4).mix(hex(0x9db2d8), .6*seas).mix(hex(0x9db6e0), .5*step(.7, 1.5, math.Hypot(u-.35, v+.3)))
	})
	for range 16 {
		sin, cos := math.Sincos(d.between(0, 2*math.Pi))
		far, r := d.between(10, moonR-12), d.between(1.5, 6)
		c.fill(disc(moonX+far*cos-.8, moonY+far*sin+.8, r), hex(white).fade(.3))
		c.fill(disc(moonX+far*cos, moonY+far*sin, r), hex(0xa5b6d6).fade(.35))
	}
	return c
}

// farClouds is a bank of cumulus behind the skyline, built of rows of puffs that the moon lights from above.
func farClouds() *canvas {
	c, d := newCanvas(1920, 300), seeded(4)
	for row, tone := range [][2]int{{0x7f8fd0, 0x39397c}, {0x9a86c4, 0x5c4386}, {0xd98fa8, 0x96527f}} {
		bank := newCanvas(c.w, c.h)
		for range 520 {
			x, sink := d.between(0, 1920), d.between(0, 60)
			swell := noise(x/240, float64(row)*3+2, 8)
			top := 130 + 46*float64(row) - (125-32*float64(row))*swell*swell + sink
			r := d.between(8, 22) + sink*.35
			bank.fill(oval(x, top+r, r*1.5, r), hex(white))
		}
		soft, softer := bank.blurred(1), bank.blurred(9)
		c.wash(func(x, y float64) colour {
			warp := billow(x/30, y/22+float64(row)*9, 64) - .5
			px, py := int(x), int(y+warp*16)
			lit := .9*(1-softer.at(px+5, py-10).a) + .35*(1-soft.at(px+2, py-3).a) + warp*.25
			base := 215 + 36*float64(row)
			return hex(tone[1]).mix(hex(tone[0]), clamp(lit)*.85).fade(soft.at(px, py).a * .85 * step(base, base-90, y))
		})
	}
	return c
}

// nearClouds are long wisps that cross the moon.
func nearClouds() *canvas {
	density := func(x, y float64) float64 {
		y += 26 * billow(x/120, y/60, 16)
		return step(.53, .74, billow(x/384, y/44+12, 5)) * step(15, 70, y) * step(250, 180, y)
	}
	return newCanvas(1920, 240).wash(func(x, y float64) colour {
		here := density(x, y)
		return hex(0x2c3c7c).mix(hex(0x9db8ee), clamp(.22+1.5*(here-density(x+4, y-6)))).fade(here * .7)
	})
}
