package main

import (
	"math"
	"math/rand/v2"
)

// dice are seeded random numbers.
type dice struct{ *rand.Rand }

func seeded(seed uint64) dice { return dice{rand.New(rand.NewPCG(seed, 1))} }

func (d dice) between(lo, hi float64) float64 { return lo + d.Float64()*(hi-lo) }

// noise is smooth, lies between 0 and 1, and repeats along x with the period.
func noise(x, y float64, period int) float64 {
	fx, fy := math.Floor(x), math.Floor(y)
	corner := func(dx, dy int) float64 {
		h := uint32(((int(fx)+dx)%period+period)%period)*0x9e3779b1 ^ uint32(int(fy)+dy)*0x85ebca6b
		h = (h ^ h>>15) * 0x2c1b3c6d
		h = (h ^ h>>12) * 0x297a2d39
		return float64(h>>8) / (1 << 24)
	}
	u, v := step(0, 1, x-fx), step(0, 1, y-fy)
	return (corner(0, 0)*(1-u)+corner(1, 0)*u)*(1-v) + (corner(0, 1)*(1-u)+corner(1, 1)*u)*v
}

// billow adds finer and fainter noise on top, as in clouds and flames.
func billow(x, y float64, period int) float64 {
	sum, weight := 0.0, 0.516
	for range 5 {
		sum += weight * noise(x, y, period)
		x, y, period, weight = x*2+.3, y*2+7.7, period*2, weight/2
	}
	return sum
}
