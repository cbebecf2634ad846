package bvh

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/internal/property"
	"github.com/tendon/tendon/systems/collision/internal/geom"
)

type modelEntry struct {
	geom.Rect
	layer, mask uint32
	set         bool
}

func touch(a, b geom.Rect) bool {
	return a.Min.X <= b.Max.X && b.Min.X <= a.Max.X && a.Min.Y <= b.Max.Y && b.Min.Y <= a.Max.Y
}

// anyRect is mostly small and near, and now and then huge, far off or at the origin.
func anyRect(r *rand.Rand) geom.Rect {
	v := func(n int) components.Vec2 { return components.V(float64(r.IntN(n)), float64(r.IntN(n))) }
	switch r.IntN(30) {
	case 0:
		return geom.Around(v(200), v(1e11))
	case 1:
		return geom.Around(v(1e11), v(8))
	case 2, 3, 4:
		return geom.Around(v(1), v(8))
	}
	return geom.Around(v(200), v(8))
}

func TestIndexAgreesWithBruteForce(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		r := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		model := make([]modelEntry, rapid.IntRange(1, 400).Draw(t, "ids"))
		var x Index
		for range 20 {
			for range r.IntN(1 + len(model)>>r.IntN(8)*2) {
				id := r.IntN(len(model))
				switch r.IntN(12) {
				case 0:
					model[id] = modelEntry{}
					x.Remove(int32(id))
				case 1:
					checkQueries(t, &x, model, anyRect(r), 1+r.Uint32N(7))
				default:
					model[id] = modelEntry{anyRect(r), 1 + r.Uint32N(7), 1 + r.Uint32N(7), true}
					x.Set(int32(id), model[id].Rect, components.Vec2{}, model[id].layer, model[id].mask)
				}
			}
			checkPairs(t, &x, model)
		}
	})
}

func checkPairs(t *rapid.T, x *Index, model []modelEntry) {
	var want []Pair
	for i := range model {
		for j := i + 1; j < len(model); j++ {
			if a, b := &model[i], &model[j]; (a.set || b.set) && a.layer&b.mask != 0 && b.layer&a.mask != 0 && touch(a.Rect, b.Rect) {
				want = append(want, Pair{int32(i), int32(j)})
			}
		}
		model[i].set = false
	}
	got := x.Pairs(nil)
	for i, p := range got {
		got[i] = Pair{min(p.A, p.B), max(p.A, p.B)}
	}
	slices.SortFunc(got, func(p, q Pair) int { return cmp.Or(int(p.A-q.A), int(p.B-q.B)) })
	if !slices.Equal(got, want) {
		t.Fatalf("pairs are %v, want %v", got, want)
	}
}

func checkQueries(t *rapid.T, x *Index, model []modelEntry, area geom.Rect, mask uint32) {
	var want []int32
	least := math.Inf(1)
	for id, e := range model {
		if e.layer&mask != 0 {
			least = min(least, e.Dist(area.Min))
			if touch(e.Rect, area) {
				want = append(want, int32(id))
			}
		}
	}
	got := x.Within(nil, area, mask)
	if slices.Sort(got); !slices.Equal(got, want) {
		t.Fatalf("within %v are %v, want %v", area, got, want)
	}
	best := math.Inf(1)
	x.Search(Search{mask, best, func(r geom.Rect) float64 { return r.Dist(area.Min) }, func(id int32) float64 {
		best = min(best, model[id].Dist(area.Min))
		return best
	}})
	if best != least {
		t.Fatalf("the nearest to %v is %g away, want %g", area.Min, best, least)
	}
}

func TestOutliersDoNotBlurTheRest(t *testing.T) {
	var x Index
	one := components.V(0.4, 0.4)
	for i := range int32(10000) {
		x.Set(i*7919%10000, geom.Around(components.V(float64(i*7919%100), float64(i*7919%10000/100)), one), components.Vec2{}, 1, 1)
	}
	x.Set(10000, geom.Around(components.V(9e11, -9e11), one), components.Vec2{}, 1, 1)
	x.Pairs(nil)
	opened, p := 0, components.V(50, 50)
	x.Search(Search{1, 0, func(r geom.Rect) float64 { opened++; return r.Dist(p) }, func(int32) float64 { return 0 }})
	if opened > 100 {
		t.Errorf("a point query read %d boxes", opened)
	}
}
