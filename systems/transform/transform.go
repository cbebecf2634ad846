// Package transform works out where entities are in the world, through the
// tree of parents.
//
// Position, Rotation and Scale are relative to the parent, and a missing one
// changes nothing. World transforms are not stored but worked out when asked
// for, so they are never stale, a tick spends nothing on them, and there is no
// module to install.
//
//   - Read one entity: [Of], [Position] and [Rotation].
//   - Read many: [Reader].
//   - Write in world terms: [SetPosition], [SetRotation], [SetScale] and [LookAt].
//   - Change the parent and stay in place: [Reparent].
package transform

import (
	"slices"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
)

// Of returns the transform from e's own space to the world. Its time grows with
// e's depth in the tree. For a dead or zero entity it is the identity.
func Of(w *ecs.World, e ecs.Entity) components.Transform {
	line := append(make([]ecs.Entity, 0, 32), e)
	for p := w.Parent(e); !p.IsZero(); p = w.Parent(p) {
		line = append(line, p)
	}
	// From the root down, as a Reader does, so that both round alike.
	places := placesOf(w)
	world := places.local(line[len(line)-1])
	for _, e := range slices.Backward(line[:len(line)-1]) {
		world = world.Mul(places.local(e))
	}
	return world
}

// Position returns where e is in the world.
func Position(w *ecs.World, e ecs.Entity) components.Vec2 { return Of(w, e).Position() }

// Rotation returns the direction of e's X axis in the world, from -π to π.
func Rotation(w *ecs.World, e ecs.Entity) float64 { return Of(w, e).Rotation() }

// places are the stores that say where an entity is.
type places struct {
	positions *ecs.Store[components.Position]
	rotations *ecs.Store[components.Rotation]
	scales    *ecs.Store[components.Scale]
}

func placesOf(w *ecs.World) places {
	return places{
		ecs.StoreOf[components.Position](w),
		ecs.StoreOf[components.Rotation](w),
		ecs.StoreOf[components.Scale](w),
	}
}

// local returns the transform from e's space to its parent's.
func (p *places) local(e ecs.Entity) components.Transform {
	var at components.Vec2
	if position := p.positions.Get(e); position != nil {
		at = position.Vec()
	}
	scale := components.V(1, 1)
	if s := p.scales.Get(e); s != nil {
		scale = s.Vec()
	}
	if r := p.rotations.Get(e); r != nil {
		return components.NewTransform(at, r.Angle, scale)
	}
	return components.Transform{A: scale.X, D: scale.Y, X: at.X, Y: at.Y}
}
