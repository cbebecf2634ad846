package ecs_test

import (
	"bytes"
	"fmt"
	"reflect"
	"runtime"
	"sync"
	"testing"

	"github.com/tendon/tendon/ecs"
	wt "github.com/tendon/tendon/internal/worldtest"
)

// holds checks one type through every way in and out, among neighbours.
func holds[T any](t *testing.T, from func(i int) T) {
	t.Helper()
	w := wt.New(t)
	prefab := w.Prefab(from(7))
	want := map[ecs.Entity]T{}
	for i := range 70 {
		added := w.Spawn(red{})
		ecs.Add(w, added, from(i))
		want[added], want[w.Spawn(from(i))], want[prefab.Spawn()] = from(i), from(i), from(7)
		ecs.Remove[T](w, w.Spawn(from(i)))
	}
	churn()
	q := ecs.NewQuery[T](w)
	wt.Equal(t, "count", q.Count(), len(want))
	q.Runs(func(es []ecs.Entity, values []T) {
		for i, e := range es {
			if !reflect.DeepEqual(values[i], want[e]) || !reflect.DeepEqual(*ecs.Get[T](w, e), want[e]) {
				t.Fatalf("%T of %v: got %v, want %v", want[e], e, values[i], want[e])
			}
		}
	})
}

// churn collects garbage, and writes over what was freed.
func churn() {
	runtime.GC()
	var junk [][]byte
	for i := range 2000 {
		junk = append(junk, bytes.Repeat([]byte{0xff}, 8<<(i%5)))
	}
	runtime.KeepAlive(junk)
}

func TestAnyTypeIsAComponentAndSurvivesCollections(t *testing.T) {
	type (
		onePointer     struct{ p *int }
		generic[T any] struct{ v T }
		mixed          struct {
			b     byte
			list  []string
			table map[string]*int
			any   any
			array [3]struct {
				n int16
				p *string
			}
		}
	)
	newMixed := func(i int) (m mixed) {
		m = mixed{b: byte(i), list: []string{fmt.Sprint(i, "!")}, table: map[string]*int{"i": &i}, any: []int{i}}
		m.array[2].p = new(fmt.Sprint("p", i))
		return m
	}
	holds(t, func(i int) byte { return byte(i) })
	holds(t, func(i int) [3]byte { return [3]byte{2: byte(i)} })
	holds(t, func(i int) float64 { return float64(i) })
	holds(t, func(i int) [3]int64 { return [3]int64{2: int64(i)} })
	holds(t, func(i int) [128]byte { return [128]byte{127: byte(i)} })
	holds(t, func(i int) [129]byte { return [129]byte{128: byte(i)} })
	holds(t, func(int) [0]*int { return [0]*int{} })
	holds(t, func(int) blue { return blue{} })
	holds(t, func(i int) string { return fmt.Sprint("s", i) })
	holds(t, func(i int) []int { return []int{i} })
	holds(t, func(i int) map[int]int { return map[int]int{i: i} })
	holds(t, func(i int) onePointer { return onePointer{&i} })
	holds(t, func(i int) [1]*int { return [1]*int{&i} })
	holds(t, func(i int) generic[any] { return generic[any]{&i} })
	holds(t, func(i int) large { return large{N: i, Held: &i} })
	holds(t, newMixed)
	holds(t, func(i int) [4]mixed { return [4]mixed{3: newMixed(i)} })
}

func TestValuesSurviveCollectionsThatRunMeanwhile(t *testing.T) {
	type holder struct{ p *int }
	w, stop := wt.New(t), make(chan bool)
	var collector sync.WaitGroup
	collector.Go(func() {
		for {
			select {
			case <-stop:
				return
			default:
				runtime.GC()
			}
		}
	})
	defer collector.Wait()
	defer close(stop)
	ring := make([]ecs.Entity, 500)
	for i := range ring {
		ring[i] = w.Spawn(holder{new(i)})
	}
	// Each pointer is passed on from component to component, and held nowhere else.
	for i := range wt.Many(200_000) {
		old := ring[i%len(ring)]
		e := w.Spawn(large{Held: ecs.Get[holder](w, old).p})
		w.Destroy(old)
		if got := *ecs.Add(w, e, holder{ecs.Get[large](w, e).Held}).p; got != i%len(ring) {
			t.Fatalf("step %d: got %d", i, got)
		}
		ecs.Remove[large](w, e)
		ring[i%len(ring)] = e
	}
}

