package input

import (
	"math"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
)

// A Controller reads and feeds the actions of one player. What is fed shows at
// the next tick, and is ignored during a replay.
type Controller struct {
	state  *state
	player int
}

// Player returns the controller of player n. The first player is 0.
func Player(w *ecs.World, n int) Controller { return Controller{ecs.Resource[state](w), n} }

// Down reports whether the action is held. The quickest press is down for one tick.
func (c Controller) Down(a Action) bool { return c.status(a).down }

// Pressed reports whether the action was pressed in this tick.
func (c Controller) Pressed(a Action) bool { return c.status(a).pressed }

// Released reports whether a press of the action ended in this tick. A key that
// was already held when the scene came to the top is down, but it is neither
// pressed nor released there.
func (c Controller) Released(a Action) bool { return c.status(a).released }

// Value returns how far the action is pushed, from 0 to 1.
func (c Controller) Value(a Action) float64 { return c.status(a).value }

// Axis returns the value of positive less that of negative, from -1 to 1.
func (c Controller) Axis(negative, positive Action) float64 {
	return c.Value(positive) - c.Value(negative)
}

// Vector returns two axes as a direction no longer than 1, so that a diagonal is
// no faster than a straight line. Up is negative, as on the screen.
func (c Controller) Vector(left, right, up, down Action) components.Vec2 {
	x, y := c.Axis(left, right), c.Axis(up, down)
	// The conversions forbid a fused multiply-add, which rounds differently.
	if length := math.Sqrt(float64(x*x) + float64(y*y)); length > 1 {
		return components.V(x/length, y/length)
	}
	return components.V(x, y)
}

// Hold keeps the action at a value from 0 to 1 until the next Hold or Release.
// Rising to a half or more presses it. Where a device pushes the same action,
// the greater value counts.
func (c Controller) Hold(a Action, value float64) {
	if c.state.replaying() {
		return
	}
	s := c.state.signal(c.player, a)
	s.Held = unit(value)
	pushed := Pushed(s.Held, s.Pushed)
	if pushed && !s.Pushed {
		s.Presses++
	}
	s.Pushed = pushed
}

// Release ends a Hold.
func (c Controller) Release(a Action) { c.Hold(a, 0) }

// Tap presses the action for one tick. Several taps before a tick take a tick each.
func (c Controller) Tap(a Action) { c.Sense(a, 0, true) }

// Sense reports a device's reading of the action, and whether it has been pressed
// since the last. A reading lasts for the next tick only, so nothing stays held
// in a world that its device has left. Drivers such as engine/controls call it
// before each tick.
func (c Controller) Sense(a Action, value float64, pressed bool) {
	if value = unit(value); c.state.replaying() || value == 0 && !pressed {
		return
	}
	s := c.state.signal(c.player, a)
	s.Sensed = max(s.Sensed, value)
	if pressed {
		s.Presses++
	}
}

// Pushed reports whether an analogue value counts as down, given whether it did
// before. It goes down at 0.5 and comes up below 0.4, so that a stick resting at
// the threshold does not chatter.
func Pushed(value float64, before bool) bool { return value >= 0.5 || before && value >= 0.4 }

func (c Controller) status(a Action) status {
	for _, s := range c.state.now {
		if s.player == c.player && s.action == a {
			return s
		}
	}
	return status{}
}

// unit clamps to the range 0 to 1, and takes NaN for 0.
func unit(v float64) float64 {
	if v > 0 {
		return min(v, 1)
	}
	return 0
}
