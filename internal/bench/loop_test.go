package bench

import (
	"cmp"
	"slices"
	"testing"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/systems"
)

func bareMove(b *testing.B, n int) {
	b.Run("bare", func(b *testing.B) {
		pos, vel := make([]Position, n), slices.Repeat([]Velocity{{1, 1}}, n)
		measure(b, n, func() { moveAll(pos, vel) })
	})
}

func moveEach(q *ecs.Query2[Position, Velocity]) {
	q.Each(func(_ ecs.Entity, p *Position, v *Velocity) {
		p.X += v.X
		p.Y += v.Y
	})
}

func moveRange(q *ecs.Query2[Position, Velocity]) {
	for _, row := range q.All() {
		row.A.X += row.B.X
		row.A.Y += row.B.Y
	}
}

func moveRuns(q *ecs.Query2[Position, Velocity]) {
	q.Runs(func(_ []ecs.Entity, pos []Position, vel []Velocity) { moveAll(pos, vel) })
}

// timeLoop times a loop over n matches, in a world that build fills.
func timeLoop(b *testing.B, n int, loop func(*ecs.Query2[Position, Velocity]), build func(w *ecs.World), filters ...ecs.Filter) {
	bareMove(b, n)
	var q *ecs.Query2[Position, Velocity]
	b.Run("tendon", func(b *testing.B) {
		if q == nil {
			w := ecs.NewWorld()
			build(w)
			q = ecs.NewQuery2[Position, Velocity](w, filters...)
		}
		if q.Count() != n {
			b.Fatalf("the query has %d matches, not %d", q.Count(), n)
		}
		measure(b, n, func() { loop(q) })
	})
}

func timeFresh(b *testing.B, loop func(*ecs.Query2[Position, Velocity])) {
	sizes(b, func(b *testing.B, n int) { timeLoop(b, n, loop, func(w *ecs.World) { fill(w, n, two...) }) })
}

func BenchmarkEach(b *testing.B) { timeFresh(b, moveEach) }
func BenchmarkAll(b *testing.B)  { timeFresh(b, moveRange) }
func BenchmarkRuns(b *testing.B) { timeFresh(b, moveRuns) }

// BenchmarkEachChurned loops over a world in which a twentieth of the entities
// were replaced in each of 40 ticks.
func BenchmarkEachChurned(b *testing.B) {
	sizes(b, func(b *testing.B, n int) {
		timeLoop(b, n, moveEach, func(w *ecs.World) {
			entities, prefab, d := fill(w, n, two...), w.Prefab(two...), dice(1)
			systems.EachTick(w, func(w *ecs.World) {
				for range n/20 + 1 {
					i := d.roll(n)
					w.Destroy(entities[i])
					entities[i] = prefab.Spawn()
				}
			})
			for range 40 {
				tick(b, w)
			}
		})
	})
}

// BenchmarkEachLate loops over a component that was added to a random tenth.
func BenchmarkEachLate(b *testing.B) {
	for name, n := range map[string]int{"16384": usual, "262144": 262_144} {
		b.Run(name, func(b *testing.B) {
			timeLoop(b, n, moveEach, func(w *ecs.World) { addToATenth(w, n) })
		})
	}
}

func addToATenth(w *ecs.World, n int) {
	for _, e := range shuffled(fill(w, 10*n, Position{}))[:n] {
		ecs.Add(w, e, Velocity{1, 1})
	}
}

// BenchmarkEachLateAfresh changes the world before each loop, which then has to
// list its matches again.
func BenchmarkEachLateAfresh(b *testing.B) {
	var world *ecs.World
	timeLoop(b, usual, func(q *ecs.Query2[Position, Velocity]) {
		world.Destroy(world.Spawn())
		moveEach(q)
	}, func(w *ecs.World) {
		world = w
		addToATenth(w, usual)
	})
}

// BenchmarkEachCut changes another entity at every visit, so that the loop has
// to recheck its matches each time.
func BenchmarkEachCut(b *testing.B) {
	var other ecs.Entity
	var burns *ecs.Store[Burn]
	timeLoop(b, usual, func(q *ecs.Query2[Position, Velocity]) {
		q.Each(func(ecs.Entity, *Position, *Velocity) { burns.Add(other, Burn{}) })
	}, func(w *ecs.World) {
		fill(w, usual, two...)
		other, burns = w.Spawn(), ecs.StoreOf[Burn](w)
	})
}

