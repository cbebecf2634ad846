package ecs_test

import (
	"runtime"
	"testing"
	"time"
	"weak"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/internal/race"
	wt "github.com/tendon/tendon/internal/worldtest"
	"github.com/tendon/tendon/systems"
)

func TestAMillionEntitiesWith32BytesTakeAtMost44Each(t *testing.T) {
	const n = 1_000_000
	before, w := wt.Heap(), wt.New(t)
	systems.Update2(w, func(*ecs.World, ecs.Entity, *pos, *vel) {})
	w.Prefab(pos{}, vel{}).SpawnMany(n, nil)
	wt.Tick(t, w, 2)
	each := float64(wt.Heap()-before) / n
	if t.Logf("%.2f bytes each", each); each > 44 {
		t.Fail()
	}
}

func TestMemoryDoesNotGrowWithHowManyEverLived(t *testing.T) {
	for _, ticking := range []bool{true, false} {
		w, before := wt.New(t), 0
		// Each wave is of another kind than the last, and one entity stays of some.
		kinds := [][]any{{pos{}}, {vel{}}, {pos{}, vel{}}, {large{}}}
		for wave := range wt.Many(2000) {
			if wave == 50 {
				before = wt.Heap()
			}
			for _, e := range spawnNumbers(w, 500, kinds[wave%4]...)[max(0, 1-wave%50):] {
				ecs.Add(w, e, red{})
				w.Destroy(e)
			}
			if ticking {
				wt.Tick(t, w, 1)
			}
		}
		if grown := wt.Heap() - before; grown > 256<<10 {
			t.Errorf("ticking %v: grew by %d bytes", ticking, grown)
		}
	}
}

func TestARareLargeComponentCostsLittleMoreThanItsValues(t *testing.T) {
	type huge [4096]byte
	w := wt.New(t)
	all := spawnNumbers(w, 64_000)
	before := wt.Heap()
	for i := 0; i < len(all); i += 64 {
		ecs.Add(w, all[i], huge{})
	}
	if used := wt.Heap() - before; used > 1000*4096*3/2 {
		t.Errorf("1,000 values of 4 KiB take %d bytes", used)
	}
	runtime.KeepAlive(all)
}

func TestRemovedValuesAreReleased(t *testing.T) {
	type small struct{ held *[64]int }
	type big struct {
		small
		_ [200]byte
	}
	paths := map[string]func(w *ecs.World, e ecs.Entity){
		"Remove":  func(w *ecs.World, e ecs.Entity) { ecs.Remove[small](w, e); ecs.Remove[big](w, e) },
		"Add":     func(w *ecs.World, e ecs.Entity) { ecs.Add(w, e, small{}); ecs.Add(w, e, big{}) },
		"Destroy": (*ecs.World).Destroy,
		"Clear":   func(w *ecs.World, _ ecs.Entity) { w.Clear() },
	}
	for name, remove := range paths {
		for _, watched := range []bool{false, true} {
			w := wt.New(t)
			if watched {
				systems.Change(w, func(*ecs.World, ecs.Entity, *small, small) {})
				systems.Change(w, func(*ecs.World, ecs.Entity, *big, big) {})
			}
			w.Spawn(small{}, big{})
			held := new([64]int)
			value, e := weak.Make(held), w.Spawn(small{held}, big{small: small{held}})
			for range ecs.NewQuery2[small, big](w).All() {
				remove(w, e)
			}
			if runtime.GC(); value.Value() != nil {
				t.Errorf("%s, watched %v: the value is still held", name, watched)
			}
		}
	}
}

