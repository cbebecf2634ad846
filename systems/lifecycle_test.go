package systems_test

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	wt "github.com/tendon/tendon/internal/worldtest"
	"github.com/tendon/tendon/systems"
)

func TestAwakeRunsInTheOrderGivenWithEverythingInPlace(t *testing.T) {
	w, c := wt.New(t), new(calls)
	record[body](w, c)
	record[unit](w, c)
	record[view](w, c)
	ecs.Require[body](w, view{3})
	parent := w.Spawn()
	systems.Awake(w, func(w *ecs.World, e ecs.Entity, _ *unit) {
		c.Add("sees", *ecs.Get[body](w, e), *ecs.Get[view](w, e), w.Parent(e) == parent)
	})
	w.Spawn(unit{"a"}, body{2}, ecs.ChildOf(parent))
	c.Expect(t, "awake {a}, sees {2} {3} true, awake {3}, awake {2}, load {a}, load {3}, load {2}")
	ecs.Add(w, parent, body{4})
	c.Expect(t, "awake {3}, awake {4}, load {3}, load {4}")
}

func TestStartFiresOnceUnlessTheComponentIsGone(t *testing.T) {
	w, c := wt.New(t), new(calls)
	systems.Start(w, func(_ *ecs.World, _ ecs.Entity, u *unit) { c.Add(u.Name) })
	w.Spawn(unit{"stays"})
	ecs.Remove[unit](w, w.Spawn(unit{"removed"}))
	ecs.Add(w, w.Spawn(unit{"replaced"}), unit{"new"})
	hidden := w.Spawn(unit{"hidden"})
	w.Disable(hidden)
	w.Destroy(w.Spawn(unit{"destroyed"}))
	wt.Tick(t, w, 2)
	c.Expect(t, "stays, new")
	w.Enable(hidden)
	wt.Tick(t, w, 2)
	c.Expect(t, "hidden")
}

func TestDestroyFiresOnceOnEveryPath(t *testing.T) {
	paths := map[string]func(w *ecs.World, e ecs.Entity){
		"Remove":       ecs.Remove[unit],
		"Destroy":      (*ecs.World).Destroy,
		"DestroyLater": func(w *ecs.World, e ecs.Entity) { w.DestroyLater(e); _ = systems.Tick(w, 0) },
		"DestroyAll":   func(w *ecs.World, _ ecs.Entity) { ecs.NewQuery[unit](w).DestroyAll() },
		"Add":          func(w *ecs.World, e ecs.Entity) { ecs.Add(w, e, unit{"new"}) },
		"parent":       func(w *ecs.World, e ecs.Entity) { w.Destroy(w.Parent(e)) },
		"Clear":        func(w *ecs.World, _ ecs.Entity) { w.Clear() },
		"Close":        func(w *ecs.World, _ ecs.Entity) { _ = w.Close() },
	}
	// The Destroy system itself takes every path again.
	for name, path := range paths {
		for innerName, inner := range paths {
			t.Run(name+"/"+innerName, func(t *testing.T) {
				w, owed, first := wt.New(t), map[any]int{}, true
				systems.Awake(w, func(_ *ecs.World, _ ecs.Entity, u *unit) { owed[*u]++ })
				systems.Awake(w, func(_ *ecs.World, _ ecs.Entity, b *body) { owed[*b]++ })
				systems.Destroy(w, func(w *ecs.World, e ecs.Entity, u *unit) {
					if owed[*u]--; first {
						first = false
						inner(w, e)
					}
				})
				systems.Destroy(w, func(_ *ecs.World, _ ecs.Entity, b *body) { owed[*b]-- })
				path(w, w.Spawn(unit{"old"}, body{1}, ecs.ChildOf(w.Spawn(body{2}))))
				wt.Equal(t, "owed to the old value", owed[unit{"old"}], 0)
				wt.OK(t, w.Close())
				for value, n := range owed {
					wt.Equal(t, fmt.Sprint("owed to ", value), n, 0)
				}
			})
		}
	}
}

