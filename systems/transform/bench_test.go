package transform_test

import (
	"math"
	"slices"
	"testing"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/internal/kittest"
	"github.com/tendon/tendon/systems/transform"
)

// A pass makes one call for each entity.
type pass func(w *ecs.World, all []ecs.Entity, world []components.Transform) func()

func withReader(w *ecs.World, all []ecs.Entity, world []components.Transform) func() {
	places := transform.NewReader(w)
	return func() {
		places.Reset()
		for i, e := range all {
			world[i] = places.Of(e)
		}
	}
}

func withOf(w *ecs.World, all []ecs.Entity, world []components.Transform) func() {
	return func() {
		for i, e := range all {
			world[i] = transform.Of(w, e)
		}
	}
}

func withPosition(w *ecs.World, all []ecs.Entity, world []components.Transform) func() {
	return func() {
		for i, e := range all {
			world[i].X, world[i].Y = transform.Position(w, e).XY()
		}
	}
}

func withSetPosition(w *ecs.World, all []ecs.Entity, _ []components.Transform) func() {
	return func() {
		for _, e := range all {
			transform.SetPosition(w, e, v(3, 4))
		}
	}
}

func BenchmarkReaderFlat(b *testing.B)        { benchmarkForest(b, 1, withReader) }
func BenchmarkReaderThreeLevels(b *testing.B) { benchmarkForest(b, 3, withReader) }
func BenchmarkReaderOneChain(b *testing.B)    { benchmarkForest(b, math.MaxInt, withReader) }
func BenchmarkOfFlat(b *testing.B)            { benchmarkForest(b, 1, withOf) }
func BenchmarkOfThreeLevels(b *testing.B)     { benchmarkForest(b, 3, withOf) }
func BenchmarkPositionFlat(b *testing.B)      { benchmarkForest(b, 1, withPosition) }
func BenchmarkSetFlat(b *testing.B)           { benchmarkForest(b, 1, withSetPosition) }
func BenchmarkSetThreeLevels(b *testing.B)    { benchmarkForest(b, 3, withSetPosition) }

// benchmarkForest has chains of the given depth, whose children are turned, and
// visits them in the order of a loop. The bare side works out every world
// transform, in slices that have parents before children.
func benchmarkForest(b *testing.B, depth int, prepare pass) {
	kittest.Compare(b, kittest.Populations(16, 1000, 1_000_000), func(b *testing.B, n int) {
		at, angles, world := make([]components.Vec2, n), slices.Repeat([]float64{0.1}, n), make([]components.Transform, n)
		for b.Loop() {
			for i, level := 0, 0; i < n; i++ {
				if level == 0 {
					world[i] = components.Transform{A: 1, D: 1, X: at[i].X, Y: at[i].Y}
				} else {
					world[i] = world[i-1].Mul(components.NewTransform(at[i], angles[i], v(1, 1)))
				}
				if level++; level == depth {
					level = 0
				}
			}
		}
	}, func(b *testing.B, p kittest.Population) {
		w := kittest.World(b)
		all := p.Spawn(b, w, func(i int) []any { return []any{position{X: 1}, rotation{Angle: 0.1}}[:1+min(i%depth, 1)] })
		for i, e := range all {
			if i%depth > 0 {
				kittest.Must(b, w.SetParent(e, all[i-1]))
			}
		}
		slices.SortFunc(all, ecs.Entity.Compare)
		run := prepare(w, all, make([]components.Transform, p.N))
		run()
		for b.Loop() {
			run()
		}
	})
}