func TestSteadyUseAllocatesNothing(t *testing.T) {
	w := wt.New(t)
	all, parent := spawnNumbers(w, 1000, pos{}), w.Spawn()
	q, prefab, sum := ecs.NewQuery2[number, pos](w, ecs.Without[blue]()), w.Prefab(pos{}, vel{}, large{}), 0
	for _, e := range all[:10] {
		wt.OK(t, w.SetParent(e, parent))
	}
	for name, use := range map[string]func(){
		"Each": func() { q.Each(func(_ ecs.Entity, n *number, _ *pos) { sum += n.N }) },
		"Runs": func() { q.Runs(func(es []ecs.Entity, _ []number, _ []pos) { sum += len(es) }) },
		"All": func() {
			for _, row := range q.All() {
				sum += row.A.N
			}
		},
		"Sorted": func() {
			for _, row := range q.Sorted(func(a, b ecs.Row2[number, pos]) int { return b.A.N - a.A.N }) {
				sum += row.A.N
			}
		},
		"Children": func() {
			for range w.Children(parent) {
				sum++
			}
		},
		"Count, First":   func() { _, row := q.First(); sum += q.Count() + row.A.N },
		"Get, Resource":  func() { ecs.Resource[number](w).N += ecs.Get[number](w, all[5]).N },
		"Add, Remove":    func() { ecs.Add(w, all[5], vel{X: float64(sum)}); ecs.Remove[vel](w, all[5]) },
		"Disable":        func() { w.Disable(parent); w.Enable(parent) },
		"Spawn, Destroy": func() { w.Destroy(prefab.Spawn()); w.Destroy(w.Spawn(pos{1, 2}, red{})) },
		"a child":        func() { e := prefab.Spawn(); _ = w.SetParent(e, parent); w.Destroy(e) },
	} {
		wt.AllocatesNothing(t, name, use)
	}
}

func TestMemoryFollowsTheLiveEntities(t *testing.T) {
	n := wt.Many(400_000)
	uses := map[string]func(w *ecs.World, e ecs.Entity){
		"plain":   func(*ecs.World, ecs.Entity) {},
		"late":    func(w *ecs.World, e ecs.Entity) { ecs.Add(w, e, vel{}); ecs.Add(w, e, large{}) },
		"parents": func(w *ecs.World, e ecs.Entity) { w.Spawn(ecs.ChildOf(e)) },
		"doomed":  (*ecs.World).DestroyLater,
		"owners": func(w *ecs.World, e ecs.Entity) {
			events.Subscribe(w.Owner(e), func(*ecs.World, red) {})
			events.Every(w.Owner(e), time.Hour, blue{})
		},
	}
	for name, use := range uses {
		before, w := wt.Heap(), wt.New(t)
		systems.Change(w, func(*ecs.World, ecs.Entity, *pos, pos) {})
		w.Prefab(pos{}).SpawnMany(n, func(_ int, e ecs.Entity) { use(w, e) })
		peak := wt.Heap() - before
		wt.Tick(t, w, 1)
		w.Clear()
		wt.Tick(t, w, 130)
		if left := wt.Heap() - before; left > peak/20+1<<20 && !race.Enabled {
			t.Errorf("%s: %d bytes are left of %d", name, left, peak)
		}
	}
}

func TestAQueryThatIsKeptDoesNotKeepWhatItVisited(t *testing.T) {
	w := wt.New(t)
	q, before, visited := ecs.NewQuery2[pos, vel](w), wt.Heap(), 0
	w.Prefab(pos{}, vel{}).SpawnMany(200_000, nil)
	q.Each(func(ecs.Entity, *pos, *vel) { visited++ })
	w.Clear()
	if kept := wt.Heap() - before; visited != 200_000 || kept > 256<<10 {
		t.Errorf("after %d visits, %d bytes are kept", visited, kept)
	}
	runtime.KeepAlive(q)
}

func TestARareSmallComponentCostsAPageAtMostForEachValue(t *testing.T) {
	const pageOfValues = 64 * 16
	w := wt.New(t)
	all := spawnNumbers(w, 64_000)
	before := wt.Heap()
	for i := 0; i < len(all); i += 640 {
		ecs.Add(w, all[i], vel{})
	}
	// Beside the values, the type has 32 bytes for each page that it spans.
	if used := wt.Heap() - before; used > 100*pageOfValues+len(all)/64*32*3/2 {
		t.Errorf("100 scattered components take %d bytes", used)
	}
	runtime.KeepAlive(all)
}

func TestAQueryThatMatchesNothingAnyMoreDropsItsList(t *testing.T) {
	w := wt.New(t)
	all, q := spawnNumbers(w, 200_000), ecs.NewQuery[red](w)
	for i := 0; i < len(all); i += 64 {
		ecs.Add(w, all[i], red{})
	}
	q.Each(func(e ecs.Entity, _ *red) { ecs.Remove[red](w, e) })
	before := wt.Heap()
	q.Each(func(ecs.Entity, *red) {})
	if freed := before - wt.Heap(); freed < 100<<10 {
		t.Errorf("only %d bytes were freed", freed)
	}
	runtime.KeepAlive(q)
	runtime.KeepAlive(all)
}
