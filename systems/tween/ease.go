package tween

import "math"

// Ease is the shape of a tween's progress over time. The In forms start
// slowly, the Out forms end slowly, and the InOut forms do both.
type Ease uint8

// The eases. Back overshoots, Elastic swings and Bounce rebounds.
// Saves hold these numbers, so new ones go at the end, in threes.
const (
	Linear Ease = iota
	InQuad
	OutQuad
	InOutQuad
	InCubic
	OutCubic
	InOutCubic
	InSine
	OutSine
	InOutSine
	InExpo
	OutExpo
	InOutExpo
	InCirc
	OutCirc
	InOutCirc
	InBack
	OutBack
	InOutBack
	InElastic
	OutElastic
	InOutElastic
	InBounce
	OutBounce
	InOutBounce
)

// At returns the progress after the share t of the time: exactly 0 up to t = 0,
// and exactly 1 from t = 1.
func (e Ease) At(t float64) float64 {
	switch {
	case t <= 0:
		return 0
	case t >= 1:
		return 1
	case e == Linear:
		return t
	}
	form := (e - 1) % 3
	curve := e - form
	switch {
	case form == 0:
		return curve.in(t)
	case form == 1:
		return 1 - curve.in(1-t)
	case t < 0.5:
		return curve.in(2*t) / 2
	}
	return 1 - curve.in(2-2*t)/2
}

// in is the In form, of which the other two are mirror images.
func (e Ease) in(t float64) float64 {
	switch e {
	case InQuad:
		return t * t
	case InCubic:
		return t * t * t
	case InSine:
		return 1 - math.Cos(t*math.Pi/2)
	case InExpo:
		return (math.Exp2(10*t) - 1) / 1023
	case InCirc:
		return 1 - math.Sqrt(1-t*t)
	case InBack:
		const pull = 1.70158 // dips a tenth below the start
		return t * t * (t + pull*(t-1))
	case InElastic:
		const swings = 3.25
		return InExpo.in(t) * math.Sin(t*swings*2*math.Pi)
	case InBounce:
		return bounce(t)
	}
	return t
}

// bounce is three hops, each twice as long as the last, and the rising half of
// a fourth, all under the same gravity.
func bounce(t float64) float64 {
	x, hop := t*11, 1.0
	for x > hop && hop < 8 {
		x -= hop
		hop *= 2
	}
	return x * (hop - x) / 16
}