func TestThousandsOfTypesStayApart(t *testing.T) {
	w := wt.New(t)
	var values []any
	for i := range 2000 {
		values = append(values, reflect.Zero(reflect.ArrayOf(i, reflect.TypeFor[red]())).Interface())
	}
	all := w.Spawn(values...)
	for _, value := range values {
		if got := w.Components(w.Spawn(value)); len(got) != 1 || reflect.TypeOf(got[0]).Elem() != reflect.TypeOf(value) {
			t.Fatalf("%T came back as %v", value, got)
		}
	}
	wt.Equal(t, "components", len(w.Components(all)), len(values))
}

func TestTagsTakeNoMemoryAndStayApart(t *testing.T) {
	w := wt.New(t)
	e := w.Spawn(red{})
	wt.Equal(t, "blue before", ecs.Has[blue](w, e), false)
	ecs.Add(w, e, blue{})
	ecs.Remove[red](w, e)
	wt.Same(t, "red, blue", []int{ecs.NewQuery[red](w).Count(), ecs.NewQuery[blue](w).Count()}, 0, 1)
	for _, stats := range w.Stats().Types {
		wt.Equal(t, "bytes", stats.Bytes, 0)
	}
}

func TestTheLastValueOfATypeWins(t *testing.T) {
	w := wt.New(t)
	w.Spawn(number{1}, red{}, number{2})
	w.Prefab(number{1}, number{3}).Spawn(red{})
	w.Prefab(number{1}, red{}).Spawn(number{1}, number{4})
	wt.Same(t, "values", numbers(ecs.NewQuery[number](w)), 2, 3, 4)
}

func TestMistakesNameTheFixAndChangeNothing(t *testing.T) {
	w := wt.New(t)
	e, prefab := w.Spawn(number{}), w.Prefab(number{})
	takers := map[string]func(v any){
		"Spawn":        func(v any) { w.Spawn(red{}, v) },
		"Prefab":       func(v any) { w.Prefab(v) },
		"Prefab.Spawn": func(v any) { prefab.Spawn(v) },
		"Require":      func(v any) { ecs.Require[number](w, v) },
	}
	for _, take := range takers {
		wt.Mentions(t, wt.Panic(func() { take(&pos{}) }), "ecs: ", "*ecs_test.pos", "not a pointer")
		wt.Mentions(t, wt.Panic(func() { take(nil) }), "ecs: ", "nil", "pass")
		wt.Mentions(t, wt.Panic(func() { take(e) }), "ecs: ", "Entity", "ChildOf")
		wt.Mentions(t, wt.Panic(func() { take([]any{pos{}}) }), "ecs: ", "[]any", "...")
	}
	for _, call := range []func(){
		func() { ecs.Add(w, e, &pos{}) },
		func() { ecs.Get[*pos](w, e) },
		func() { ecs.Has[*pos](w, e) },
		func() { ecs.Remove[*pos](w, e) },
		func() { ecs.StoreOf[*pos](w) },
		func() { ecs.Require[*pos](w) },
		func() { ecs.NewQuery2[number, *pos](w) },
		func() { ecs.NewQuery[number](w, ecs.With[*pos]()) },
		func() { ecs.NewQuery[number](w, ecs.AnyOf(ecs.Without[*pos]())) },
	} {
		wt.Mentions(t, wt.Panic(call), "ecs: ", "*ecs_test.pos", "not a pointer")
	}
	wt.Mentions(t, wt.Panic(func() { ecs.Add(w, e, ecs.ChildOf(e)) }), "ChildOf", "SetParent")
	wt.Mentions(t, wt.Panic(func() { w.Entities(ecs.AnyOf(ecs.IncludeDisabled())) }), "AnyOf", "beside")
	wt.Same(t, "entities, components", []int{w.Len(), len(w.Components(e))}, 1, 1)
	wt.Equal(t, "a later spawn's components", len(w.Components(prefab.Spawn())), 1)
}

// Small values are copied as two overlapping halves, by size.
func TestAValueOfAnySizeIsWrittenWholeAndSparesItsNeighbours(t *testing.T) {
	w := wt.New(t)
	for size := 1; size <= 130; size++ {
		value := func(seed byte) any {
			v := reflect.New(reflect.ArrayOf(size, reflect.TypeFor[byte]())).Elem()
			for i := range size {
				v.Index(i).SetUint(uint64(seed + byte(i)))
			}
			return v.Interface()
		}
		left, gap, right := w.Spawn(value(1)), w.Spawn(value(2)), w.Spawn(value(3))
		w.Destroy(gap)
		for e, seed := range map[ecs.Entity]byte{left: 1, w.Prefab(value(4)).Spawn(): 4, right: 3} {
			if got := reflect.ValueOf(w.Components(e)[0]).Elem().Interface(); got != value(seed) {
				t.Fatalf("with %d bytes, %v has %v, not %v", size, e, got, value(seed))
			}
		}
	}
}
