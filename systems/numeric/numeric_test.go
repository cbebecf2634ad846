package numeric_test

import (
	"maps"
	"math"
	"testing"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/internal/kittest"
	"github.com/tendon/tendon/internal/property"
	"github.com/tendon/tendon/systems/numeric"
	"pgregory.net/rapid"
)

type (
	modifier = numeric.Modifier
	changed  = numeric.Changed[Stat]
)

func TestFlatComesBeforePercentAndFinalComesLast(t *testing.T) {
	w := kittest.World(t)
	e := w.Spawn()
	numeric.SetBase(w, e, Speed, 80)
	for _, m := range []modifier{{Percent: -50, Final: true}, {Percent: 7}, {Flat: 10, Final: true}, {Flat: 20, Percent: 3}} {
		numeric.Add(w, e, Speed, m)
	}
	stats := ecs.Get[numeric.Stats[Stat]](w, e)
	kittest.Equal(t, [3]float64{stats.Get(Speed), stats.Base(Speed), stats.Get(Damage)}, [3]float64{60, 80, 0})
}

func TestModifiersComeOffExactly(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		w := ecs.NewWorld()
		defer w.Close()
		stats := numeric.NewStats(map[Stat]float64{Speed: 0.1})
		busy, calm := w.Spawn(stats), w.Spawn(stats)
		var passing []numeric.Handle[Stat]
		amount := rapid.Float64Range(-1e18, 1e18)
		for range rapid.IntRange(1, 12).Draw(t, "modifiers") {
			m := modifier{Flat: amount.Draw(t, "flat"), Percent: amount.Draw(t, "percent"), Final: rapid.Bool().Draw(t, "final")}
			if h := numeric.Add(w, busy, Speed, m); rapid.Bool().Draw(t, "passing") {
				passing = append(passing, h)
			} else {
				numeric.Add(w, calm, Speed, m)
			}
		}
		for _, h := range rapid.Permutation(passing).Draw(t, "order") {
			numeric.Remove(w, h)
		}
		if got, want := numeric.Get(w, busy, Speed), numeric.Get(w, calm, Speed); got != want {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestChangedIsPublishedOnlyWhenTheResultChanges(t *testing.T) {
	w := kittest.World(t)
	e, got := w.Spawn(), kittest.Record[changed](w)
	double := numeric.Add(w, e, Damage, modifier{Percent: 100})
	numeric.SetBase(w, e, Damage, 0)
	kittest.Were(t, got)
	numeric.SetBase(w, e, Damage, 3)
	numeric.Remove(w, double)
	numeric.Remove(w, double)
	kittest.Were(t, got, changed{Entity: e, Stat: Damage, New: 6}, changed{Entity: e, Stat: Damage, Old: 6, New: 3})
}

func TestRemoveSourceTakesOffOnlyItsOwn(t *testing.T) {
	w := kittest.World(t)
	e := w.Spawn()
	numeric.Add(w, e, Damage, modifier{Flat: 1, Source: "ring"})
	numeric.Add(w, e, Speed, modifier{Flat: 2, Source: "ring"})
	numeric.Add(w, e, Speed, modifier{Flat: 4, Source: "boots"})
	numeric.Add(w, e, Speed, modifier{Flat: 8, Source: "ring"})
	got := kittest.Record[changed](w)
	numeric.RemoveSource[Stat](w, e, "ring")
	kittest.Were(t, got, changed{Entity: e, Stat: Speed, Old: 14, New: 4}, changed{Entity: e, Stat: Damage, Old: 1})
	left := ecs.Get[numeric.Stats[Stat]](w, e).Modifiers(Speed)
	kittest.Were(t, &left, modifier{Flat: 4, Source: "boots"})
}

func TestHandlersMayChangeStatsAndDestroyTheEntity(t *testing.T) {
	w := kittest.World(t)
	e := w.Spawn()
	events.SubscribeKey(w, Damage, func(w *ecs.World, c changed) { numeric.SetBase(w, e, Speed, 2*c.New) })
	numeric.Add(w, e, Damage, modifier{Flat: 3})
	kittest.Equal(t, numeric.Get(w, e, Speed), 6)

	numeric.Add(w, e, Speed, modifier{Flat: 1})
	events.Subscribe(w, func(w *ecs.World, _ changed) { w.Destroy(e) })
	numeric.RemoveSource[Stat](w, e, "")
	kittest.Equal(t, numeric.Add(w, e, Speed, modifier{Flat: 1}), numeric.Handle[Stat]{})
	kittest.Equal(t, numeric.Get(w, e, Speed), 0)
}

func TestEntitiesMadeFromOneValueHaveTheirOwnStats(t *testing.T) {
	w := kittest.World(t)
	stats := numeric.NewStats(map[Stat]float64{Speed: 1})
	prefab := w.Prefab(stats)
	for i, e := range []ecs.Entity{w.Spawn(stats), w.Spawn(stats), prefab.Spawn(), prefab.Spawn()} {
		numeric.Add(w, e, Speed, modifier{Flat: float64(i + 1)})
		kittest.Equal(t, numeric.Get(w, e, Speed), float64(i+2))
	}
	kittest.Equal(t, stats.Get(Speed), 1)
}

func TestOldHandleNeverRemovesAnotherModifier(t *testing.T) {
	w := kittest.World(t)
	e := w.Spawn()
	old := numeric.Add(w, e, Speed, modifier{Flat: 1})
	ecs.Remove[numeric.Stats[Stat]](w, e)
	numeric.Add(w, e, Speed, modifier{Flat: 2})
	numeric.Remove(w, old)
	numeric.Remove(w, numeric.Handle[Stat]{})
	kittest.Equal(t, numeric.Get(w, e, Speed), 2)
}

func TestNonFiniteNumbersAreRefused(t *testing.T) {
	w := kittest.World(t)
	e := w.Spawn(numeric.NewStats(map[Stat]float64{Speed: 1}))
	kittest.Panics(t, "base for stat 0 is NaN", func() { numeric.SetBase(w, e, Speed, math.NaN()) })
	kittest.Panics(t, "Percent", func() { numeric.Add(w, e, Speed, modifier{Percent: math.Inf(1)}) })
	kittest.Panics(t, "finite", func() { numeric.NewStats(map[Stat]float64{Speed: math.Inf(-1)}) })
	kittest.Equal(t, numeric.Get(w, e, Speed), 1)
}

func TestSteadyUseAllocatesNothing(t *testing.T) {
	w := kittest.World(t)
	e := w.Spawn()
	kittest.AllocatesNothing(t, func() {
		numeric.Remove(w, numeric.Add(w, e, Speed, modifier{Flat: 1}))
		numeric.RemoveSource[Stat](w, e, "ring")
	})
}

// The bare side is a map of results per entity.
func BenchmarkStatGet(b *testing.B) {
	bases := map[Stat]float64{0: 1, 1: 2, 2: 3, 3: 4, 4: 5, 5: 6}
	var sum float64
	kittest.Sizes(b, func(b *testing.B, n int) {
		all := make([]map[Stat]float64, n)
		for i := range all {
			all[i] = maps.Clone(bases)
		}
		for b.Loop() {
			for _, stats := range all {
				sum += stats[3]
			}
		}
	}, func(b *testing.B, n int) {
		w, all := kittest.World(b), make([]ecs.Entity, n)
		w.Prefab(numeric.NewStats(bases)).SpawnMany(n, func(i int, e ecs.Entity) { all[i] = e })
		for b.Loop() {
			for _, e := range all {
				sum += numeric.Get(w, e, Stat(3))
			}
		}
	})
}
