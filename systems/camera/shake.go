package camera

import (
	"math"
	"time"

	"github.com/tendon/tendon/components"
)

// shake dies away evenly. It draws no random numbers, so adding one to a game
// does not change how a seed plays.
type shake struct {
	strength    float64 // at the start, in screen units
	length, age float64 // in seconds
	phase       float64 // goes on across shakes, so that a run of them does not repeat one jolt
}

// Shake jolts the view by up to strength screen units, dying away over d of
// game time. A shake that is under way and still stronger goes on instead.
func (c *Camera) Shake(strength float64, d time.Duration) {
	if d > 0 && strength >= c.shake.amplitude() && !math.IsInf(strength, 0) {
		c.shake = shake{strength: strength, length: d.Seconds(), phase: c.shake.phase}
	}
}

// Jolt returns how far the shake displaces the view now, in screen units.
func (c *Camera) Jolt() components.Vec2 {
	const rateX, rateY = 83, 107 // radians per second: fast, and out of step
	s := &c.shake
	return components.V(math.Sin(s.phase*rateX), math.Cos(s.phase*rateY)).Limit(1).Scale(s.amplitude())
}

func (s *shake) amplitude() float64 {
	if s.age >= s.length {
		return 0
	}
	return s.strength * (1 - s.age/s.length)
}

func (s *shake) advance(seconds float64) {
	if s.age < s.length {
		s.age += seconds
		s.phase += seconds
	}
}
