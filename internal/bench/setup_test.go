package bench

import (
	"math/rand/v2"
	"strconv"
	"testing"
	"time"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/systems"
)

const (
	usual = 16_384
	step  = time.Second / 60
)

// All components are 16 bytes.
type (
	Position struct{ X, Y float64 }
	Velocity struct{ X, Y float64 }
	Health   struct{ Now, Max int64 }
	Burn     struct{ Left, Heat int64 }
	C1       struct{ A, B int64 }
	C2       struct{ A, B int64 }
	C3       struct{ A, B int64 }
	C4       struct{ A, B int64 }
	C5       struct{ A, B int64 }
	C6       struct{ A, B int64 }
	C7       struct{ A, B int64 }
)

var (
	two = []any{Position{}, Velocity{1, 1}}
	ten = []any{Position{}, Velocity{1, 1}, Health{}, C1{}, C2{}, C3{}, C4{}, C5{}, C6{}, C7{}}
)

// sink keeps results from being optimised away.
var sink int64

// measure times op, which handles the given number of items.
func measure(b *testing.B, items int, op func()) {
	op()
	b.ReportAllocs()
	b.ResetTimer()
	for range b.N {
		op()
	}
	b.StopTimer()
	b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(items), "ns/op")
}

// sizes runs a benchmark on a tiny, a small, the usual and a huge world.
func sizes(b *testing.B, run func(b *testing.B, n int)) {
	for _, n := range []int{16, 1000, usual, 1_000_000} {
		b.Run(strconv.Itoa(n), func(b *testing.B) { run(b, n) })
	}
}

func fill(w *ecs.World, n int, components ...any) []ecs.Entity {
	entities := make([]ecs.Entity, n)
	w.Prefab(components...).SpawnMany(n, func(i int, e ecs.Entity) { entities[i] = e })
	return entities
}

func shuffled[T any](items []T) []T {
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	return items
}

func indexes(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}

func tick(tb testing.TB, w *ecs.World) {
	if err := systems.Tick(w, step); err != nil {
		tb.Fatal(err)
	}
}

// countLives registers an Awake and a Destroy system for T.
func countLives[T any](w *ecs.World) {
	systems.Awake(w, func(*ecs.World, ecs.Entity, *T) { sink++ })
	systems.Destroy(w, func(*ecs.World, ecs.Entity, *T) { sink-- })
}

// dice is a generator cheap enough not to blur what is measured.
type dice uint64

func (d *dice) roll(n int) int {
	*d = *d*6364136223846793005 + 1442695040888963407
	return int(uint64(*d>>32) * uint64(n) >> 32)
}
