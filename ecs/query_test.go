package ecs_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/internal/property"
	wt "github.com/tendon/tendon/internal/worldtest"
	"pgregory.net/rapid"
)

func TestALoopVisitsWhatMatchedAtItsStartAndStillDoes(t *testing.T) {
	// Each change is made at every visit, and returns an entity that it ruled out.
	changes := map[string]func(w *ecs.World, e, ahead ecs.Entity) ecs.Entity{
		"add to each":   func(w *ecs.World, e, _ ecs.Entity) (none ecs.Entity) { ecs.Add(w, e, pos{}); return },
		"destroy ahead": func(w *ecs.World, _, ahead ecs.Entity) ecs.Entity { w.Destroy(ahead); return ahead },
		"remove ahead":  func(w *ecs.World, _, ahead ecs.Entity) ecs.Entity { ecs.Remove[number](w, ahead); return ahead },
		"filter ahead":  func(w *ecs.World, _, ahead ecs.Entity) ecs.Entity { ecs.Add(w, ahead, red{}); return ahead },
		"disable ahead": func(w *ecs.World, _, ahead ecs.Entity) ecs.Entity { w.Disable(ahead); return ahead },
		"destroy and spawn": func(w *ecs.World, e, _ ecs.Entity) ecs.Entity {
			w.Destroy(e)
			return w.Spawn(number{-1})
		},
		"out and in again": func(w *ecs.World, _, ahead ecs.Entity) (none ecs.Entity) {
			ecs.Add(w, ahead, red{})
			ecs.Remove[red](w, ahead)
			return
		},
	}
	for form, loop := range loops {
		for name, change := range changes {
			for _, distance := range []int{1, 64, 129} {
				w := wt.New(t)
				all, out := spawnNumbers(w, 700), map[ecs.Entity]bool{}
				var visited []ecs.Entity
				loop(ecs.NewQuery[number](w, ecs.Without[red]()), func(e ecs.Entity, n *number) {
					if visited = append(visited, e); n.N+distance < len(all) {
						out[change(w, e, all[n.N+distance])] = true
					}
				})
				wt.Same(t, form+", "+name, visited, slices.DeleteFunc(all, func(e ecs.Entity) bool { return out[e] })...)
			}
		}
	}
}

func TestALoopSkipsWhatBeganToMatchMeanwhile(t *testing.T) {
	for form, loop := range loops {
		w, visits := wt.New(t), 0
		all := spawnNumbers(w, 200, red{})
		ecs.Remove[red](w, all[0])
		ecs.Remove[red](w, all[150])
		loop(ecs.NewQuery[number](w, ecs.Without[red]()), func(ecs.Entity, *number) {
			visits++
			for _, e := range all {
				ecs.Remove[red](w, e)
			}
		})
		wt.Equal(t, form, visits, 2)
	}
}

func TestEveryRunMatchesWhenItBegins(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		w := ecs.NewWorld()
		all := spawnNumbers(w, rapid.SampledFrom([]int{3, 64, 200, 1000}).Draw(t, "n"), pos{})
		out := map[ecs.Entity]bool{}
		ruleOut := func(from int) {
			for range rapid.IntRange(0, 3).Draw(t, "victims") * min(1, len(all)-from) {
				e := all[rapid.IntRange(from, len(all)-1).Draw(t, "victim")]
				ecs.Remove[pos](w, e)
				out[e] = true
			}
			w.Spawn(number{-1}, pos{})
		}
		for _, e := range all {
			ecs.Add(w, e, vel{X: float64(e.Index())})
		}
		var visited []ecs.Entity
		visit := func(es []ecs.Entity, ns []number, _ []pos) {
			for i, e := range es {
				if ns[i].N < 0 || all[ns[i].N] != e || out[e] {
					t.Fatalf("%v came with %v", e, ns[i])
				}
			}
			visited = append(visited, es...)
			ruleOut(ns[len(es)-1].N + 1)
		}
		if rapid.Bool().Draw(t, "with a late type") {
			ecs.NewQuery3[number, pos, vel](w).Runs(func(es []ecs.Entity, ns []number, ps []pos, vs []vel) {
				if last := len(es) - 1; vs[last].X != float64(es[last].Index()) {
					t.Fatalf("%v came with %v", es[last], vs[last])
				}
				visit(es, ns, ps)
			})
		} else {
			ecs.NewQuery2[number, pos](w).Runs(visit)
		}
		if want := slices.DeleteFunc(all, func(e ecs.Entity) bool { return out[e] }); !slices.Equal(visited, want) {
			t.Fatalf("visited %v, want %v", visited, want)
		}
	})
}

func TestBulletsSpawnedAfterOthersExpireHaveTheirOwnValues(t *testing.T) {
	w := wt.New(t)
	spawnNumbers(w, 300)
	q, want := ecs.NewQuery[number](w), map[ecs.Entity]int{}
	q.Each(func(e ecs.Entity, n *number) {
		if want[e] = n.N; n.N%3 != 0 {
			w.Destroy(e)
			delete(want, e)
		}
	})
	q.Each(func(_ ecs.Entity, n *number) { want[w.Spawn(number{n.N + 1000})] = n.N + 1000 })
	wt.Equal(t, "count", q.Count(), 200)
	q.Each(func(e ecs.Entity, n *number) { wt.Equal(t, "value", n.N, want[e]) })
}

