package main

import "math"

const cityW = 1920

// A skyline is one row of buildings: their walls, and apart from them their lights.
type skyline struct {
	dice
	walls, lights *canvas
	ground        float64
	scale         float64 // of windows, roofs and chimneys
	awake         float64 // the share of windows that are lit
}

func newSkyline(seed uint64, h int, ground, scale, awake float64) *skyline {
	return &skyline{seeded(seed), newCanvas(cityW, h), newCanvas(cityW, h), ground, scale, awake}
}

func farCity() *canvas {
	s := newSkyline(2, 230, 230, .5, .1)
	s.street(85, 135)
	for x := 60.0; x < cityW; x += s.between(70, 190) {
		s.tower(x, s.between(18, 30), s.between(125, 185))
	}
	return s.finish(0x4b3a7c, 0xb7608a, .25, .55)
}

func midCity() *canvas {
	s := newSkyline(3, 270, 270, .75, .17)
	s.street(70, 118)
	for _, x := range []float64{90, 150, 520, 760, 815, 1130, 1490, 1560, 1790} {
		s.tower(x, s.between(34, 50), s.between(125, 200))
	}
	s.cathedral(340)
	s.clockTower(980)
	s.cathedral(1320)
	s.tower(1680, 58, 215)
	return s.finish(0x232357, 0x733f78, .4, .85)
}

// nearCity is the waterfront, with its bridge and the river that mirrors both.
func nearCity() *canvas {
	const ground = 140
	s := newSkyline(5, 190, ground, 1, .3)
	s.street(30, 70)
	for _, c := range []*canvas{s.walls, s.lights} {
		c.columns(rect(1010, 0, 560, ground), func(_, _, _ float64, _ colour) colour { return colour{} })
	}
	s.bridge(1000, 580)
	s.wall(rect(0, ground-6, cityW, 7))
	for x := 0.0; x < cityW; x += 40 {
		s.lights.lamp(x, ground-9, 1.8, hex(0xfff0c8))
		s.lights.lamp(x, ground-9, 6, hex(lamplight).fade(.35))
	}
	c := s.finish(0x0b0e29, 0x1b1538, .5, 1)
	glare := s.lights.blurred(2)
	c.paint(rect(0, ground, cityW, 50), func(x, y float64) colour {
		depth := (y - ground) / 50
		ripple := noise(x/24, y*.9, 80)
		px, py := int(x+(ripple-.5)*(6+22*depth)), int(ground-(y-ground)*1.9)
		water := ramp(depth, 0x6a3c72, 0x2b2a62, 0x0e1438).mix(hex(0x0a0c26), .7*c.at(px, py).a)
		shine := 2.2*glare.at(px, py).a + 1.6*glare.at(px, ground-9).a*(1-depth)
		water = water.mix(hex(0x6f86d0), .22*step(.68, .9, noise(x/48, y*.8+40, 40)))
		return water.mix(hex(lamplight), clamp(shine*step(.25, .8, ripple))*.85)
	})
	return c
}

// wall adds masonry, which hides the lights behind it. Its grey says how much moonlight it catches.
func (s *skyline) wall(part shape) { s.lit(part, 0) }

func (s *skyline) lit(part shape, moon float64) {
	s.walls.fill(part, colour{moon, moon, moon, 1})
	s.lights.columns(part, func(_, _, _ float64, _ colour) colour { return colour{} })
}

// block is a box with a moonlit side and rows of windows.
func (s *skyline) block(x, w, h float64) {
	k, top := s.scale, s.ground-h
	s.lit(rect(x, top, w, h), s.between(0, .1))
	s.lit(rect(x+w*.78, top, w*.22, h), .2)
	s.lit(rect(x-k, top, w+2*k, 2*k), .16)
	awake := s.awake * s.between(.3, 1.8)
	for wy := top + 7*k; wy < s.ground-10*k; wy += 10 * k {
		for wx := x + 4*k; wx < x+w-6*k; wx += 7 * k {
			if s.Float64() < awake {
				light := ramp(s.Float64(), 0xff9a4a, lamplight, 0xffe9b0).fade(s.between(.5, 1))
				s.lights.fill(rect(math.Round(wx), math.Round(wy), math.Round(3*k), math.Round(5*k)), light)
			}
		}
	}
}

// street fills the width with houses, under roofs of several kinds.
func (s *skyline) street(low, high float64) {
	k := s.scale
	for x := 0.0; x < cityW; {
		w, h := math.Round(s.between(30, 62)*k), math.Round(s.between(low, high))
		top := s.ground - h
		switch s.IntN(5) {
		case 0, 1: // a mansard with chimneys
			s.wall(join(rect(x+w*.25, top-17*k, 4*k, 9*k), rect(x+w*.65, top-15*k, 5*k, 9*k)))
			s.lit(poly(x, top, x+7*k, top-10*k, x+w-7*k, top-10*k, x+w, top), .24)
		case 2: // a gable
			s.wall(poly(x, top, x+w/2, top-w*.42, x+w, top))
			s.lit(poly(x+w*.78, top, x+w/2, top-w*.42, x+w, top), .3)
		case 3: // a water tank
			t := x + w*.3
			s.wall(join(rect(t+k, top-6*k, k, 6*k), rect(t+9*k, top-6*k, k, 6*k),
				poly(t, top-5*k, t, top-15*k, t+5.5*k, top-20*k, t+11*k, top-15*k, t+11*k, top-5*k)))
		}
		s.block(x, w, h)
		x += w
	}
}

