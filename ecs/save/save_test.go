package save_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/ecs/save"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
)

func TestReadFiresLoadButNotAwakeAndStartOnlyWhereItHadNot(t *testing.T) {
	var calls []string
	setup := func(m *systems.Module) {
		note := func(what string) func(*ecs.World, ecs.Entity, *tally) {
			return func(_ *ecs.World, _ ecs.Entity, c *tally) { calls = append(calls, fmt.Sprint(what, c.N)) }
		}
		systems.Awake(m, note("awake"))
		systems.Load(m, note("load"))
		systems.Start(m, note("start"))
		systems.Destroy(m, note("destroy"))
	}
	w := newGame(setup)
	w.Spawn(tally{1})
	tick(t, w, 0)
	w.Spawn(tally{2})
	calls = nil
	again := restored(t, w, setup)
	tick(t, again, 0)
	must(t, again.Close())
	equal(t, fmt.Sprint(calls), "[load1 load2 start2 destroy1 destroy2]")
}

func TestDeadHandlesStayDead(t *testing.T) {
	w := ecs.NewWorld()
	var dead []ecs.Entity
	for range 1000 {
		dead = append(dead, w.Spawn(pos{}))
	}
	w.Clear()
	again := restored(t, w)
	for range 1000 {
		equal(t, again.Spawn(pos{}), w.Spawn(pos{}))
	}
	equal(t, slices.ContainsFunc(dead, again.Alive), false)
}

func TestEmptyTypesStayApart(t *testing.T) {
	type other struct{}
	w := ecs.NewWorld()
	a, b := w.Spawn(tag{}), w.Spawn(other{})
	again := restored(t, w)
	equal(t, [4]bool{ecs.Has[tag](again, a), ecs.Has[other](again, a), ecs.Has[tag](again, b), ecs.Has[other](again, b)},
		[4]bool{true, false, false, true})
}

func TestWhatLoadSpawnedComesBackOnceInItsPlace(t *testing.T) {
	setup := func(m *systems.Module) {
		systems.Load(m, func(w *ecs.World, e ecs.Entity, _ *tag) { w.Spawn(tally{1}, ecs.ChildOf(e)) })
		systems.Load(m, func(w *ecs.World, e ecs.Entity, c *tally) {
			if c.N == 1 {
				w.Spawn(tally{2}, ecs.ChildOf(e))
			}
		})
	}
	w := newGame(setup)
	hole, ship := w.Spawn(tally{}), w.Spawn(tag{})
	w.Spawn(tally{3}, ecs.ChildOf(ship))
	w.Destroy(hole)
	old := slices.Collect(w.Children(ship))[0]

	again := restored(t, w, setup)
	equal(t, hash(t, again), hash(t, w))
	equal(t, again.Alive(old), false)
	var order []int
	for child := range again.Children(ship) {
		order = append(order, ecs.Get[tally](again, child).N)
	}
	ecs.NewQuery[tally](again).Each(func(_ ecs.Entity, c *tally) { order = append(order, c.N) })
	equal(t, fmt.Sprint(order), "[1 3 1 2 3]")
	equal(t, again.Spawn(tally{}), w.Spawn(tally{}))

	// Without the module, the slots that were held for it are free again.
	bare := restored(t, w)
	equal(t, bare.Len(), 3)
	equal(t, bare.Spawn(tally{}).Index(), old.Index())

	w.Spawn(label{text: "passenger"}, ecs.ChildOf(old))
	mentions(t, save.Write(w, io.Discard), "save_test.label", "would be lost", old.String())
}

func TestHandlersOfLoadKeepTheirOrderAmongModules(t *testing.T) {
	var heard []int
	listen := func(s ecs.Scope, n int) { events.Subscribe(s, func(*ecs.World, pulse) { heard = append(heard, n) }) }
	first := func(m *systems.Module) {
		systems.Load(m, func(w *ecs.World, e ecs.Entity, c *tally) { listen(w.Owner(e), c.N) })
	}
	second := func(m *systems.Module) { listen(m, 0) }
	w := newGame(first)
	gap := w.Spawn(tally{9})
	w.Spawn(tally{1})
	must(t, systems.Install(w, "module 1", second))
	w.Destroy(gap)
	w.Spawn(tally{2})
	events.Publish(restored(t, restored(t, w, first, second), first, second), pulse{})
	equal(t, fmt.Sprint(heard), "[1 0 2]")
}

