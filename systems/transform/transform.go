// Package transform works out where entities are in the world, through the
// tree of parents.
//
// Position, Rotation and Scale are relative to the parent, and a missing one
// changes nothing. World transforms are not stored but worked out when asked
// for, so they are never stale, a tick spends nothing on them, and there is no
// module to install.
//
//   - Read one entity: [Of], [Position], [Rotation] and [Scale].
//   - Read many: [Reader].
//   - Write in world terms: [SetPosition], [SetRotation], [SetScale] and [LookAt].
//   - Change the parent and stay in place: [Reparent].
package transform

import (
	"math"
	"slices"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
)

// Of returns the transform from e's own space to the world. Its time grows with
// e's depth in the tree. For a dead or zero entity it is the identity.
func Of(w *ecs.World, e ecs.Entity) (world components.Transform) {
	placeThroughTree(&world, w, e)
	return world
}

// placeThroughTree goes from the root down, as a Reader does, so that both round alike.
func placeThroughTree(t *components.Transform, w *ecs.World, e ecs.Entity) {
	parent := w.Parent(e)
	if parent.IsZero() {
		placeOne(t, w, e, nil)
		return
	}
	line := make([]ecs.Entity, 0, 32)
	for ; !parent.IsZero(); e, parent = parent, w.Parent(parent) {
		line = append(line, e)
	}
	placeOne(t, w, e, nil)
	for _, e := range slices.Backward(line) {
		placeOne(t, w, e, t)
	}
}

// Position returns where e is in the world.
func Position(w *ecs.World, e ecs.Entity) components.Vec2 {
	if w.Parent(e).IsZero() {
		return read(w, e, components.Position{}).Vec()
	}
	var world components.Transform
	placeThroughTree(&world, w, e)
	return components.V(world.X, world.Y)
}

// Rotation returns the direction of e's X axis in the world, from -π to π.
func Rotation(w *ecs.World, e ecs.Entity) float64 { return Of(w, e).Rotation() }

// Scale returns the lengths of e's axes in the world. Y is negative if e is mirrored.
func Scale(w *ecs.World, e ecs.Entity) components.Vec2 { return Of(w, e).Scale() }

// placeOne reads through [ecs.Get], which unlike a store may be first used in a parallel loop.
func placeOne(t *components.Transform, w *ecs.World, e ecs.Entity, above *components.Transform) {
	place(t, ecs.Get[components.Position](w, e), ecs.Get[components.Rotation](w, e), ecs.Get[components.Scale](w, e), above)
}

// place sets t to an entity's world transform, given its parent's, or nil for a root.
// It works on single numbers because copying a Transform that was just written
// stalls the processor for longer than all of the arithmetic takes.
func place(t *components.Transform, at *components.Position, r *components.Rotation, s *components.Scale, above *components.Transform) {
	a, b, c, d, x, y := 1.0, 0.0, 0.0, 1.0, 0.0, 0.0
	if r != nil {
		b, a = math.Sincos(r.Angle)
		c, d = -b, a
	}
	if s != nil {
		a, b, c, d = a*s.X, b*s.X, c*s.Y, d*s.Y
	}
	if at != nil {
		x, y = at.X, at.Y
	}
	if m := above; m != nil {
		a, b = m.A*a+m.C*b, m.B*a+m.D*b
		c, d = m.A*c+m.C*d, m.B*c+m.D*d
		x, y = m.A*x+m.C*y+m.X, m.B*x+m.D*y+m.Y
	}
	t.A, t.B, t.C, t.D, t.X, t.Y = a, b, c, d, x, y
}