func TestNestedLoopsOverOneQueryGiveEveryPair(t *testing.T) {
	for _, outer := range loops {
		for _, inner := range loops {
			w, c := wt.New(t), new(wt.Calls)
			spawnNumbers(w, 2)
			q := ecs.NewQuery[number](w)
			outer(q, func(_ ecs.Entity, a *number) { inner(q, func(_ ecs.Entity, b *number) { c.Add(a.N, b.N) }) })
			c.Expect(t, "0 0, 0 1, 1 0, 1 1")
		}
	}
}

func TestALoopMayBeLeftByBreakReturnOrPanic(t *testing.T) {
	exits := map[string]func(w *ecs.World, q *ecs.Query[number]){
		"break": func(_ *ecs.World, q *ecs.Query[number]) {
			for range q.All() {
				break
			}
		},
		"return": func(w *ecs.World, q *ecs.Query[number]) {
			for range w.Entities() {
				for range q.Sorted(func(_, _ *number) int { return 0 }) {
					return
				}
			}
		},
	}
	for form, loop := range loops {
		exits["panic in "+form] = func(w *ecs.World, q *ecs.Query[number]) {
			wt.Equal(t, "panic", wt.Panic(func() { loop(q, func(ecs.Entity, *number) { panic("left") }) }), "left")
			wt.Tick(t, w, 1)
		}
	}
	for name, leave := range exits {
		w := wt.New(t)
		e, q := spawnNumbers(w, 3)[0], ecs.NewQuery[number](w)
		leave(w, q)
		w.Destroy(e)
		wt.Equal(t, name+": slot", w.Spawn(number{9}).Index(), e.Index())
		wt.Same(t, name, numbers(q), 9, 1, 2)
	}
}

func TestFiltersCombine(t *testing.T) {
	w := wt.New(t)
	w.Spawn(number{0})
	w.Spawn(number{1}, red{})
	w.Spawn(number{2}, blue{})
	ecs.Add(w, w.Spawn(number{3}, red{}), blue{})
	w.Disable(w.Spawn(number{4}))
	w.Spawn(red{})
	expect := func(want string, filters ...ecs.Filter) {
		t.Helper()
		q := ecs.NewQuery[number](w, filters...)
		got := numbers(q)
		slices.Sort(got)
		wt.Equal(t, "matches", fmt.Sprint(got), want)
		wt.Equal(t, "count", q.Count(), len(got))
	}
	expect("[0 1 2 3]")
	expect("[1 3]", ecs.With[red]())
	expect("[2]", ecs.With[blue](), ecs.Without[red]())
	expect("[1 2 3]", ecs.AnyOf(ecs.With[red](), ecs.With[blue]()))
	expect("[0 2 3]", ecs.AnyOf(ecs.Without[red](), ecs.AllOf(ecs.With[red](), ecs.With[blue]())))
	expect("[0]", ecs.Exact())
	expect("[1]", ecs.Exact(), ecs.With[red]())
	expect("[0 4]", ecs.Exact(), ecs.IncludeDisabled())
	expect("[]", ecs.With[pos]())
	expect("[]", ecs.AnyOf())
	wt.Equal(t, "any red entity", len(slices.Collect(w.Entities(ecs.With[red]()))), 3)
}

func TestSortedIsStableAndFirstIsWhereALoopBegins(t *testing.T) {
	w := wt.New(t)
	q := ecs.NewQuery[number](w)
	if e, n := q.First(); !e.IsZero() || n != nil {
		t.Errorf("an empty query gave %v, %v", e, n)
	}
	all := spawnNumbers(w, 300)
	var got []int
	for _, n := range q.Sorted(func(a, b *number) int { return a.N%3 - b.N%3 }) {
		got = append(got, n.N)
	}
	wt.Same(t, "sorted", got, slices.SortedStableFunc(slices.Values(numbers(q)), func(a, b int) int { return a%3 - b%3 })...)
	w.Disable(all[0])
	e, n := q.First()
	wt.Equal(t, "first", e, all[1])
	wt.Equal(t, "its value", n.N, 1)
}

func TestEveryWidthHandsOutItsComponentsInOrder(t *testing.T) {
	w, c := wt.New(t), new(wt.Calls)
	w.Spawn(int8(1), int16(2), int32(3), int64(4), "5", uint8(6))
	w.Spawn(int8(1))
	ecs.NewQuery2[int8, int16](w).Each(func(_ ecs.Entity, a *int8, b *int16) { c.Add(*a, *b) })
	_, three := ecs.NewQuery3[int8, int16, int32](w).First()
	c.Add(*three.A, *three.B, *three.C)
	for _, r := range ecs.NewQuery4[int8, int16, int32, int64](w).All() {
		c.Add(*r.A, *r.B, *r.C, *r.D)
	}
	type row = ecs.Row5[int8, int16, int32, int64, string]
	for _, r := range ecs.NewQuery5[int8, int16, int32, int64, string](w).Sorted(func(_, _ row) int { return 0 }) {
		c.Add(*r.A, *r.E)
	}
	ecs.NewQuery6[int8, int16, int32, int64, string, uint8](w).Runs(
		func(_ []ecs.Entity, a []int8, _ []int16, _ []int32, _ []int64, e []string, f []uint8) { c.Add(a, e, f) })
	c.Expect(t, "1 2, 1 2 3, 1 2 3 4, 1 5, [1] [5] [6]")
}
