package systems_test

import (
	"math"
	"strings"
	"testing"

	"github.com/tendon/tendon/ecs"
	wt "github.com/tendon/tendon/internal/worldtest"
	"github.com/tendon/tendon/systems"
)

func recordChanges[T comparable](s ecs.Scope, c *calls, opts ...systems.Option) {
	systems.Change(s, func(_ *ecs.World, _ ecs.Entity, now *T, old T) { c.Add(old, "to", *now) }, opts...)
}

func TestChangeFiresOncePerTickForAValueThatDiffers(t *testing.T) {
	w, c := wt.New(t), new(calls)
	recordChanges[body](w, c)
	b := ecs.Get[body](w, w.Spawn(body{1}))
	wt.Tick(t, w, 1)
	b.N = 2
	b.N = 3
	wt.Tick(t, w, 2)
	b.N = 4
	b.N = 3
	wt.Tick(t, w, 1)
	c.Expect(t, "{1} to {3}")
}

func TestChangeStartsFromTheValueAfterAwakeAndLoad(t *testing.T) {
	for _, spawnFirst := range []bool{false, true} {
		w, c := wt.New(t), new(calls)
		if spawnFirst {
			w.Spawn(body{})
		}
		wt.Install(t, w, "m", func(m *systems.Module) {
			recordChanges[body](m, c)
			systems.Awake(m, func(_ *ecs.World, _ ecs.Entity, b *body) { b.N = 1 })
			systems.Load(m, func(_ *ecs.World, _ ecs.Entity, b *body) { b.N = 2 })
		})
		e := w.Spawn(body{})
		wt.Tick(t, w, 1)
		ecs.Add(w, e, body{7}).N++
		wt.Tick(t, w, 1)
		c.Expect(t, "{2} to {3}")
	}
}

func TestChangeComparesValuesNotBytes(t *testing.T) {
	type value struct {
		F float64
		S string
	}
	w, c := wt.New(t), new(calls)
	recordChanges[value](w, c)
	v := ecs.Get[value](w, w.Spawn(value{0, "ab"}))
	*v = value{math.Copysign(0, -1), strings.Clone("ab")}
	wt.Tick(t, w, 1)
	c.Expect(t, "")
	v.F = math.NaN()
	wt.Tick(t, w, 3)
	v.F = 1
	wt.Tick(t, w, 3)
	c.Expect(t, "{0 ab} to {NaN ab}, {NaN ab} to {1 ab}")
}

func TestChangeFindsEveryWriteAmongMany(t *testing.T) {
	type large [40]int64
	w := wt.New(t)
	var small, big, want []ecs.Entity
	systems.Change(w, func(_ *ecs.World, e ecs.Entity, _ *body, _ body) { small = append(small, e) })
	systems.Change(w, func(_ *ecs.World, e ecs.Entity, _ *large, _ large) { big = append(big, e) })
	for i := range 1000 {
		if e := w.Spawn(body{}, large{}); i%63 == 0 || i == 511 {
			ecs.Get[body](w, e).N, ecs.Get[large](w, e)[39] = 1, 1
			want = append(want, e)
		}
	}
	wt.Tick(t, w, 2)
	wt.Same(t, "small", small, want...)
	wt.Same(t, "large", big, want...)
}

func TestEachChangeSystemSeesAWriteOnceAcrossReloadAndDisabling(t *testing.T) {
	w, c := wt.New(t), new(calls)
	wt.Install(t, w, "m", func(m *systems.Module) {
		recordChanges[body](m, c)
		recordChanges[body](m, c)
	})
	e := w.Spawn(body{1})
	ecs.Get[body](w, e).N = 2
	wt.OK(t, systems.Reload(w))
	w.Disable(e)
	wt.Tick(t, w, 1)
	c.Expect(t, "")
	w.Enable(e)
	wt.Tick(t, w, 2)
	c.Expect(t, "{1} to {2}, {1} to {2}")
}

func TestWhatChangeHasSeenIsNoComponent(t *testing.T) {
	w := wt.New(t)
	recordChanges[body](w, new(calls))
	e := w.Spawn(body{})
	wt.Same(t, "exact matches, components, types", []int{
		ecs.NewQuery[body](w, ecs.Exact()).Count(), len(w.Components(e)), len(w.Stats().Types),
	}, 1, 1, 1)
}
