package ecs_test

import (
	"fmt"
	"testing"

	"github.com/tendon/tendon/ecs"
	wt "github.com/tendon/tendon/internal/worldtest"
	"github.com/tendon/tendon/systems"
)

type nested struct {
	rows   [][]int
	table  map[string][]int
	array  [1][]int
	boxed  any
	inner  []nested
	own    cloned
	shared *int
}

type cloned struct{ p *int }

func (c cloned) Clone() cloned {
	if c.p == nil {
		return c
	}
	return cloned{new(*c.p)}
}

func newNested() nested {
	return nested{[][]int{{1}}, map[string][]int{"": {1}}, [1][]int{{1}}, []int{1}, []nested{{rows: [][]int{{1}}}}, cloned{new(1)}, new(1)}
}

func (n *nested) cells() []*int {
	return []*int{&n.rows[0][0], &n.table[""][0], &n.array[0][0], &n.boxed.([]int)[0], &n.inner[0].rows[0][0], n.own.p}
}

func TestPrefabsAndDefaultsCopyAtAnyDepth(t *testing.T) {
	w, original := wt.New(t), newNested()
	prefab := w.Prefab(original)
	ecs.Require[red](w, original)
	add := func() ecs.Entity {
		e := w.Spawn()
		ecs.Add(w, e, red{})
		return e
	}
	for _, cell := range original.cells() {
		*cell = -1
	}
	for _, spawn := range []func() ecs.Entity{func() ecs.Entity { return prefab.Spawn() }, func() ecs.Entity { return w.Spawn(red{}) }, add} {
		for range 2 {
			got := ecs.Get[nested](w, spawn())
			for i, cell := range got.cells() {
				wt.Equal(t, fmt.Sprint("cell ", i), *cell, 1)
				*cell = 2
			}
			wt.Equal(t, "plain pointer", got.shared, original.shared)
		}
	}
}

func TestAPrefabThatHoldsItselfIsRefused(t *testing.T) {
	type ring []any
	r := ring{nil}
	r[0] = r
	wt.Mentions(t, wt.Panic(func() { wt.New(t).Prefab(r) }), "holds itself", "Clone")
}

func TestOverridesReplaceOrAddAndLeaveThePrefab(t *testing.T) {
	w := wt.New(t)
	prefab := w.Prefab(number{1}, pos{X: 1})
	changed, plain := prefab.Spawn(number{2}, red{}), prefab.Spawn()
	wt.Equal(t, "changed", fmt.Sprint(w.Components(changed)...), "&{2} &{1 0} &{}")
	wt.Equal(t, "plain", fmt.Sprint(w.Components(plain)...), "&{1} &{1 0}")
}

func TestSpawnManyInitRunsBeforeAwake(t *testing.T) {
	w, c := wt.New(t), new(wt.Calls)
	systems.Awake(w, func(_ *ecs.World, _ ecs.Entity, n *number) { c.Add(n.N) })
	spawnNumbers(w, 3)
	c.Expect(t, "0, 1, 2")
}

func TestRequiredComponentsComeAlongUnlessGiven(t *testing.T) {
	w := wt.New(t)
	prefab := w.Prefab(red{})
	prefab.Spawn()
	wt.Install(t, w, "m", func(m *systems.Module) {
		ecs.Require[red](m, pos{X: 1})
		ecs.Require[pos](m, number{2})
		ecs.Require[number](m, red{})
	})
	show := func(e ecs.Entity) string { return fmt.Sprint(w.Components(e)...) }
	wt.Equal(t, "by default", show(prefab.Spawn()), "&{2} &{1 0} &{}")
	e := w.Spawn(red{}, number{5})
	wt.Equal(t, "given", show(e), "&{5} &{1 0} &{}")
	ecs.Remove[pos](w, e)
	ecs.Add(w, e, red{})
	wt.Equal(t, "added", show(e), "&{5} &{1 0} &{}")
	systems.Uninstall(w, "m")
	wt.Equal(t, "afterwards", show(prefab.Spawn()), "&{}")
}
