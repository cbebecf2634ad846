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
	holder string // the component that it is in
	value  reflect.Type
	read   func(e ecs.Entity) (numbers, bool)
	write  func(e ecs.Entity, n numbers) bool
}

// Field lets [To] change a value inside the component T, until s ends. Call it
// in a module's setup. A save holds the name in place of the function.
func Field[T any, V Value](s ecs.Scope, name string, pick func(c *T) *V) {
	define[V](s, name, reflect.TypeFor[T]().String(), ecs.StoreOf[T](ecs.WorldOf(s)).Get,
		func(c *T) numbers { return encode(pick(c)) },
		func(c *T, n numbers) { decode(pick(c), n) })
}

func define[V Value, T any](s ecs.Scope, name, holder string, find func(ecs.Entity) *T, get func(*T) numbers, set func(*T, numbers)) {
	ecs.Resource[fields](ecs.WorldOf(s)).table.Add(s, name, field{
		holder: holder,
		value:  reflect.TypeFor[V](),
		read: func(e ecs.Entity) (numbers, bool) {
			if c := find(e); c != nil {
				return get(c), true
			}
			return numbers{}, false
		},
		write: func(e ecs.Entity, n numbers) bool {
			c := find(e)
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

	const looks = "components.Sprite, Shape or Text"
	color := colorFinder(ecs.WorldOf(s))
	define[components.Color](s, tintField, looks, color, encode, func(c *components.Color, n numbers) {
		n.d = float64(c.OrWhite().A)
		decode(c, n)
	})
	define[float64](s, opacityField, looks, color,
		func(c *components.Color) numbers { return numbers{a: float64(c.OrWhite().A)} },
		func(c *components.Color, n numbers) { *c = c.WithAlpha(min(max(n.a, 0), 1)) })
}

// colorFinder finds the colour of an entity's Sprite, or else its Shape, or else its Text.
func colorFinder(w *ecs.World) func(ecs.Entity) *components.Color {
	sprites, shapes, texts := ecs.StoreOf[components.Sprite](w), ecs.StoreOf[components.Shape](w), ecs.StoreOf[components.Text](w)
	return func(e ecs.Entity) *components.Color {
		if sprite := sprites.Get(e); sprite != nil {
			return &sprite.Tint
		}
		if shape := shapes.Get(e); shape != nil {
			return &shape.Color
		}
		if text := texts.Get(e); text != nil {
			return &text.Color
		}
		return nil
	}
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
