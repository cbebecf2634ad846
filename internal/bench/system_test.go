package bench

import (
	"math"
	"slices"
	"testing"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/systems"
)

var move = func(_ *ecs.World, _ ecs.Entity, p *Position, v *Velocity) {
	p.X += v.X
	p.Y += v.Y
}

// BenchmarkUpdate times a whole tick against a loop of indirect calls.
func BenchmarkUpdate(b *testing.B) {
	sizes(b, func(b *testing.B, n int) {
		b.Run("bare", func(b *testing.B) {
			es, pos, vel := make([]ecs.Entity, n), make([]Position, n), slices.Repeat([]Velocity{{1, 1}}, n)
			measure(b, n, func() {
				for i, e := range es {
					move(nil, e, &pos[i], &vel[i])
				}
			})
		})
		b.Run("tendon", func(b *testing.B) {
			w := ecs.NewWorld()
			fill(w, n, two...)
			systems.Update2(w, move)
			measure(b, n, func() { tick(b, w) })
		})
	})
}

func BenchmarkUpdateRuns(b *testing.B) {
	bareMove(b, usual)
	b.Run("tendon", func(b *testing.B) {
		w := ecs.NewWorld()
		fill(w, usual, two...)
		systems.UpdateRuns2(w, func(_ *ecs.World, _ []ecs.Entity, pos []Position, vel []Velocity) { moveAll(pos, vel) })
		measure(b, usual, func() { tick(b, w) })
	})
}

// BenchmarkChange times a Change system when nothing and when everything moves.
func BenchmarkChange(b *testing.B) {
	changed := func(_ *ecs.World, _ ecs.Entity, _ *Position, old Position) { sink += int64(old.Y) }
	for name, speed := range map[string]float64{"still": 0, "moving": 1} {
		b.Run(name+"/bare", func(b *testing.B) {
			pos, seen, vel := make([]Position, usual), make([]Position, usual), slices.Repeat([]Velocity{{speed, 0}}, usual)
			calls := []func(*ecs.World, ecs.Entity, *Position, Position){changed}
			measure(b, usual, func() {
				moveAll(pos, vel)
				for i := range pos {
					if old := seen[i]; pos[i] != old {
						seen[i] = pos[i]
						calls[0](nil, ecs.Entity{}, &pos[i], old)
					}
				}
			})
		})
		b.Run(name+"/tendon", func(b *testing.B) {
			w := ecs.NewWorld()
			fill(w, usual, Position{}, Velocity{speed, 0})
			systems.UpdateRuns2(w, func(_ *ecs.World, _ []ecs.Entity, pos []Position, vel []Velocity) { moveAll(pos, vel) })
			systems.Change(w, changed)
			measure(b, usual, func() { tick(b, w) })
		})
	}
}

// BenchmarkParallel times a parallel Update against the serial one.
func BenchmarkParallel(b *testing.B) {
	heavy := func(_ *ecs.World, _ ecs.Entity, p *Position, v *Velocity) {
		for range 50 {
			p.X = math.Sqrt(p.X + v.X)
		}
	}
	cases := []struct {
		name   string
		n      int
		system func(*ecs.World, ecs.Entity, *Position, *Velocity)
	}{{"heavy", usual, heavy}, {"light", 1000, move}, {"tiny", 16, move}}
	for _, c := range cases {
		for i, option := range []systems.Option{{}, systems.Parallel()} {
			b.Run(c.name+[]string{"/bare", "/tendon"}[i], func(b *testing.B) {
				w := ecs.NewWorld()
				fill(w, c.n, two...)
				systems.Update2(w, c.system, option)
				measure(b, c.n, func() { tick(b, w) })
			})
		}
	}
}