// tower is a skyscraper that steps in towards a mast.
func (s *skyline) tower(x, w, h float64) {
	mid, tip := x+w/2, s.ground-h-38*s.scale
	s.wall(poly(mid-w*.14, s.ground-h, mid-1, tip+22*s.scale, mid, tip, mid+1, tip+22*s.scale, mid+w*.14, s.ground-h))
	s.block(x+w*.28, w*.44, h)
	s.block(x+w*.13, w*.74, h*.91)
	s.block(x, w, h*.78)
	s.lights.lamp(mid, tip+3, 2*s.scale, hex(alarm))
}

func (s *skyline) cathedral(x float64) {
	y := s.ground - 150
	s.wall(join(rect(x-4, y-56, 8, 20), poly(x-6, y-56, x, y-80, x+6, y-56)))
	s.walls.paint(curve(x-36, y, x-36, y, x-35, y-30, x, y-48, x+35, y-30, x+36, y, x+36, y), func(px, _ float64) colour {
		moon := .5 * step(x-20, x+36, px)
		return colour{moon, moon, moon, 1}
	})
	s.lit(rect(x-39, y, 78, 34), .1)
	s.lit(join(rect(x-42, y-1, 84, 3), rect(x-45, y+27, 90, 4)), .26)
	s.block(x-78, 156, 119)
	for i := -3.0; i <= 3; i++ {
		s.lights.fill(oval(x+35*math.Sin(i*.36), y+14, 2.2*math.Cos(i*.36), 8), hex(lamplight).fade(.85))
	}
	for _, side := range []float64{x - 68, x + 68} {
		s.lit(poly(side-10, y+32, side-10, y, side-6, y-5, side, y-36, side+6, y-5, side+10, y, side+10, y+32), .08)
		s.lights.fill(oval(side, y+12, 2, 6), hex(lamplight).fade(.7))
	}
}

func (s *skyline) clockTower(x float64) {
	y := s.ground - 185
	s.block(x-13, 26, 170)
	s.wall(poly(x-17, y+17, x-17, y-17, x-8, y-34, x-7, y-44, x, y-74, x+7, y-44, x+8, y-34, x+17, y-17, x+17, y+17))
	s.lit(poly(x, y-74, x+7, y-44, x+8, y-34, x+17, y-17, x+8, y-17), .32)
	s.lights.fill(disc(x, y, 11), hex(0xffe9b0))
	s.lights.fill(line(1.6, x-4, y-4, x, y, x, y-8), hex(0x402840))
}

// bridge hangs a deck from two piers, on cables strung with lamps.
func (s *skyline) bridge(x, span float64) {
	deck := s.ground - 26
	s.lit(join(rect(x, deck, span, 6), rect(x, deck, 22, 26), rect(x+span-22, deck, 22, 26)), .06)
	for u := 0.0; u < span; u += span / 48 {
		height := func(u float64) float64 {
			t := math.Abs(u/span-.5) * 4
			return deck - 4 - 66*math.Pow(clamp(min(t, 2-t)), 1.8)
		}
		s.wall(join(line(2, x+u, height(u), x+u+span/48, height(u+span/48)), rect(x+u, height(u), 1, deck-height(u))))
		s.lights.lamp(x+u, height(u)-2, 1.5, hex(0xffe9b0))
	}
	for _, pier := range []float64{x + span/4, x + span*3/4} {
		s.wall(poly(pier-16, s.ground, pier-10, deck, pier-9, deck-76, pier, deck-98, pier+9, deck-76, pier+10, deck, pier+16, s.ground))
		s.lit(poly(pier+4, deck, pier+4, deck-76, pier, deck-98, pier+9, deck-76, pier+10, deck), .25)
		s.lights.fill(join(oval(pier-1, deck-58, 2, 7), oval(pier-1, deck-30, 2, 7)), hex(lamplight))
	}
}

// finish colours the walls, from their own tone at the top to haze at the ground, and turns the lights on.
func (s *skyline) finish(top, haze int, moon, lamps float64) *canvas {
	c := newCanvas(cityW, s.walls.h).wash(func(x, y float64) colour {
		w := *s.walls.at(int(x), int(y))
		if w.a == 0 {
			return w
		}
		edge := 1 - s.walls.at(int(x)+1, int(y)-1).a
		low := step(s.ground-150, s.ground-20, y)
		return ramp(low, top, haze).mix(hex(0x8fa8ee), moon*clamp(w.r/w.a*(1-.6*low)+.7*edge)).fade(w.a)
	})
	bloom := s.lights.blurred(3)
	return c.wash(func(x, y float64) colour {
		return s.lights.at(int(x), int(y)).over(bloom.at(int(x), int(y)).fade(.8)).fade(lamps)
	})
}
