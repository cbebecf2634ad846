// Package tween changes values smoothly over time.
//
//   - Describe a tween: [Move], [Turn], [Resize], [Tint] and [Fade], or [To] for
//     a [Field] of your own. The methods of [Tween] add easing and repetition.
//   - Run it: install [Module], then call [Start], or pass it to Spawn or Prefab.
//   - Follow it: [Handle] and [Finished].
//
// Running tweens are plain data, so they go on from where they were after a
// Reload and after a save is read.
package tween

import (
	"time"

	"github.com/tendon/tendon/components"
)

// Value is what a tween can change.
type Value interface {
	float64 | components.Vec2 | components.Color
}

// Tween describes how one value changes. It is a recipe that can be started any
// number of times, and each method returns a changed copy.
type Tween[V Value] struct{ plan plan }

// plan is a Tween without its type.
type plan struct {
	field           string
	from, to        numbers
	duration, delay time.Duration
	repeats         int
	ease            Ease
	hasFrom         bool
	yoyo            bool
	realTime        bool
}

// Forever makes [Tween.Repeat] go on until the tween is cancelled.
const Forever = -1

// To changes the [Field] with the given name. A duration of zero or less jumps
// to the end.
func To[V Value](field string, to V, d time.Duration) Tween[V] {
	return Tween[V]{plan{field: field, to: encode(&to), duration: d}}
}

// Move changes Position, which is added if it is missing.
func Move(to components.Vec2, d time.Duration) Tween[components.Vec2] {
	return To(positionField, to, d)
}

// Turn changes Rotation, which is added if it is missing. It passes through
// every angle on the way, so 4π is two whole turns.
func Turn(to float64, d time.Duration) Tween[float64] { return To(rotationField, to, d) }

// Resize changes Scale, which is added as {1, 1} if it is missing.
func Resize(to components.Vec2, d time.Duration) Tween[components.Vec2] {
	return To(scaleField, to, d)
}

// Tint changes the red, green and blue of the entity's Sprite, or else its Shape,
// or else its Text. It leaves the opacity to [Fade], so that the two can run together.
func Tint(to components.Color, d time.Duration) Tween[components.Color] {
	return To(tintField, to, d)
}

// Fade changes the opacity of the entity's Sprite, or else its Shape, or else its
// Text: 0 is invisible and 1 is opaque.
func Fade(to float64, d time.Duration) Tween[float64] { return To(opacityField, to, d) }

// From sets the first value. Without it, that is the value when the tween begins.
func (t Tween[V]) From(v V) Tween[V] {
	t.plan.from, t.plan.hasFrom = encode(&v), true
	return t
}

// Ease sets the shape of the progress, which is otherwise [Linear].
func (t Tween[V]) Ease(e Ease) Tween[V] {
	t.plan.ease = e
	return t
}

// After makes the tween begin after a delay, until which it touches nothing.
func (t Tween[V]) After(delay time.Duration) Tween[V] {
	t.plan.delay = max(delay, 0)
	return t
}

// Repeat plays the tween n more times, or [Forever].
func (t Tween[V]) Repeat(n int) Tween[V] {
	t.plan.repeats = n
	return t
}

// Yoyo makes each play go there and back, which takes twice the duration.
func (t Tween[V]) Yoyo() Tween[V] {
	t.plan.yoyo = true
	return t
}

// RealTime makes the tween ignore pause and time scale, as a menu's should.
func (t Tween[V]) RealTime() Tween[V] {
	t.plan.realTime = true
	return t
}

// at returns the value at a time since the beginning, and whether it is the last.
func (p *plan) at(elapsed time.Duration) (value numbers, last bool) {
	var leg int64
	if p.duration > 0 && elapsed >= p.duration {
		leg, elapsed = int64(elapsed/p.duration), elapsed%p.duration
	}
	play := leg
	if p.yoyo {
		play /= 2
	}
	if p.duration <= 0 || p.repeats >= 0 && play > int64(p.repeats) {
		if p.yoyo {
			return p.from, true
		}
		return p.to, true
	}
	t := float64(elapsed) / float64(p.duration)
	if p.yoyo && leg%2 == 1 {
		t = 1 - t
	}
	return p.from.lerp(p.to, p.ease.At(t)), false
}
