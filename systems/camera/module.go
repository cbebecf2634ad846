package camera

import (
	"math"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/transform"
)

// Module moves the camera at the end of each tick, in a system named
// "camera.move". The engine installs it in every scene as "camera".
func Module(m *systems.Module) {
	c := Of(m.World())
	events.Subscribe(m, func(w *ecs.World, _ Cut) {
		c.cut = true // until the end of the tick, since the entity may not have jumped yet
		c.move(w)
	})
	systems.EachTick(m, func(w *ecs.World) {
		c.move(w)
		c.cut = false
		c.shake.advance(w.Delta())
	}, systems.Named("camera.move"), systems.Late(), systems.Last())
}

func (c *Camera) move(w *ecs.World) {
	c.follow(w)
	reach := c.reach()
	c.Position = components.V(
		confine(c.Position.X, reach.X, c.Min.X, c.Max.X),
		confine(c.Position.Y, reach.Y, c.Min.Y, c.Max.Y),
	)
}

func (c *Camera) follow(w *ecs.World) {
	if !w.Alive(c.Follow) {
		return
	}
	goal := transform.Position(w, c.Follow).Add(c.Offset)
	switch {
	case !goal.IsFinite(): // would stick to Position for good
	case c.cut || c.Lag <= 0 || !c.Position.IsFinite():
		c.Position = goal
	default:
		c.Position = c.Position.Lerp(goal, 1-math.Exp(-w.Delta()/c.Lag.Seconds()))
	}
}

// confine returns the nearest middle for which the view stays from lo to hi.
func confine(middle, reach, lo, hi float64) float64 {
	switch {
	case !(hi > lo):
		return middle
	case hi-lo < 2*reach:
		return (lo + hi) / 2
	}
	return min(max(middle, lo+reach), hi-reach)
}
