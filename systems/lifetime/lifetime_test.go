package lifetime_test

import (
	"fmt"
	"log"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/internal/kittest"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/lifetime"
)

func Example() {
	w := ecs.NewWorld()
	defer w.Close()
	if err := systems.Install(w, "lifetime", lifetime.Module); err != nil {
		log.Fatal(err)
	}
	type Bomb struct{}

	systems.On(w, func(w *ecs.World, e ecs.Entity, _ *Bomb, _ components.Expired) {
		fmt.Println("boom")
	})
	bomb := w.Spawn(Bomb{}, components.Lifetime{Left: 2 * time.Second})

	for w.Alive(bomb) {
		if err := systems.Tick(w, time.Second); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(systems.Now(w))
	// Output:
	// boom
	// 2s
}

func TestLifetimeFollowsGameTime(t *testing.T) {
	w := kittest.World(t, lifetime.Module)
	e, expired := w.Spawn(components.Lifetime{Left: time.Second}), kittest.Record[components.Expired](w)
	systems.SetPaused(w, true)
	kittest.Run(t, w, 20)
	systems.SetPaused(w, false)
	systems.SetTimeScale(w, 2)
	kittest.Run(t, w, 3)
	kittest.Equal(t, ecs.Get[components.Lifetime](w, e).Left, time.Second/4)
	kittest.Were(t, expired)
	kittest.Run(t, w, 1)
	kittest.Equal(t, w.Alive(e), false)
	kittest.Were(t, expired, components.Expired{Entity: e})
}

func TestHandlerCanSpareAnExpiredEntity(t *testing.T) {
	w := kittest.World(t, lifetime.Module)
	extended, freed, doomed := w.Spawn(components.Lifetime{}), w.Spawn(components.Lifetime{}), w.Spawn(components.Lifetime{Left: math.MinInt64})
	systems.On(w, func(w *ecs.World, e ecs.Entity, life *components.Lifetime, _ components.Expired) {
		switch e {
		case extended:
			life.Left += time.Second
		case freed:
			ecs.Remove[components.Lifetime](w, e)
		}
	})
	kittest.Run(t, w, 2)
	kittest.Equal(t, [3]bool{w.Alive(extended), w.Alive(freed), w.Alive(doomed)}, [3]bool{true, true, false})
}

func TestSteadyTickAllocatesNothing(t *testing.T) {
	w := kittest.World(t, lifetime.Module)
	spark := w.Prefab(components.Lifetime{Left: time.Second})
	kittest.AllocatesNothing(t, func() {
		spark.Spawn()
		kittest.Run(t, w, 1)
	})
}

func BenchmarkLifetime(b *testing.B) {
	kittest.Sizes(b, func(b *testing.B, n int) {
		left := slices.Repeat([]time.Duration{math.MaxInt64}, n)
		for b.Loop() {
			for i := range left {
				if left[i] -= kittest.Step; left[i] <= 0 {
					b.Fatal("expired")
				}
			}
		}
	}, func(b *testing.B, n int) {
		w := kittest.World(b, lifetime.Module)
		w.Prefab(components.Lifetime{Left: math.MaxInt64}).SpawnMany(n, nil)
		kittest.Run(b, w, 1)
		for b.Loop() {
			kittest.Run(b, w, 1)
		}
	})
}
