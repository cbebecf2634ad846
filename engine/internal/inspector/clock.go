package inspector

import "math"

// The speed is two to a power between these.
const slowest, fastest = -4, 2

// clock decides how many ticks each update plays. Every tick keeps its usual
// step, so no world can tell that it was paused or slowed.
type clock struct {
	paused, stepping bool
	power            int
	owed             float64 // the part of a tick that has passed since the last
}

func (c *clock) speed() float64 { return math.Ldexp(1, c.power) }

func (c *clock) shift(by int) { c.power, c.owed = min(max(c.power+by, slowest), fastest), 0 }

func (c *clock) step() { c.paused, c.stepping = true, true }

// due returns the number of ticks for this update.
func (c *clock) due() int {
	switch {
	case c.stepping:
		c.stepping = false
		return 1
	case c.paused:
		return 0
	}
	var whole float64
	whole, c.owed = math.Modf(c.owed + c.speed())
	return int(whole)
}

// share turns how far a frame is between two updates into how far it is between
// two ticks.
func (c *clock) share(ofUpdate float64) float64 {
	if c.paused || c.power > 0 {
		return 1
	}
	return c.owed + ofUpdate*c.speed()
}