func TestClosuresThatWouldNotComeBackAreRefused(t *testing.T) {
	w := ecs.NewWorld()
	events.Subscribe(w, func(*ecs.World, pulse) {})
	tick(t, w, 0)
	events.Subscribe(w, func(*ecs.World, pulse) {}, events.Transient())
	again := restored(t, w)
	events.Subscribe(again, func(*ecs.World, pulse) {}) // Start-up code may follow Read.
	written(t, again)

	sub := events.Subscribe(w, func(*ecs.World, pulse) {})
	mentions(t, save.Write(w, io.Discard), "Subscribe[save_test.pulse]", "save_test.go:", "Transient")
	sub.Cancel()
	events.Go(w.Owner(w.Spawn()), func(t *events.Task) error { t.Sleep(time.Hour); return nil })
	mentions(t, save.Write(w, io.Discard), "Go", "save_test.go:", "Load")
	must(t, w.Close())
	equal(t, errors.Is(save.Write(w, io.Discard), ecs.ErrClosed), true)
}

func TestTheTimersAndTasksOfSetupsFollowTheSavedClock(t *testing.T) {
	var log []string
	note := func(w *ecs.World, what string) { log = append(log, fmt.Sprint(what, "@", systems.Now(w))) }
	before := func(m *systems.Module) {
		events.After(m, time.Second, "spent")
		events.After(m, 12*time.Second, "kept")
		events.After(m, 12*time.Second, "removed")
	}
	after := func(m *systems.Module) {
		events.Subscribe(m, note)
		events.After(m, 4*time.Second, pulse{})
		events.Subscribe(m, func(w *ecs.World, _ pulse) { note(w, "added") })
		events.After(m, time.Second, "spent")
		events.After(m, 12*time.Second, "kept")
		events.Go(m, func(t *events.Task) error { t.Sleep(3 * time.Second); note(t.World(), "task"); return nil })
	}
	w := newGame(before)
	tick(t, w, 10*time.Second)
	again := restored(t, w, after)
	for range 20 {
		tick(t, again, time.Second)
	}
	equal(t, fmt.Sprint(log), "[kept@12s task@13s added@14s]")
}

func TestSavingInTheMiddleOfAStepIsPutOffToItsEnd(t *testing.T) {
	var data bytes.Buffer
	w := ecs.NewWorld()
	e := w.Spawn(pos{})
	systems.Update(w, func(w *ecs.World, _ ecs.Entity, p *pos) {
		p.X++
		must(t, save.Write(w, &data))
		must(t, save.WriteFile(w, t.TempDir()+"/no/such/folder"))
		_, err := save.Hash(w)
		mentions(t, err, "WhenIdle")
		mentions(t, save.Read(w, &data), "WhenIdle")
	})
	systems.LateUpdate(w, func(_ *ecs.World, _ ecs.Entity, p *pos) { p.Y++ })
	events.Subscribe(w, func(w *ecs.World, _ pulse) {
		must(t, save.Write(w, &data))
		ecs.Get[pos](w, e).Y = 7
	})
	mentions(t, systems.Tick(w, 0), "no/such/folder")
	events.Publish(w, pulse{})
	for _, want := range []pos{{1, 1}, {1, 7}} {
		again := ecs.NewWorld()
		must(t, save.Read(again, &data))
		equal(t, *ecs.Get[pos](again, e), want)
	}
}

func TestAFailedBeforeWriteFailsTheWrite(t *testing.T) {
	w := ecs.NewWorld()
	events.Subscribe(w, func(w *ecs.World, _ save.BeforeWrite) { panic(save.Write(w, io.Discard)) })
	for range 2 {
		mentions(t, save.Write(w, io.Discard), "BeforeWrite failed", "cannot start another save")
	}
}

