package ecs_test

import (
	"slices"
	"testing"

	"github.com/tendon/tendon/ecs"
	wt "github.com/tendon/tendon/internal/worldtest"
	"github.com/tendon/tendon/systems"
)

func TestSetParentRefusesACycleOrADeadEntityAndNamesBoth(t *testing.T) {
	w := wt.New(t)
	a, dead := w.Spawn(), w.Spawn()
	b := w.Spawn(ecs.ChildOf(a))
	c := w.Spawn(ecs.ChildOf(b))
	w.Destroy(dead)
	for _, try := range []struct {
		child, parent ecs.Entity
		cause         string
	}{{a, a, "cycle"}, {a, b, "cycle"}, {a, c, "cycle"}, {b, c, "cycle"}, {b, dead, "dead"}, {dead, a, "dead"}} {
		wt.Mentions(t, w.SetParent(try.child, try.parent), try.cause, try.child.String(), try.parent.String())
		wt.Same(t, "parents", []ecs.Entity{w.Parent(a), w.Parent(b), w.Parent(c)}, ecs.Entity{}, a, b)
	}
	wt.Equal(t, "a dead parent's child lives", w.Alive(w.Spawn(ecs.ChildOf(dead))), false)
}

func TestChildrenComeInTheOrderAttached(t *testing.T) {
	w := wt.New(t)
	all, parent := spawnNumbers(w, 4), w.Spawn()
	for _, i := range []int{2, 0, 3, 1, 2} {
		wt.OK(t, w.SetParent(all[i], parent))
	}
	wt.OK(t, w.SetParent(all[0], ecs.Entity{}))
	wt.OK(t, w.SetParent(all[0], parent))
	wt.Same(t, "children", slices.Collect(w.Children(parent)), all[2], all[3], all[1], all[0])

	var visited []ecs.Entity
	for child := range w.Children(parent) {
		visited = append(visited, child)
		w.Destroy(child)
		w.Destroy(all[3])
		wt.OK(t, w.SetParent(all[1], ecs.Entity{}))
		w.Spawn(number{}, ecs.ChildOf(parent))
	}
	wt.Same(t, "visited while changing", visited, all[2], all[0])
}

func TestAReusedSlotIsNoChildOfTheOldParent(t *testing.T) {
	w := wt.New(t)
	p, q := w.Spawn(), w.Spawn()
	old := w.Spawn(red{}, ecs.ChildOf(p))
	w.Disable(old)
	w.Destroy(old)
	heir := w.Spawn(red{}, ecs.ChildOf(q))
	wt.Equal(t, "slot", heir.Index(), old.Index())
	wt.Equal(t, "the old handle's parent", w.Parent(old), ecs.Entity{})
	wt.Equal(t, "has children", w.HasChildren(p), false)
	w.Destroy(p)
	wt.Equal(t, "enabled", w.Enabled(heir), true)
}

func TestADetachedChildOutlivesItsParent(t *testing.T) {
	w := wt.New(t)
	ship := w.Spawn()
	debris := w.Spawn(pos{X: 3}, ecs.ChildOf(ship))
	wt.OK(t, w.SetParent(debris, ecs.Entity{}))
	w.Destroy(ship)
	wt.Equal(t, "place", *ecs.Get[pos](w, debris), pos{X: 3})
}

func TestDisablingCoversDescendantsWhereverTheyMove(t *testing.T) {
	w := wt.New(t)
	q, root := ecs.NewQuery[number](w), w.Spawn(number{0})
	child := w.Spawn(number{1}, ecs.ChildOf(root))
	grandchild := w.Spawn(number{2}, ecs.ChildOf(child))
	w.Disable(grandchild)
	w.Disable(root)
	w.Spawn(number{3}, ecs.ChildOf(child))
	w.Enable(child)
	wt.Same(t, "under a disabled root", numbers(q))
	wt.Equal(t, "Get", ecs.Get[number](w, child).N, 1)
	wt.OK(t, w.SetParent(child, ecs.Entity{}))
	wt.Same(t, "detached", numbers(q), 1, 3)
	wt.OK(t, w.SetParent(child, root))
	wt.Same(t, "attached again", numbers(q))
	w.Enable(root)
	wt.Same(t, "enabled", numbers(q), 0, 1, 3)
}

// At this size, a quadratic step would outlast the test's time limit.
func TestTreesOfAnyDepthAndWidthWork(t *testing.T) {
	n := wt.Many(500_000)
	shapes := map[string]func(i int) (child, parent int){
		"wide":            func(i int) (int, int) { return i, 0 },
		"deep, downwards": func(i int) (int, int) { return i, i - 1 },
		"deep, upwards":   func(i int) (int, int) { return n - i, n - i - 1 },
	}
	for name, edge := range shapes {
		w, destroyed := wt.New(t), 0
		all := spawnNumbers(w, n)
		systems.Destroy(w, func(*ecs.World, ecs.Entity, *number) { destroyed++ })
		for i := 1; i < n; i++ {
			child, parent := edge(i)
			if err := w.SetParent(all[child], all[parent]); err != nil {
				t.Fatal(err)
			}
		}
		wt.Mentions(t, w.SetParent(all[0], all[n-1]), "cycle")
		w.Disable(all[0])
		wt.Equal(t, name+": last enabled", w.Enabled(all[n-1]), false)
		w.Destroy(all[0])
		wt.Same(t, name+": left, destroyed", []int{w.Len(), destroyed}, 0, n)
	}
}
