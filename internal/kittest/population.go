package kittest

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/tendon/tendon/ecs"
)

// Population says how many entities a benchmark has, and how they came to be.
type Population struct {
	N int
	// Kinds is the number of sets of types that they are spawned with, up to 512.
	Kinds int
	// Churned worlds were twice as full, and have had random entities replaced.
	Churned bool
}

// Populations returns, for each size, a fresh population, a churned one and one of 500 kinds.
func Populations(sizes ...int) (all []Population) {
	for _, n := range sizes {
		all = append(all, Population{n, 1, false}, Population{n, 1, true}, Population{n, 500, false})
	}
	return all
}

// String names the population in a benchmark.
func (p Population) String() string {
	switch {
	case p.Churned:
		return fmt.Sprint(p.N, "/churned")
	case p.Kinds > 1:
		return fmt.Sprint(p.N, "/kinds")
	}
	return fmt.Sprint(p.N, "/fresh")
}

type tag[T any] struct{}

func tags() []any {
	return []any{
		tag[int8]{}, tag[int16]{}, tag[int32]{}, tag[int64]{}, tag[bool]{},
		tag[uint8]{}, tag[uint16]{}, tag[uint32]{}, tag[uint64]{},
	}
}

// Introduce has w use the tags that tell the kinds apart.
func (p Population) Introduce(w *ecs.World) {
	if p.Kinds > 1 {
		w.Prefab(tags()...)
	}
}

// Spawn makes the entities, the i'th from parts(i). Churning runs a few ticks.
func (p Population) Spawn(t testing.TB, w *ecs.World, parts func(i int) []any) []ecs.Entity {
	all, tags := make([]ecs.Entity, p.N, 2*p.N), tags()
	if p.Churned {
		all = all[:2*p.N]
	}
	spawn := func(i int) {
		values := parts(i % p.N)
		for bit, tag := range tags {
			if i%p.Kinds>>bit&1 != 0 {
				values = append(values, tag)
			}
		}
		all[i] = w.Spawn(values...)
	}
	for i := range all {
		spawn(i)
	}
	if !p.Churned {
		return all
	}
	random := rand.New(rand.NewPCG(5, 6))
	for range 3 {
		victims := random.Perm(len(all))[:p.N]
		for _, i := range victims {
			w.Destroy(all[i])
		}
		Run(t, w, 1)
		for _, i := range victims {
			spawn(i)
		}
	}
	for _, e := range all[p.N:] {
		w.Destroy(e)
	}
	return all[:p.N]
}

// Compare runs a benchmark beside its baseline for each population.
func Compare(b *testing.B, all []Population, bare func(b *testing.B, n int), tendon func(*testing.B, Population)) {
	for _, p := range all {
		b.Run(p.String(), func(b *testing.B) {
			b.Run("bare", func(b *testing.B) { bare(b, p.N); perItem(b, p.N) })
			b.Run("tendon", func(b *testing.B) { tendon(b, p); perItem(b, p.N) })
		})
	}
}