func TestDoubleKillDestroysOnce(t *testing.T) {
	w, c := wt.New(t), new(calls)
	systems.Destroy(w, wt.System[unit](c, "destroy"))
	enemy := w.Spawn(unit{})
	systems.Update(w, func(w *ecs.World, _ ecs.Entity, _ *body) {
		w.DestroyLater(enemy)
		w.Destroy(enemy)
	})
	w.Prefab(body{}).SpawnMany(2, nil)
	wt.Tick(t, w, 2)
	c.Expect(t, "destroy")
	wt.Equal(t, "entities", w.Len(), 2)
}

func TestDestroySeesItsComponentsItsAncestorsAndResources(t *testing.T) {
	w, c := wt.New(t), new(calls)
	systems.Destroy(w, func(*ecs.World, ecs.Entity, *unit) {})
	systems.Destroy(w, func(w *ecs.World, e ecs.Entity, _ *body) {
		for at := e; !at.IsZero(); at = w.Parent(at) {
			c.Add(ecs.Get[unit](w, at).Name, w.Alive(at), ecs.Add(w, at, burn{}) != nil)
		}
		c.Add(ecs.Resource[view](w).N)
	})
	ecs.Resource[view](w).N = 7
	for _, end := range []func(ecs.Entity){w.Destroy, func(ecs.Entity) { wt.OK(t, w.Close()) }} {
		root := w.Spawn(unit{"root"})
		w.Spawn(unit{"leaf"}, body{}, ecs.ChildOf(w.Spawn(unit{"middle"}, ecs.ChildOf(root))))
		end(root)
		c.Expect(t, "leaf false false, middle false false, root false false, 7")
	}
}

func TestChildrenAreDestroyedFirstInTheOrderAttached(t *testing.T) {
	w, c := wt.New(t), new(calls)
	systems.Destroy(w, func(_ *ecs.World, _ ecs.Entity, u *unit) { c.Add(u.Name) })
	b, root := w.Spawn(unit{"b"}), w.Spawn(unit{"root"})
	a := w.Spawn(unit{"a"}, ecs.ChildOf(root))
	wt.OK(t, w.SetParent(b, root))
	w.Spawn(unit{"b1"}, ecs.ChildOf(b))
	w.Spawn(unit{"a1"}, ecs.ChildOf(a))
	w.Disable(w.Spawn(unit{"a2"}, ecs.ChildOf(a)))
	w.Destroy(root)
	c.Expect(t, "a1, a2, a, b1, b, root")
}

func TestAChildThatDestroysItsParentStillGoesFirst(t *testing.T) {
	w, c := wt.New(t), new(calls)
	systems.Destroy(w, func(w *ecs.World, e ecs.Entity, u *unit) {
		parent := w.Parent(e)
		w.Destroy(parent)
		c.Add(u.Name, ecs.Has[unit](w, parent))
	})
	root := w.Spawn(unit{"root"})
	w.Destroy(w.Spawn(unit{"leaf"}, ecs.ChildOf(w.Spawn(unit{"middle"}, ecs.ChildOf(root)))))
	c.Expect(t, "leaf true, middle true, root false")
}

func TestLootSpawnedInDestroyLivesAndAwokeOnce(t *testing.T) {
	w, c := wt.New(t), new(calls)
	record[body](w, c)
	systems.Destroy(w, func(w *ecs.World, _ ecs.Entity, _ *unit) { w.Spawn(body{5}) })
	w.Destroy(w.Spawn(unit{}))
	c.Expect(t, "awake {5}, load {5}")
	wt.Equal(t, "loot", ecs.NewQuery[body](w).Count(), 1)
}

