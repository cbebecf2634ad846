package transform

import (
	"fmt"
	"math"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
)

// SetPosition puts e at a point of the world. Like the other setters, it adds
// the component if it must, and does nothing if e is dead or an ancestor's
// scale is zero, since no value would then have the effect.
func SetPosition(w *ecs.World, e ecs.Entity, at components.Vec2) {
	if parent := w.Parent(e); !parent.IsZero() {
		toParent, ok := Of(w, parent).Invert()
		if !ok {
			return
		}
		at = toParent.Apply(at)
	}
	write(w, e, components.Position{}, components.Position(at))
}

// SetRotation turns e so that its X axis has the given direction in the world.
func SetRotation(w *ecs.World, e ecs.Entity, angle float64) {
	if parent := w.Parent(e); !parent.IsZero() {
		toParent, ok := Of(w, parent).Invert()
		if !ok {
			return
		}
		angle = toParent.ApplyVector(components.Polar(angle, 1)).Angle()
	}
	if read(w, e, components.Uniform(1)).X < 0 {
		angle = components.WrapAngle(angle + math.Pi)
	}
	write(w, e, components.Rotation{}, components.Rotation{Angle: angle})
}

// LookAt turns e so that its X axis points at a point of the world. If e is at
// that very point, it keeps its direction.
func LookAt(w *ecs.World, e ecs.Entity, target components.Vec2) {
	if from := Position(w, e); from != target {
		SetRotation(w, e, from.AngleTo(target))
	}
}

// SetScale gives e's axes the given lengths in the world.
func SetScale(w *ecs.World, e ecs.Entity, scale components.Vec2) {
	inherited := Of(w, w.Parent(e)).Mul(unscaled(w, e)).Scale()
	if own := scale.Div(inherited); own.IsFinite() {
		write(w, e, components.Uniform(1), components.Scale(own))
	}
}

// Reparent is [ecs.World.SetParent] that keeps child's place in the world, by
// rewriting its Position, Rotation and Scale. The zero parent detaches. It
// refuses what SetParent does, and a parent whose scale is zero, and then
// changes nothing.
//
// Those components cannot hold a skew, which a turned child of an unevenly
// scaled parent has. Then the position, the X axis and the length of the Y axis
// are kept.
func Reparent(w *ecs.World, child, parent ecs.Entity) error {
	above := Of(w, parent)
	toParent, ok := above.Invert()
	if !ok {
		return fmt.Errorf("transform: %v cannot keep its place under %v, whose scale is zero or whose place is not finite; use SetParent, or fix the parent first", child, parent)
	}
	previous := w.Parent(child)
	before := Of(w, previous).Mul(unscaled(w, child))
	frame := toParent.Mul(before)
	if err := w.SetParent(child, parent); err != nil || previous == parent {
		return err
	}

	// Differences that are only rounding must not add components or fire events.
	const rounding = 1e-12
	write(w, child, components.Position{}, components.Position(frame.Position()))
	angle := read(w, child, components.Rotation{}).Angle
	if turn := components.WrapAngle(frame.Rotation() - angle); math.Abs(turn) > rounding {
		write(w, child, components.Rotation{}, components.Rotation{Angle: angle + turn})
	}
	stretch := before.Scale().Div(above.Mul(unscaled(w, child)).Scale())
	if one := components.Uniform(1); !stretch.Near(one.Vec(), rounding) {
		write(w, child, one, components.Scale(read(w, child, one).Vec().Mul(stretch)))
	}
	return nil
}

// unscaled returns e's local transform without its Scale, which may be zero or
// mirrored and could then not be told apart from the rotation again.
func unscaled(w *ecs.World, e ecs.Entity) components.Transform {
	at, turn := read(w, e, components.Position{}), read(w, e, components.Rotation{})
	return components.NewTransform(at.Vec(), turn.Angle, components.V(1, 1))
}

func read[T any](w *ecs.World, e ecs.Entity, missing T) T {
	if c := ecs.Get[T](w, e); c != nil {
		return *c
	}
	return missing
}

// write sets e's T. One that has to be added starts with the value that its
// absence meant, so that Change systems see the difference.
func write[T comparable](w *ecs.World, e ecs.Entity, missing, value T) {
	c := ecs.Get[T](w, e)
	if c == nil && value != missing {
		c = ecs.Add(w, e, missing)
	}
	if c != nil {
		*c = value
	}
}
