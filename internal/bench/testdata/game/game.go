// Package game uses the hot paths as a game would, importing nothing internal.
package game

import "github.com/tendon/tendon/ecs"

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
