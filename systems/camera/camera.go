// Package camera decides which part of a world is on the screen. It follows an
// entity, zooms, keeps within bounds, shakes, and converts between the screen
// and the world. It is plain data and needs no window, so game logic can aim
// with it and a save holds it.
package camera

import (
	"math"
	"time"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
)

// Camera is a world's one view. In a new scene it shows the world from (0, 0)
// to the size of the screen, so that the two have the same coordinates.
type Camera struct {
	// Position is the point of the world in the middle of the screen.
	Position components.Vec2
	// Zoom magnifies: 2 shows half as much, twice as large. Zero means 1.
	Zoom float64
	// Angle turns the camera, in radians, so the world seems to turn the other way.
	Angle float64

	// Follow is the entity that Position moves to at the end of each tick. The
	// camera stays where it is once that entity is gone.
	Follow ecs.Entity
	// Offset is added to the followed entity's position.
	Offset components.Vec2
	// Lag is how long the camera takes to close about two thirds of the gap to
	// the followed entity. Zero keeps exactly to it.
	Lag time.Duration

	// Min and Max are the corners of the part of the world that the view keeps
	// within, from the end of the next tick. An axis on which Max is not above
	// Min is free. A part smaller than the view is centred.
	Min, Max components.Vec2

	// Screen is the logical size of the screen. The engine sets it.
	Screen components.Vec2 `save:"-"`

	shake shake
	cut   bool // the next move has no lag
}

// Cut makes the camera jump rather than move. It goes straight to the entity that
// it follows and within its bounds, whatever its Lag, and no frame shows it on
// its way. Publish it in the tick of the jump. The engine does after a scene's
// Fill. For an entity, publish [components.Teleported].
type Cut struct{}

// Of returns the camera of w.
func Of(w *ecs.World) *Camera { return ecs.Resource[Camera](w) }

// View returns the transform from the world to the screen, without the shake.
func (c *Camera) View() components.Transform {
	view := components.NewTransform(c.Screen.Scale(0.5), -c.Angle, components.V(c.zoom(), c.zoom()))
	return view.Mul(components.Transform{A: 1, D: 1, X: -c.Position.X, Y: -c.Position.Y})
}

// WorldToScreen returns where a point of the world is on the screen.
func (c *Camera) WorldToScreen(p components.Vec2) components.Vec2 { return c.View().Apply(p) }

// ScreenToWorld returns the point of the world under a point of the screen,
// such as the pointer. It ignores the shake, so aim stays steady.
func (c *Camera) ScreenToWorld(p components.Vec2) components.Vec2 {
	return p.Sub(c.Screen.Scale(0.5)).Scale(1 / c.zoom()).Rotate(c.Angle).Add(c.Position)
}

// Visible returns the corners of the smallest upright rectangle of the world
// that holds all that is on the screen.
func (c *Camera) Visible() (lo, hi components.Vec2) {
	reach := c.reach()
	return c.Position.Sub(reach), c.Position.Add(reach)
}

// reach is how far the view extends from its middle along the world's axes.
func (c *Camera) reach() components.Vec2 {
	sin, cos := math.Sincos(c.Angle)
	sin, cos = math.Abs(sin), math.Abs(cos)
	half := c.Screen.Scale(0.5 / math.Abs(c.zoom()))
	return components.V(cos*half.X+sin*half.Y, sin*half.X+cos*half.Y)
}

func (c *Camera) zoom() float64 {
	if c.Zoom == 0 {
		return 1
	}
	return c.Zoom
}
