// Package kittest holds what the tests of the ready-made modules share.
package kittest

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/internal/race"
	"github.com/tendon/tendon/systems"
)

// Step is the length of a test's tick. As seconds it is exact in binary.
const Step = time.Second / 8

// World returns a world with the modules installed. The test fails if the
// world still has a fault to report at its end.
func World(t testing.TB, modules ...func(*systems.Module)) *ecs.World {
	t.Helper()
	w := ecs.NewWorld()
	t.Cleanup(func() { Must(t, w.Close()) })
	for i, module := range modules {
		Must(t, systems.Install(w, fmt.Sprint("module", i), module))
	}
	return w
}

// Run runs n ticks, and stops the test at a fault.
func Run(t testing.TB, w *ecs.World, n int) {
	for range n {
		if err := systems.Tick(w, Step); err != nil {
			t.Helper()
			t.Fatal(err)
		}
	}
}

// Record collects every E that is published from now on.
func Record[E any](w *ecs.World) *[]E {
	var all []E
	events.Subscribe(w, func(_ *ecs.World, ev E) { all = append(all, ev) }, events.Transient())
	return &all
}

// Must stops the test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Equal fails the test unless got is want.
func Equal[T comparable](t testing.TB, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

// Were fails the test unless got holds exactly want, and then empties it.
func Were[T comparable](t testing.TB, got *[]T, want ...T) {
	t.Helper()
	if !slices.Equal(*got, want) {
		t.Errorf("got %+v, want %+v", *got, want)
	}
	*got = nil
}

// Says fails the test unless problem, an error or a panic's value, holds want.
func Says(t testing.TB, problem any, want string) {
	t.Helper()
	if problem == nil || !strings.Contains(fmt.Sprint(problem), want) {
		t.Errorf("got the problem %v, want one that says %q", problem, want)
	}
}

// Panics fails the test unless fn panics with a message that holds want.
func Panics(t testing.TB, want string, fn func()) {
	t.Helper()
	defer func() {
		t.Helper()
		Says(t, recover(), want)
	}()
	fn()
}

// AllocatesNothing fails the test if fn, once warmed up, still allocates.
func AllocatesNothing(t *testing.T, fn func()) {
	t.Helper()
	if race.Enabled {
		t.Skip("the race detector allocates")
	}
	for range 200 {
		fn()
	}
	if n := testing.AllocsPerRun(100, fn); n != 0 {
		t.Errorf("%v allocations per run, want none", n)
	}
}

// Sizes runs a benchmark for few, some and very many entities.
func Sizes(b *testing.B, bare, tendon func(b *testing.B, n int)) {
	for _, n := range []int{16, 1000, 1_000_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			b.Run("bare", func(b *testing.B) { bare(b, n); perItem(b, n) })
			b.Run("tendon", func(b *testing.B) { tendon(b, n); perItem(b, n) })
		})
	}
}

func perItem(b *testing.B, n int) {
	b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(n), "ns/item")
}

// LeavesLittle fails the test if the heap is over 2 MiB larger after peak than
// before, while w is still in use.
func LeavesLittle(t *testing.T, w *ecs.World, peak func()) {
	t.Helper()
	heap := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	before := heap()
	peak()
	if left := heap() - before; left > 2<<20 {
		t.Errorf("%d KiB are still held", left>>10)
	}
	runtime.KeepAlive(w)
}
