package main

// icons are the badges of pick-ups, upgrades and gauges: hull, energy, fire rate, damage, speed, guns and city.
func icons() *canvas {
	arrow := func(x float64) shape { return poly(x, 34, x+8, 34, x+20, 48, x+8, 62, x, 62, x+12, 48) }
	shell := func(x, y float64) shape {
		return curve(x-4, y+30, x-4, y+30, x-4, y+8, x, y-2, x+4, y+8, x+4, y+30, x+4, y+30)
	}
	return sheet(
		badge(0x6dffa8, join(rect(42, 30, 12, 36), rect(30, 42, 36, 12))),
		badge(cyan, poly(54, 25, 33, 52, 45, 52, 41, 71, 63, 43, 51, 43)),
		badge(lamplight, join(shell(36, 35), shell(48, 30), shell(60, 35))),
		badge(ember, poly(48, 25, 53, 38, 65, 31, 59, 44, 71, 49, 58, 53, 63, 66, 51, 59, 45, 71, 42, 58, 29, 62, 36, 51, 25, 43, 39, 41, 36, 29, 44, 36)),
		badge(0xb79cff, join(arrow(31), arrow(47))),
		badge(0xff8fb0, join(line(5, 32, 48, 66, 48), line(5, 34, 40, 60, 32), line(5, 34, 56, 60, 64))),
		badge(lamplight, join(rect(29, 47, 10, 17), poly(42, 64, 42, 37, 48, 26, 54, 37, 54, 64), rect(57, 42, 10, 22))),
	)
}

func badge(rgb int, symbol shape) *canvas {
	hexagon := func(r float64) shape {
		w := r * .866
		return poly(48, 48-r, 48+w, 48-r/2, 48+w, 48+r/2, 48, 48+r, 48-w, 48+r/2, 48-w, 48-r/2)
	}
	c := sprite(96, 96, func(c *canvas) {
		c.fill(hexagon(39), hex(rgb))
		c.paint(hexagon(35), func(_, y float64) colour { return hex(ink).mix(hex(rgb), .1+.25*step(20, 90, y)) })
		c.paint(symbol, func(_, y float64) colour { return ramp(step(20, 60, y), white, rgb) })
	})
	return c.blurred(3).stamp(c, 0, 0)
}

// logo is the game's name in slanted letters, between two wings.
func logo() *canvas {
	const w, h = 820, 170
	word, width := lettering("NIGHT RAID", 2.1)
	word = word.through(func(p point) point {
		return point{w/2 + (p.x-width/2)*8.2 - (p.y-5)*1.7, 72 + (p.y-5)*8.2}
	})
	c := sprite(w, h, func(c *canvas) {
		for depth := 6.0; depth > 0; depth-- {
			c.fill(word.moved(depth*.5, depth), hex(0x1a1240))
		}
		c.paint(word, func(_, y float64) colour {
			if y < 74 {
				return ramp((y-24)/50, white, moonlight, 0x86b0f0)
			}
			return ramp((y-74)/46, 0xf0606a, 0xff9a52, 0xffe2a0)
		})
		for i := range 3 {
			y, reach := 139+float64(i)*7, 330-float64(i)*95
			c.fill(join(poly(w/2-26, y, w/2-reach, y, w/2-20, y+3.5), poly(w/2+26, y, w/2+reach, y, w/2+20, y+3.5)), hex(lamplight))
		}
		c.fill(disc(w/2, 147, 13), hex(lamplight))
		c.roundel(w/2, 147, 11)
	})
	return c.shadow(5).stamp(c, 0, 0)
}
