package save_test

import (
	"bytes"
	"fmt"
	"io"
	"iter"
	"log/slog"
	"slices"
	"testing"
	"time"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/ecs/save"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/internal/kittest"
	"github.com/tendon/tendon/internal/race"
	"github.com/tendon/tendon/internal/snapshot"
	"github.com/tendon/tendon/systems"
)

func TestAResourceThatTheSaveLacksIsZeroedUnlessASetupMadeIt(t *testing.T) {
	type view struct {
		Zoom   int
		Panes  [1]struct{ Open bool }
		screen int `save:"-"`
	}
	type device struct{ play func() }
	w := newGame(func(m *systems.Module) { ecs.Resource[tally](m.World()).N = 3 })
	v := ecs.Resource[view](w)
	v.Zoom, v.Panes[0].Open, v.screen = 2, true, 640
	ecs.Resource[device](w).play = func() {}
	ecs.Resource[rumour](w).N = 1
	var log bytes.Buffer
	defer slog.SetDefault(slog.Default())
	slog.SetDefault(slog.New(slog.NewTextHandler(&log, nil)))
	must(t, save.Read(w, bytes.NewReader(written(t, ecs.NewWorld()))))
	mentions(t, fmt.Errorf("%s", &log), "save_test.rumour", "setup")
	equal(t, *v, view{screen: 640})
	equal(t, ecs.Resource[tally](w).N, 3)
	equal(t, ecs.Resource[device](w).play != nil, true)
}

func TestAnEventThatDoesNotFitWhenItIsDueIsKept(t *testing.T) {
	old := ecs.NewWorld()
	{
		type order struct{ What string }
		events.Enqueue(old, order{"queued"})
		events.After(old, time.Second, order{"after"})
		events.Every(old, time.Second, order{"every"})
	}
	type order struct{ What int }
	w := restored(t, old)
	events.Subscribe(w, func(*ecs.World, order) { t.Error("an event that does not fit was delivered") })
	for range 3 {
		mentions(t, systems.Tick(w, time.Second), "order.What", "kept")
	}

	var heard []int
	mended := restored(t, w, func(m *systems.Module) {
		save.ConvertField(m, "What", func(what string, o *order) { o.What = int(what[0]) })
		events.Subscribe(m, func(_ *ecs.World, o order) { heard = append(heard, o.What) })
	})
	tick(t, mended, time.Second)
	equal(t, fmt.Sprintf("%c", heard), "[q a e]")

	must(t, save.Read(w, bytes.NewReader(written(t, ecs.NewWorld()))))
	equal(t, hash(t, w), hash(t, ecs.NewWorld()))
}

func TestATimerThatOnlyLoadListensToKeepsItsEventAndAllocatesNothing(t *testing.T) {
	setup := func(m *systems.Module) {
		systems.Load(m, func(w *ecs.World, e ecs.Entity, c *tally) {
			events.Subscribe(w.Owner(e), func(_ *ecs.World, p *pulse) { p.N++; c.N = p.N })
		})
	}
	w := newGame(setup)
	w.Spawn(tally{})
	events.Every(w, time.Second, &pulse{})
	again := restored(t, w, setup)
	for range 3 {
		tick(t, w, time.Second)
		tick(t, again, time.Second)
	}
	equal(t, dumped(t, again), dumped(t, w))
	if !race.Enabled {
		equal(t, testing.AllocsPerRun(20, func() { _ = systems.Tick(again, time.Second) }), 0)
	}
}

func TestASetupsTimerHandlesNameTheSameTimersInEveryRelease(t *testing.T) {
	var first, second events.Timer
	before := func(m *systems.Module) {
		events.After(m, 10*time.Second, pulse{})
		ecs.Resource[fuse](m.World()).timer = events.After(m, 20*time.Second, pulse{})
		events.After(m, 30*time.Second, rumour{})
	}
	after := func(m *systems.Module) {
		events.After(m, time.Hour, tally{})
		events.After(m, 30*time.Second, rumour{})
		first, second = events.After(m, 10*time.Second, pulse{}), events.After(m, 20*time.Second, pulse{})
	}
	old := newGame(before)
	tick(t, old, time.Second)
	w := restored(t, old, after)
	equal(t, ecs.Resource[fuse](w).timer, second)
	equal(t, [2]time.Duration{first.Left(w), second.Left(w)}, [2]time.Duration{9 * time.Second, 19 * time.Second})
	first.Cancel(w)
	must(t, systems.Reload(w))
	equal(t, [2]bool{first.Running(w), second.Running(w)}, [2]bool{false, true})
}