func TestAPointerIntoTheWorldIsRefused(t *testing.T) {
	type follow struct{ Target *float64 }
	type route struct{ Stops []int }
	w := ecs.NewWorld()
	e := w.Spawn(follow{&ecs.Get[pos](w, w.Spawn(pos{})).Y})
	var out bytes.Buffer
	mentions(t, save.Write(w, &out), e.String(), "follow.Target", "the component save_test.pos", "ecs.Entity")
	equal(t, out.Len(), 0)

	ecs.Get[follow](w, e).Target = &ecs.Resource[pos](w).X
	mentions(t, save.Write(w, &out), "follow.Target", "the resource save_test.pos")

	ecs.Get[follow](w, e).Target = new(2.5)
	equal(t, *ecs.Get[follow](restored(t, w), e).Target, 2.5)

	shared := route{[]int{1}}
	e = w.Spawn(shared)
	events.Enqueue(w, shared)
	mentions(t, save.Write(w, &out), "event save_test.route.Stops", e.String()+"'s save_test.route.Stops", `save:"copy"`)
}

func twins() (a, b any) {
	type twin struct{ A int }
	a = twin{1}
	{
		type twin struct{ B int }
		return a, twin{2}
	}
}

func TestTwoTypesWithOneNameAreAnError(t *testing.T) {
	a, b := twins()
	w := ecs.NewWorld()
	w.Spawn(a)
	data := written(t, w)
	w.Spawn(b)
	mentions(t, save.Write(w, io.Discard), "two different types", "save_test.twin")
	w.Clear()
	mentions(t, save.Read(w, bytes.NewReader(data)), "two different types")

	events.Enqueue(w, a)
	events.Enqueue(w, b)
	mentions(t, save.Write(w, io.Discard), "two different types")
}

func TestTypesThatOptOutAreLeftAlone(t *testing.T) {
	type view struct {
		_    struct{} `save:"-"`
		draw func()
		N    int
	}
	type index struct {
		Saved int
		find  func() `save:"-"`
	}
	w := ecs.NewWorld()
	e := w.Spawn(pos{}, view{draw: func() {}})
	ecs.Resource[index](w).Saved = 1
	before := hash(t, w)
	ecs.Resource[view](w).N = 1
	ecs.Resource[tally](w)
	ecs.Resource[rand.PCG](w)
	events.Enqueue(w, view{})
	events.Every(w, time.Second, view{})
	equal(t, hash(t, w), before)

	again := restored(t, w, func(m *systems.Module) {
		ecs.Resource[view](m.World()).N = 2
		ecs.Resource[index](m.World()).find = func() {}
		ecs.Resource[tally](m.World()).N = 3
		ecs.Resource[label](m.World()).text = "new in this release"
	})
	equal(t, ecs.Has[view](again, e), false)
	equal(t, ecs.Resource[view](again).N, 2)
	equal(t, ecs.Resource[index](again).find != nil, true)
	equal(t, ecs.Resource[tally](again).N, 0)
	equal(t, ecs.Resource[label](again).text, "new in this release")
	equal(t, again.Spawn(pos{}, view{}), w.Spawn(pos{}, view{}))
}

func TestEveryPartOfTheStateShowsInTheHash(t *testing.T) {
	w := ecs.NewWorld()
	a, b, c := w.Spawn(pos{}), w.Spawn(pos{}), w.Spawn(pos{})
	seen := map[uint64]bool{hash(t, w): true}
	for i, change := range []func(){
		func() { ecs.Get[pos](w, a).X = 1 },
		func() { ecs.Add(w, a, tag{}) },
		func() { must(t, errors.Join(w.SetParent(b, a), w.SetParent(c, a))) },
		func() { must(t, errors.Join(w.SetParent(b, ecs.Entity{}), w.SetParent(b, a))) },
		func() { w.Disable(b) },
		func() { ecs.Resource[tally](w).N++ },
		func() { events.Enqueue(w, pulse{}) },
		func() { must(t, events.Post(w, pulse{})) },
		func() { events.After(w, time.Second, pulse{}) },
		func() { tick(t, w, 0) },
		func() { w.DestroyLater(c) },
		func() { systems.SetPaused(w, true) },
		func() { w.Spawn() },
	} {
		if change(); seen[hash(t, w)] {
			t.Errorf("change %d does not show", i)
		}
		seen[hash(t, w)] = true
	}
}

func TestADeepTreeComesBack(t *testing.T) {
	w := ecs.NewWorld()
	root := w.Spawn()
	leaf := root
	for range 50_000 {
		leaf = w.Spawn(ecs.ChildOf(leaf))
	}
	w.Disable(root)
	again := restored(t, w)
	equal(t, again.Enabled(leaf), false)
	again.Destroy(root)
	equal(t, again.Len(), 0)
}
