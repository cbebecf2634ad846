package core

import (
	"testing"
)

type marker struct{ n int }

// age makes e's slot look as if it had been reused up to a generation.
func age(w *World, e Entity, generation uint32) {
	w.pages[e.page()].entities[e.index()] = makeEntity(e.slot(), generation).vacant()
}

func TestHandlesStayDeadWhenAGenerationRunsOut(t *testing.T) {
	// With 1,000, the aged slots lie in an extent that is given back and reused.
	for _, n := range []int{1, 64, 1000} {
		w := NewWorld()
		store, issued := StoreOf[marker](w), map[Entity]bool{{}: true}
		for round := range 8 {
			var living []Entity
			for range n {
				e := w.Spawn([]any{marker{round}})
				if issued[e] || e.generation() == 0 {
					t.Fatalf("round %d of %d: %v was issued before, or has wrapped", round, n, e)
				}
				living = append(living, e)
			}
			for e := range issued {
				if w.Destroy(e); w.Alive(e) || store.Has(e) {
					t.Fatalf("round %d of %d: %v came back", round, n, e)
				}
			}
			if w.Len() != n {
				t.Fatalf("round %d of %d: %d entities live", round, n, w.Len())
			}
			for i, e := range living {
				issued[e] = true
				// The last entities are aged while dead and before their slots are free.
				w.Enter()
				if w.Destroy(e); round == 0 && i >= n-64 {
					age(w, e, lastGeneration-3)
				}
				w.Leave()
			}
		}
		last := 0
		for e := range issued {
			if e.generation() == lastGeneration {
				last++
			}
		}
		if last == 0 {
			t.Errorf("with %d, no slot reached its last generation", n)
		}
	}
}
