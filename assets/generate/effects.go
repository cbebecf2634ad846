package main

import "math"

func tracer() *canvas {
	return newCanvas(64, 16).wash(func(x, y float64) colour {
		heat := step(0, 52, x) * step(64, 54, x)
		return hex(white).fade(heat * bell(y-8, 1.7)).over(hex(cyan).fade(.8 * heat * bell(y-8, 3.8)))
	})
}

func flak() *canvas {
	return sprite(36, 36, func(c *canvas) {
		c.lamp(18, 18, 7, hex(alarm))
		c.fill(disc(18, 18, 6.5), hex(0xff5a78))
		c.fill(disc(18, 18, 4.2), hex(0xfff0e6))
	})
}

// glow is white, to be tinted into sparks, flames and flashes.
func glow() *canvas {
	return newCanvas(64, 64).wash(func(x, y float64) colour {
		d := math.Hypot(x-32, y-32)
		return hex(white).fade((.6*bell(d, 8) + .4*bell(d, 18)) * step(32, 24, d))
	})
}

// mote is white, to be tinted into the swarm.
func mote() *canvas {
	return sprite(16, 16, func(c *canvas) { c.fill(disc(8, 8, 6.5), hex(white)) })
}

func smoke() *canvas {
	return newCanvas(64, 64).wash(func(x, y float64) colour {
		puff := billow(x/14, y/14, 64)
		return ramp(puff+(32-y)/90, 0x909090, white).fade(step(30, 6, math.Hypot(x-32, y-32)+22*(puff-.4)) * step(32, 28, math.Hypot(x-32, y-32)))
	})
}

// beam is a searchlight, with its lamp at the middle of the bottom edge.
func beam() *canvas {
	return newCanvas(128, 720).wash(func(x, y float64) colour {
		along := 1 - y/720
		across := math.Abs(x-64) / (3 + 58*along)
		return hex(0xbfe0ff).fade(step(1, .72, across) * (.7 + .3*bell(across, .4)) * math.Pow(1-along, 1.25) * .62)
	})
}

// explosion is twelve frames of a fireball that swells, cools and breaks up into smoke.
func explosion() *canvas {
	const size, count = 144, 12
	frames := make([]*canvas, count)
	for i := range frames {
		t := (float64(i) + .6) / count
		reach, d := 1-math.Pow(1-t, 3.5), seeded(7)
		c := newCanvas(size, size)
		c.lamp(size/2, size/2, 28, hex(ember).fade(.8*(1-t)*(1-t)))
		c.wash(func(x, y float64) colour {
			return hex(0xffe2b0).fade(.6 * step(.6, 0, t) * bell(math.Hypot(x-size/2, y-size/2)-18-56*reach, 1.6))
		})
		for puff := 22.0; puff >= 0; puff-- {
			sin, cos := math.Sincos(puff * 2.4)
			out := math.Sqrt(puff/22) * d.between(28, 42)
			px, py, r := size/2+cos*out*reach, size/2+sin*out*reach-8*t, d.between(14, 22)*(.4+.6*reach)
			c.paint(disc(px, py, r*1.25), func(x, y float64) colour {
				churn := billow(x/13+puff, y/13+t*2, 64) - .5
				edge := math.Hypot(x-px, y-py)/r + churn*.7
				heat := 1.32 - 1.25*t - out/130 - .28*edge*edge + churn*.55
				return ramp(heat, 0x2a2448, 0x4a2c50, 0xc8343c, ember, lamplight, 0xfffbe8).
					fade(step(1, .8, edge) * step(1.02, .55, t+churn*.5+edge*.12))
			})
		}
		frames[i] = c
	}
	return sheet(frames...)
}
