package ecs

import (
	"iter"

	"github.com/tendon/tendon/internal/core"
)

// Parentage is what [ChildOf] returns. It is not a component.
type Parentage = core.Parentage

// ChildOf returns a value to pass to Spawn, which makes the new entity the last
// child of parent before its Awake systems run. The zero handle gives no parent.
func ChildOf(parent Entity) Parentage { return core.ChildOf(parent) }

// SetParent makes child the last child of parent, or detaches it if parent is
// the zero handle. Naming its present parent changes nothing. A cycle or a dead
// entity is an error, and changes nothing.
func (w *World) SetParent(child, parent Entity) error {
	return (*core.World)(w).SetParent(child, parent)
}

// Parent returns e's parent, or the zero handle.
func (w *World) Parent(e Entity) Entity { return (*core.World)(w).Parent(e) }

// HasChildren reports whether e has a child.
func (w *World) HasChildren(e Entity) bool { return (*core.World)(w).HasChildren(e) }

// Children yields e's children in the order attached, disabled ones too: those
// that it has when the loop begins, and still has when the loop reaches them.
func (w *World) Children(e Entity) iter.Seq[Entity] {
	return func(yield func(Entity) bool) { (*core.World)(w).EachChild(e, yield) }
}

// FindChild returns the first of e's children that has a T, with that T, or the
// zero handle and nil.
func FindChild[T any](w *World, e Entity) (Entity, *T) {
	for child := range w.Children(e) {
		if c := Get[T](w, child); c != nil {
			return child, c
		}
	}
	return Entity{}, nil
}
