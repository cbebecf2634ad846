package tween

import (
	"reflect"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/internal/named"
)

const (
	positionField = "tween.Position"
	rotationField = "tween.Rotation"
	scaleField    = "tween.Scale"
	tintField     = "tween.Tint"
	opacityField  = "tween.Opacity"
)

// fields is the resource that holds a world's tweenable fields.
type fields struct {
	_     struct{} `save:"-"`
	table named.Table[field]
}

// field reads and writes one value of a component. Both report false if the
// entity does not have it.
type field struct {
	component, value reflect.Type
	read             func(e ecs.Entity) (numbers, bool)
	write            func(e ecs.Entity, n numbers) bool
}

// Field lets [To] change a value inside the component T, until s ends. Call it
// in a module's setup. A save holds the name in place of the function.
func Field[T any, V Value](s ecs.Scope, name string, pick func(c *T) *V) {
	define[V](s, name,
		func(c *T) numbers { return encode(pick(c)) },
		func(c *T, n numbers) { decode(pick(c), n) })
}

func define[V Value, T any](s ecs.Scope, name string, get func(*T) numbers, set func(*T, numbers)) {
	store := ecs.StoreOf[T](ecs.WorldOf(s))
	ecs.Resource[fields](ecs.WorldOf(s)).table.Add(s, name, field{
		component: reflect.TypeFor[T](),
		value:     reflect.TypeFor[V](),
		read: func(e ecs.Entity) (numbers, bool) {
			if c := store.Get(e); c != nil {
				return get(c), true
			}
			return numbers{}, false
		},
		write: func(e ecs.Entity, n numbers) bool {
			c := store.Get(e)
			if c != nil {
				set(c, n)
			}
			return c != nil
		},
	})
}

func defineBuiltIn(s ecs.Scope) {
	Field(s, positionField, func(p *components.Position) *components.Vec2 { return (*components.Vec2)(p) })
	Field(s, rotationField, func(r *components.Rotation) *float64 { return &r.Angle })
	Field(s, scaleField, func(s *components.Scale) *components.Vec2 { return (*components.Vec2)(s) })
	define[components.Color](s, tintField,
		func(s *components.Sprite) numbers { return encode(&s.Tint) },
		func(s *components.Sprite, n numbers) {
			n.d = float64(s.Tint.OrWhite().A)
			decode(&s.Tint, n)
		})
	define[float64](s, opacityField,
		func(s *components.Sprite) numbers { return numbers{a: float64(s.Tint.OrWhite().A)} },
		func(s *components.Sprite, n numbers) { s.Tint = s.Tint.WithAlpha(min(max(n.a, 0), 1)) })
}

// provide adds the component of a built-in field whose absence has a meaning.
func provide(w *ecs.World, e ecs.Entity, name string) {
	switch {
	case name == positionField && !ecs.Has[components.Position](w, e):
		ecs.Add(w, e, components.Position{})
	case name == rotationField && !ecs.Has[components.Rotation](w, e):
		ecs.Add(w, e, components.Rotation{})
	case name == scaleField && !ecs.Has[components.Scale](w, e):
		ecs.Add(w, e, components.Uniform(1))
	}
}
