package batch

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/tendon/tendon/internal/property"
)

func TestOrderIsAStableSort(t *testing.T) {
	var order Order
	odd := []float32{0, float32(math.Copysign(0, -1)), float32(math.Inf(1)), float32(math.Inf(-1)), 1e-40, -3e38}
	property.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		spread := rapid.SampledFrom([]float32{0, 3, 1000, 1e9}).Draw(t, "spread")
		depths := make([]float32, rapid.IntRange(0, 1500).Draw(t, "count"))
		want := make([]uint32, len(depths))
		order.Reset()
		for i := range depths {
			depths[i], want[i] = float32(int((random.Float32()-0.5)*spread))/2, uint32(i)
			if spread > 0 && random.IntN(20) == 0 {
				depths[i] = odd[random.IntN(len(odd))]
			}
			order.Add(depths[i])
		}
		slices.SortStableFunc(want, func(a, b uint32) int { return cmp.Compare(depths[a], depths[b]) })
		if !slices.EqualFunc(order.Sorted(), want, func(key uint64, i uint32) bool { return uint32(key) == i }) {
			t.Fatalf("the order of %v is wrong", depths)
		}
	})
}
