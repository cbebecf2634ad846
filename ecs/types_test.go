package ecs_test

import (
	"github.com/tendon/tendon/ecs"
)

type (
	pos    struct{ X, Y float64 }
	vel    struct{ X, Y float64 }
	number struct{ N int }
	red    struct{}
	blue   struct{}
	// large is stored one by one.
	large struct {
		N    int
		Pad  [40]int64
		Held *int
	}
)

// spawnNumbers spawns n entities that are numbered from zero.
func spawnNumbers(w *ecs.World, n int, more ...any) (all []ecs.Entity) {
	w.Prefab(append(more, number{})...).SpawnMany(n, func(i int, e ecs.Entity) {
		ecs.Get[number](w, e).N = i
		all = append(all, e)
	})
	return all
}

// numbers returns the values of a query's matches, in order.
func numbers(q *ecs.Query[number]) (all []int) {
	q.Each(func(_ ecs.Entity, n *number) { all = append(all, n.N) })
	return all
}

// loops has each way to visit a query's matches one by one.
var loops = map[string]func(q *ecs.Query[number], body func(ecs.Entity, *number)){
	"Each": (*ecs.Query[number]).Each,
	"All": func(q *ecs.Query[number], body func(ecs.Entity, *number)) {
		for e, n := range q.All() {
			body(e, n)
		}
	},
	"Sorted": func(q *ecs.Query[number], body func(ecs.Entity, *number)) {
		for e, n := range q.Sorted(func(a, b *number) int { return a.N - b.N }) {
			body(e, n)
		}
	},
}
