package random_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/internal/kittest"
	"github.com/tendon/tendon/systems/random"
)

func Example() {
	w := ecs.NewWorld()
	defer w.Close()

	random.Seed(w, 42)
	roll := 1 + random.Of(w).IntN(6)
	loot := random.Pick(w, []string{"fuel", "ammo", "shield"})
	fmt.Println(roll, loot)
	// Output: 4 ammo
}

func TestSeedAloneDecidesTheNumbers(t *testing.T) {
	a, b := kittest.World(t), kittest.World(t)
	zero := random.New(0)
	kittest.Equal(t, random.Of(a).Uint64(), zero.Uint64())
	random.Seed(a, 7)
	random.Seed(b, 7)
	kittest.Equal(t, random.Of(a).Float64(), random.Of(b).Rand().Float64())
	kittest.Equal(t, *random.Of(a), *random.Of(b))
}

func TestNeighbouringSeedsAreUnrelated(t *testing.T) {
	var first [4]int
	for seed := range uint64(4000) {
		s := random.New(seed)
		first[s.IntN(4)]++
	}
	if slices.Min(first[:]) < 900 {
		t.Errorf("the first draws of 4,000 seeds fell as %v", first)
	}
}

func TestDrawsStayInRangeAndSpreadEvenly(t *testing.T) {
	s := random.New(1)
	const n = 20_000
	var shares [4]float64
	for range n {
		x, d, p := s.Range(-2, 6), s.Direction(), s.InCircle(2)
		if x < -2 || x > 6 || math.Abs(d.Len()-1) > 1e-12 || p.Len() > 2 || s.Chance(0) || !s.Chance(1) {
			t.Fatalf("out of range: %v %v %v", x, d, p)
		}
		for i, hit := range []bool{x < 0, d.X < 0 && d.Y < 0, p.Len() < 1, s.Chance(0.25)} {
			if hit {
				shares[i] += 1.0 / n
			}
		}
	}
	if slices.Min(shares[:]) < 0.235 || slices.Max(shares[:]) > 0.265 {
		t.Errorf("got the shares %v, want a quarter each", shares)
	}
}

func TestPickFromNothingNamesTheFix(t *testing.T) {
	kittest.Panics(t, "at least one", func() { random.Pick(kittest.World(t), []int{}) })
}

func TestDrawingAllocatesNothing(t *testing.T) {
	w := kittest.World(t)
	kittest.AllocatesNothing(t, func() {
		random.Of(w).InCircle(random.Pick(w, []float64{1, 2}))
		random.Of(w).Rand().NormFloat64()
	})
}

func BenchmarkRandom(b *testing.B) {
	b.Run("bare", func(b *testing.B) {
		r := rand.New(rand.NewPCG(1, 1))
		for b.Loop() {
			r.IntN(100)
		}
	})
	b.Run("tendon", func(b *testing.B) {
		w := kittest.World(b)
		for b.Loop() {
			random.Of(w).IntN(100)
		}
	})
}
