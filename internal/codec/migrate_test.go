package codec

import (
	"math"
	"math/big"
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"github.com/tendon/tendon/internal/property"
)

func TestFieldsMatchByName(t *testing.T) {
	type before struct {
		A, B, Gone, Derived int
	}
	type after struct {
		B, New, A int
		Derived   int `save:"-"`
	}
	becomes(t, before{1, 2, 0, 4}, after{A: 1, B: 2})
	fails[after](t, before{Gone: 3}, ".Gone", "DropField")
	becomes(t, before{Gone: 3}, after{}, Migration{Type: reflect.TypeFor[after](), Field: "Gone"})
	becomes(t, []before{{Gone: 3}}, []after{{New: 3}}, Migration{Type: reflect.TypeFor[after](), Field: "Gone", To: "New"})
	becomes(t, struct{}{}, after{})
	fails[after](t, struct{ A string }{}, ".A", "saved as string and is now int")
}

func TestListsChangeFormUnlessElementsWouldBeLost(t *testing.T) {
	becomes(t, [2]int8{1, 2}, []int{1, 2})
	becomes(t, []int{1, 2}, [3]int{1, 2, 0})
	becomes(t, [3]int{1, 2, 0}, [2]int{1, 2})
	fails[[2]int](t, [3]int{1, 2, 3}, "3 saved elements")
	fails[[]uint8](t, []int{1, 256}, "[1]", "256")
}

type gained struct{ N int }

func (gained) MarshalBinary() ([]byte, error) { panic("unwritten") }
func (*gained) UnmarshalBinary([]byte) error  { return nil }

func TestATypeThatGainsMarshallingStillReadsOldSaves(t *testing.T) {
	becomes(t, struct{ N int }{4}, gained{4})
	becomes(t, gained{}, gained{})
	fails[int](t, gained{1}, "MarshalBinary panicked: unwritten")
}

type realNumber interface {
	int8 | uint8 | int32 | int64 | uint64 | float32 | float64
}

func exactly[T realNumber](v T) *big.Float {
	switch v := reflect.ValueOf(v); {
	case v.CanInt():
		return new(big.Float).SetInt64(v.Int())
	case v.CanUint():
		return new(big.Float).SetUint64(v.Uint())
	default:
		return big.NewFloat(v.Float())
	}
}

func converts[To, From realNumber](t *rapid.T, v From) {
	got, err := via[To](v)
	if err == nil && exactly(got).Cmp(exactly(v)) != 0 {
		t.Fatalf("%T %v became %T %v", v, v, got, got)
	}
	if err != nil && exactly(To(v)).Cmp(exactly(v)) == 0 {
		t.Fatalf("%T %v fits: %v", v, v, err)
	}
}

func convertsToAll[From realNumber](t *rapid.T, v From) {
	converts[int8](t, v)
	converts[uint8](t, v)
	converts[int32](t, v)
	converts[int64](t, v)
	converts[uint64](t, v)
	converts[float32](t, v)
	converts[float64](t, v)
}

func TestANumberChangesTypeExactlyOrNotAtAll(t *testing.T) {
	edges := rapid.SampledFrom([]int64{math.MinInt64, math.MaxInt64, -129, -128, 127, 128, 255, 256, 1<<53 + 1, 1<<24 + 1, -1})
	property.Check(t, func(t *rapid.T) {
		n := rapid.OneOf(edges, rapid.Int64()).Draw(t, "n")
		convertsToAll(t, n)
		convertsToAll(t, uint64(n))
		convertsToAll(t, int8(n))
		convertsToAll(t, float32(n))
		convertsToAll(t, float64(n)/2)
		convertsToAll(t, rapid.SampledFrom([]float64{math.Inf(1), 1e300, 0.1, 1 << 64}).Draw(t, "f"))
	})
}
