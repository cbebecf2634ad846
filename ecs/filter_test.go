package ecs_test

import (
	"fmt"
	"reflect"
	"slices"
	"testing"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/internal/property"
	wt "github.com/tendon/tendon/internal/worldtest"
	"github.com/tendon/tendon/systems"
	"pgregory.net/rapid"
)

// everyMix spawns the numbers 0 to 7. Bit 0 says red, bit 1 blue, and bit 2 a
// pos, which is added later.
func everyMix(w *ecs.World) {
	for n := range 8 {
		e := w.Spawn(slices.Concat([]any{number{n}}, []any{red{}}[:n&1], []any{blue{}}[:n>>1&1])...)
		if n&4 != 0 {
			ecs.Add(w, e, pos{})
		}
	}
}

func matching(w *ecs.World, filters ...ecs.Filter) []int {
	return slices.Sorted(slices.Values(numbers(ecs.NewQuery[number](w, filters...))))
}

func TestExactCountsWhatIsAskedForBesideAndAroundIt(t *testing.T) {
	w := wt.New(t)
	everyMix(w)
	r, b, exact := ecs.With[red](), ecs.With[blue](), ecs.Exact()
	wt.Same(t, "either alone", matching(w, ecs.AnyOf(ecs.AllOf(r, exact), ecs.AllOf(b, exact))), 1, 2)
	wt.Same(t, "nested", matching(w, ecs.AnyOf(ecs.AllOf(r, ecs.AllOf(exact)))), 1)
	wt.Same(t, "beside a choice", matching(w, exact, ecs.AnyOf(r, b)), 1, 2, 3)
	wt.Same(t, "as a choice", matching(w, ecs.AnyOf(exact, b)), 0, 2, 3, 6, 7)
	wt.Same(t, "red and more", matching(w, ecs.Not(exact), r), 3, 5, 7)
	wt.Same(t, "all but red alone", matching(w, ecs.Not(ecs.AllOf(r, exact))), 0, 2, 3, 4, 5, 6, 7)
	wt.Same(t, "Not asks for nothing", matching(w, exact, ecs.Not(ecs.AllOf(r, b))), 0)
}

// anyFilter draws a filter, and the same test on the numbers of everyMix.
func anyFilter(t *rapid.T, depth int) (ecs.Filter, func(int) bool) {
	switch op := rapid.IntRange(0, min(3+depth*3, 6)).Draw(t, "op"); op {
	case 0, 1, 2:
		return []ecs.Filter{ecs.With[red](), ecs.With[blue](), ecs.With[pos]()}[op], func(n int) bool { return n>>op&1 != 0 }
	case 3:
		return ecs.WithLayout(func(types []reflect.Type) bool { return len(types) == 2 }), func(n int) bool { return n == 1 || n == 2 || n == 4 }
	case 4:
		f, passes := anyFilter(t, depth-1)
		return ecs.Not(f), func(n int) bool { return !passes(n) }
	default:
		f, first := anyFilter(t, depth-1)
		g, second := anyFilter(t, depth-1)
		if op == 5 {
			return ecs.AllOf(f, g), func(n int) bool { return first(n) && second(n) }
		}
		return ecs.AnyOf(f, g), func(n int) bool { return first(n) || second(n) }
	}
}

func TestNestedFiltersFollowLogic(t *testing.T) {
	w := wt.New(t)
	everyMix(w)
	property.Check(t, func(t *rapid.T) {
		f, passes := anyFilter(t, 4)
		want := slices.DeleteFunc(matching(w), func(n int) bool { return !passes(n) })
		if got := matching(w, f); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestALayoutFilterIsAskedOncePerSetOfTypes(t *testing.T) {
	w, c := wt.New(t), new(wt.Calls)
	systems.Change(w, func(*ecs.World, ecs.Entity, *number, number) {})
	all := spawnNumbers(w, 200)
	q := ecs.NewQuery[number](w, ecs.WithLayout(func(types []reflect.Type) bool {
		c.Add(types)
		return len(types) > 1
	}))
	w.Spawn(red{}, number{-1})
	ecs.Add(w, all[70], red{})
	wt.Same(t, "matches", numbers(q), 70, -1)
	c.Expect(t, "[ecs_test.number], [ecs_test.number ecs_test.red]")

	wt.AllocatesNothing(t, "a loop after a change", func() {
		ecs.Add(w, all[3], red{})
		q.Each(func(ecs.Entity, *number) {})
		ecs.Remove[red](w, all[3])
	})
	ecs.Remove[red](w, all[70])
	wt.Same(t, "after Remove", numbers(q), -1)
	c.Expect(t, "")
	wt.Mentions(t, wt.Panic(func() { ecs.WithLayout(nil) }), "WithLayout", "nil")
}

func TestALayoutFilterThatPanicsIsAFaultAndANo(t *testing.T) {
	w, visits := wt.New(t), 0
	wt.Log(t)
	filter := systems.Where(ecs.WithLayout(func(types []reflect.Type) bool {
		if len(types) > 1 {
			panic("no verdict")
		}
		return true
	}))
	systems.Update(w, func(*ecs.World, ecs.Entity, *number) { visits++ }, filter)
	systems.Update(w, func(*ecs.World, ecs.Entity, *number) {}, filter, systems.Parallel())
	systems.Awake(w, func(*ecs.World, ecs.Entity, *number) {}, filter)
	systems.Destroy(w, func(*ecs.World, ecs.Entity, *number) {}, filter)
	systems.Change(w, func(*ecs.World, ecs.Entity, *number, number) {}, filter)
	spawnNumbers(w, 3)
	w.Destroy(w.Spawn(number{}, red{}))
	w.Spawn(number{}, red{})
	wt.Mentions(t, systems.Tick(w, 1), "WithLayout", "no verdict")
	wt.Equal(t, "visits", visits, 3)
}

func TestLayoutsCountLiveEntitiesByWhatTheyHaveNow(t *testing.T) {
	w := wt.New(t)
	wt.Equal(t, "an empty world", len(w.Layouts()), 0)
	all := spawnNumbers(w, 100)
	w.Destroy(all[0])
	w.Disable(all[1])
	ecs.Add(w, all[2], red{})
	w.Spawn(red{}, number{})
	ecs.Remove[number](w, all[3])
	w.Spawn(blue{})
	wt.Equal(t, "layouts", fmt.Sprint(w.Layouts()),
		"[97 × [ecs_test.number] 2 × [ecs_test.number ecs_test.red] 1 × [] 1 × [ecs_test.blue]]")
}