func TestATypeThatHasGrownCannotMakeASmallFileLarge(t *testing.T) {
	type chunk struct{ Tiles [1 << 16]byte }
	readsAs[[]chunk](t, make([]tag, 2), "")
	readsAs[[]chunk](t, make([]tag, 10_000), "grown")
	pointers, byKey := make([]*tag, 10_000), map[int]tag{}
	for i := range pointers {
		pointers[i], byKey[i] = &tag{}, tag{}
	}
	readsAs[[]*chunk](t, pointers, "grown")
	readsAs[map[int]chunk](t, byKey, "grown")
}

// readsAs saves v and reads it as a Now, within bounded memory. It expects an
// error with the given word, if there is one.
func readsAs[Now, Old any](t *testing.T, v Old, word string) {
	t.Helper()
	old, w := ecs.NewWorld(), ecs.NewWorld()
	*ecs.Resource[level[Old]](old) = level[Old]{v}
	data := written(t, old)
	ecs.Resource[level[Now]](w)
	save.RenameType[level[Now]](w, nameIn(t, data))
	var err error
	if n := allocated(func() { err = save.Read(w, bytes.NewReader(data)) }); n > 32<<20 {
		t.Errorf("%d bytes for a file of %d", n, len(data))
	}
	if word == "" {
		must(t, err)
	} else {
		mentions(t, err, word, ".Cells")
	}
}

type level[T any] struct{ Cells T }

// nameIn returns the name of a save's one resource.
func nameIn(t tester, data []byte) string {
	f, err := snapshot.Read(bytes.NewReader(data))
	must(t, err)
	return f.Sections[snapshot.Resources][0].Name
}

func TestLongColumnsComeBackAndAreGuardedAgainstPointers(t *testing.T) {
	type follow struct{ Target *float64 }
	w, table := populate(t, kittest.Population{N: 20_000, Kinds: 1}, stringsAndSlices)
	all := slices.Collect(w.Entities())
	for i, e := range all {
		ecs.Add(w, e, tally{i})
	}
	w.Destroy(all[9000])
	ecs.Remove[pos](w, all[15_000])
	again := restored(t, w)
	for i, e := range all {
		if i != 9000 && i != 15_000 {
			equal(t, *ecs.Get[pos](again, e), table.Pos[i])
			equal(t, *ecs.Get[nameplate](again, e), table.A[i])
			equal(t, slices.Equal(ecs.Get[waypoints](again, e).Stops, table.B[i].Stops), true)
			equal(t, ecs.Get[tally](again, e).N, i)
		}
	}

	e := w.Spawn(follow{&ecs.Get[pos](w, all[6000]).Y})
	mentions(t, save.Write(w, io.Discard), "follow.Target", "the component save_test.pos")
	w.Destroy(e)
	stops := []int32{1}
	ecs.Get[waypoints](w, all[5000]).Stops, ecs.Get[waypoints](w, all[7000]).Stops = stops, stops
	mentions(t, save.Write(w, io.Discard), all[5000].String(), all[7000].String(), "shares memory")
}

func TestALoopThatWaitsInATaskOutlastsReadingASmallerWorld(t *testing.T) {
	small := ecs.NewWorld()
	small.Prefab(tally{}).SpawnMany(3, nil)
	for _, loop := range []func(w *ecs.World, parent ecs.Entity) iter.Seq[ecs.Entity]{
		(*ecs.World).Children,
		func(w *ecs.World, _ ecs.Entity) iter.Seq[ecs.Entity] { return w.Entities(ecs.With[rumour]()) },
	} {
		w, visits := ecs.NewWorld(), 0
		parent := w.Spawn(rumour{})
		w.Prefab(rumour{}, ecs.ChildOf(parent)).SpawnMany(500, nil)
		task := events.Go(w, func(task *events.Task) error {
			for range loop(w, parent) {
				visits++
				task.Sleep(time.Second)
			}
			return nil
		})
		tick(t, w, 0)
		w.Clear()
		must(t, save.Read(w, bytes.NewReader(written(t, small))))
		tick(t, w, time.Second)
		equal(t, task.Done(), true)
		equal(t, visits, 1)
	}
}