func TestEntitiesSpawnedInAwakeEachAwakeOnce(t *testing.T) {
	w, awoke := wt.New(t), map[ecs.Entity]int{}
	systems.Awake(w, func(w *ecs.World, e ecs.Entity, b *body) {
		if n := b.N; n > 0 {
			w.Spawn(body{n - 1})
			w.Spawn(body{n - 1})
			wt.Equal(t, "own value", b.N, n)
		}
		awoke[e]++
	})
	w.Spawn(body{8})
	wt.Same(t, "counts", slices.Collect(maps.Values(awoke)), slices.Repeat([]int{1}, 511)...)
}

func TestSpawnDuringClearAndCloseGivesADeadHandle(t *testing.T) {
	w, c := wt.New(t), new(calls)
	record[body](w, c)
	systems.Destroy(w, func(w *ecs.World, _ ecs.Entity, _ *body) { c.Add(w.Alive(w.Spawn(body{9}))) })
	for _, end := range []func(){w.Clear, func() { wt.OK(t, w.Close()) }} {
		w.Spawn(body{1})
		end()
		c.Expect(t, "awake {1}, load {1}, destroy {1}, false")
		wt.Equal(t, "entities", w.Len(), 0)
	}
}

func TestAddOnAComponentDestroysTheOldAndAwakesTheNew(t *testing.T) {
	w, c := wt.New(t), new(calls)
	record[body](w, c)
	e := w.Spawn(body{1})
	wt.Tick(t, w, 1)
	*c = nil
	wt.Equal(t, "pointer", ecs.Add(w, e, body{2}), ecs.Get[body](w, e))
	wt.Tick(t, w, 1)
	c.Expect(t, "destroy {1}, awake {2}, load {2}, start {2}")
}

func TestAwakeThatDestroysItsEntityEndsTheSpawn(t *testing.T) {
	w, c := wt.New(t), new(calls)
	record[unit](w, c)
	record[body](w, c)
	record[view](w, c)
	systems.Awake(w, func(w *ecs.World, e ecs.Entity, _ *body) { w.Destroy(e) })
	wt.Equal(t, "alive", w.Alive(w.Spawn(unit{"a"}, body{2}, view{3})), false)
	c.Expect(t, "awake {a}, awake {2}, destroy {a}, destroy {2}")
	wt.Equal(t, "added", ecs.Add(w, w.Spawn(), body{4}), nil)
	wt.Tick(t, w, 1)
	c.Expect(t, "awake {4}, destroy {4}")
	wt.Equal(t, "entities", w.Len(), 0)
}

func TestEmptyTypesFireTheirOwnSystems(t *testing.T) {
	w, c := wt.New(t), new(calls)
	record[burn](w, c)
	systems.Update(w, wt.System[loot](c, "loot"))
	e := w.Spawn(burn{})
	ecs.Add(w, e, loot{})
	wt.Tick(t, w, 1)
	ecs.Remove[burn](w, e)
	wt.Tick(t, w, 1)
	c.Expect(t, "awake {}, load {}, start {}, loot, destroy {}, loot")
}

func TestAddAfterAnotherSystemsDestroyLandsNowhere(t *testing.T) {
	w := wt.New(t)
	e := w.Spawn(body{})
	systems.EachTick(w, func(w *ecs.World) {
		w.Destroy(e)
		w.Spawn(body{})
	})
	systems.EachTick(w, func(w *ecs.World) { wt.Equal(t, "added", ecs.Add(w, e, burn{}), nil) })
	wt.Tick(t, w, 3)
	wt.Equal(t, "burning", ecs.NewQuery[burn](w).Count(), 0)
}

func TestALoopThatADestroySystemLeavesOpenDoesNotHoldTheSlot(t *testing.T) {
	w := wt.New(t)
	w.Spawn(view{})
	systems.Destroy(w, func(w *ecs.World, _ ecs.Entity, _ *body) {
		events.Go(w, func(task *events.Task) error {
			ecs.NewQuery[view](w).Each(func(ecs.Entity, *view) { task.NextTick() })
			return nil
		})
	})
	e := w.Spawn(body{})
	w.Destroy(e)
	wt.Equal(t, "the next slot", w.Spawn(body{}).Index(), e.Index())
}
