package radix

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSortAgreesWithTheStandardLibrary(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	var s Sorter
	for _, n := range []int{0, 255, 256, 5000} {
		for _, top := range []uint64{1, 50, 1 << 22, 1 << 32} {
			keys := make([]uint64, n)
			for i := range keys {
				keys[i] = r.Uint64N(top)<<32 | uint64(i)
			}
			want := slices.Sorted(slices.Values(keys))
			if s.Sort(keys); !slices.Equal(keys, want) {
				t.Errorf("%d keys under %d are out of order", n, top)
			}
		}
	}
}