// BenchmarkEachRare loops over a component that was added to 100 of a million.
func BenchmarkEachRare(b *testing.B) {
	timeLoop(b, 100, moveEach, func(w *ecs.World) {
		for _, e := range shuffled(fill(w, 1_000_000, Position{}))[:100] {
			ecs.Add(w, e, Velocity{1, 1})
		}
	})
}

// BenchmarkEachShrunk loops over what is left of a million entities.
func BenchmarkEachShrunk(b *testing.B) {
	timeLoop(b, 1000, moveEach, func(w *ecs.World) {
		for _, e := range shuffled(fill(w, 1_000_000, two...))[1000:] {
			w.Destroy(e)
		}
	})
}

// extras returns the i'th subset of nine further components.
func extras(i int) (components []any) {
	for bit, c := range append(ten[2:len(ten):len(ten)], Burn{}) {
		if i>>bit&1 != 0 {
			components = append(components, c)
		}
	}
	return components
}

// BenchmarkEachKinds loops over entities of 500 spawn kinds.
func BenchmarkEachKinds(b *testing.B) {
	for name, each := range map[string]int{"500": 1, "16000": 32, "1000000": 2000} {
		b.Run(name, func(b *testing.B) {
			timeLoop(b, 500*each, moveEach, func(w *ecs.World) {
				for kind := range 500 {
					fill(w, each, append(extras(kind), two...)...)
				}
			})
		})
	}
}

func BenchmarkEachFiltered(b *testing.B) {
	timeLoop(b, usual, moveEach, func(w *ecs.World) {
		for kind := range 4 {
			fill(w, usual, append(extras(kind), two...)...)
		}
	}, ecs.With[Health](), ecs.Without[C1]())
}

func BenchmarkEachSix(b *testing.B) {
	b.Run("bare", func(b *testing.B) {
		var c [6][]C1
		for i := range c {
			c[i] = slices.Repeat([]C1{{1, 1}}, usual)
		}
		measure(b, usual, func() {
			c1, c2, c3, c4, c5, c6 := c[0], c[1], c[2], c[3], c[4], c[5]
			for i := range c1 {
				c1[i].A += c2[i].A + c3[i].A + c4[i].A + c5[i].A + c6[i].A
			}
		})
	})
	b.Run("tendon", func(b *testing.B) {
		w := ecs.NewWorld()
		fill(w, usual, ten...)
		q := ecs.NewQuery6[C1, C2, C3, C4, C5, C6](w)
		measure(b, usual, func() {
			q.Each(func(_ ecs.Entity, c1 *C1, c2 *C2, c3 *C3, c4 *C4, c5 *C5, c6 *C6) {
				c1.A += c2.A + c3.A + c4.A + c5.A + c6.A
			})
		})
	})
}

type Large struct{ Words [128]int64 }

// BenchmarkEachLarge loops over components of 1 KB.
func BenchmarkEachLarge(b *testing.B) {
	b.Run("bare", func(b *testing.B) {
		large := make([]Large, usual)
		measure(b, usual, func() {
			for i := range large {
				large[i].Words[0]++
			}
		})
	})
	b.Run("tendon", func(b *testing.B) {
		w := ecs.NewWorld()
		fill(w, usual, Large{})
		q := ecs.NewQuery[Large](w)
		measure(b, usual, func() { q.Each(func(_ ecs.Entity, l *Large) { l.Words[0]++ }) })
	})
}

func BenchmarkSorted(b *testing.B) {
	byX := func(a, b *Position) int { return cmp.Compare(a.X, b.X) }
	sizes(b, func(b *testing.B, n int) {
		b.Run("bare", func(b *testing.B) {
			pos, order := make([]Position, n), make([]*Position, n)
			for i, x := range shuffled(indexes(n)) {
				pos[i].X = float64(x)
			}
			measure(b, n, func() {
				for i := range pos {
					order[i] = &pos[i]
				}
				slices.SortFunc(order, byX)
				for _, p := range order {
					p.Y++
				}
			})
		})
		b.Run("tendon", func(b *testing.B) {
			w := ecs.NewWorld()
			for _, x := range shuffled(indexes(n)) {
				w.Spawn(Position{X: float64(x)})
			}
			q := ecs.NewQuery[Position](w)
			measure(b, n, func() {
				for _, p := range q.Sorted(byX) {
					p.Y++
				}
			})
		})
	})
}
