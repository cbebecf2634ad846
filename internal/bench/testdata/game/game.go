// Package game uses the hot paths as a game would, importing nothing internal.
package game

import (
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
)

type (
	Position struct{ X, Y float64 }
	Velocity struct{ X, Y float64 }
)

func Each(q *ecs.Query2[Position, Velocity]) {
	q.Each(func(_ ecs.Entity, p *Position, v *Velocity) { p.X += v.X })
}

func Range(q *ecs.Query[Position]) {
	for _, p := range q.All() {
		p.X++
	}
}

func Nested(outer *ecs.Query2[Position, Velocity], inner *ecs.Query[Position], sum *float64) {
	outer.Each(func(_ ecs.Entity, a *Position, _ *Velocity) {
		inner.Each(func(_ ecs.Entity, b *Position) { *sum += a.X * b.X })
	})
}

func Get(s *ecs.Store[Position], e ecs.Entity) bool { return s.Has(e) && s.Get(e).X > 0 }

func Widest(q *ecs.Query6[Position, Velocity, int8, int16, int32, int64]) {
	q.Each(func(_ ecs.Entity, _ *Position, _ *Velocity, a *int8, _ *int16, _ *int32, b *int64) { *b += int64(*a) })
}

func WidestRange(q *ecs.Query6[Position, Velocity, int8, int16, int32, int64]) {
	for _, row := range q.All() {
		row.A.X += row.B.X
	}
}

func Add(s *ecs.Store[Position], e ecs.Entity) { s.Add(e, Position{X: 1}) }

func Publish(w *ecs.World) { events.Publish(w, Position{X: 1}) }
