package ecs_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/internal/property"
)

func TestBulkCallsEqualSingleOnes(t *testing.T) {
	type (
		mass  struct{ N int }
		name  struct{ Text string }
		other struct{}
	)
	kinds := [][]any{{mass{1}}, {mass{2}, other{}}, {mass{3}, name{"x"}}, {other{}}}
	filters := []ecs.Filter{{}, ecs.With[other](), ecs.Without[other]()}
	property.Check(t, func(t *rapid.T) {
		bulk, single := ecs.NewWorld(), ecs.NewWorld()
		for range rapid.IntRange(1, 12).Draw(t, "steps") {
			switch rapid.IntRange(0, 3).Draw(t, "step") {
			case 0, 1:
				kind, n := rapid.SampledFrom(kinds).Draw(t, "kind"), rapid.IntRange(0, 400).Draw(t, "n")
				bulk.Prefab(kind...).SpawnMany(n, nil)
				for range n {
					single.Spawn(kind...)
				}
			case 2:
				filter := rapid.SampledFrom(filters).Draw(t, "filter")
				ecs.NewQuery[mass](bulk, filter).DestroyAll()
				ecs.NewQuery[mass](single, filter).Each(func(e ecs.Entity, _ *mass) { single.Destroy(e) })
			default:
				gap := rapid.IntRange(2, 90).Draw(t, "gap")
				for i, e := range slices.Collect(single.Entities()) {
					if i%gap == 0 {
						bulk.Destroy(e)
						single.Destroy(e)
					}
				}
			}
			all := slices.Collect(single.Entities())
			if got := slices.Collect(bulk.Entities()); !slices.Equal(got, all) || bulk.Len() != len(all) {
				t.Fatalf("got the entities %v, want %v", got, all)
			}
			for _, e := range all {
				if got, want := ecs.Get[mass](bulk, e), ecs.Get[mass](single, e); (got == nil) != (want == nil) || got != nil && *got != *want {
					t.Fatalf("%v has %v, want %v", e, got, want)
				}
			}
		}
	})
}
