// Package worldtest is what the tests of ecs, events and systems share.
package worldtest

import (
	"bytes"
	"fmt"
	"log"
	"log/slog"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/internal/race"
	"github.com/tendon/tendon/systems"
)

// New returns a world that is closed when the test ends. A fault that the test
// has not collected by then fails it.
func New(t testing.TB) *ecs.World {
	w := ecs.NewWorld()
	t.Cleanup(func() { OK(t, w.Close()) })
	return w
}

// OK stops the test on an error.
func OK(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Install installs a module that has no mistake.
func Install(t testing.TB, w *ecs.World, name string, setup func(*systems.Module)) {
	t.Helper()
	OK(t, systems.Install(w, name, setup))
}

// Tick runs n ticks of one second that have no fault.
func Tick(t testing.TB, w *ecs.World, n int) {
	t.Helper()
	for range n {
		OK(t, systems.Tick(w, time.Second))
	}
}

// Equal fails the test unless got is want.
func Equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// Same fails the test unless got holds want, in that order.
func Same[T comparable](t testing.TB, what string, got []T, want ...T) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("%s:\n got %.2000s\nwant %.2000s", what, fmt.Sprint(got), fmt.Sprint(want))
	}
}

// Mentions fails the test unless message, an error or a text, has every fragment.
func Mentions(t testing.TB, message any, fragments ...string) {
	t.Helper()
	for _, fragment := range fragments {
		if message == nil || !strings.Contains(fmt.Sprint(message), fragment) {
			t.Errorf("got %v, want a message with %q", message, fragment)
		}
	}
}

// Panic returns what fn panics with, or nil.
func Panic(fn func()) (value any) {
	defer func() { value = recover() }()
	fn()
	return nil
}

// Calls records what ran, in order.
type Calls []string

// Add records one call, with its words apart.
func (c *Calls) Add(words ...any) { *c = append(*c, strings.TrimSpace(fmt.Sprintln(words...))) }

// Expect checks the calls since the last Expect, given with ", " between them.
func (c *Calls) Expect(t testing.TB, want string) {
	t.Helper()
	if got := strings.Join(*c, ", "); got != want {
		t.Errorf("calls:\n got %s\nwant %s", got, want)
	}
	*c = nil
}

// System returns a system that records its name.
func System[T any](c *Calls, name string) func(*ecs.World, ecs.Entity, *T) {
	return func(*ecs.World, ecs.Entity, *T) { c.Add(name) }
}

// Handler returns a handler that records its name.
func Handler[E any](c *Calls, name string) func(*ecs.World, E) {
	return func(*ecs.World, E) { c.Add(name) }
}

// Log collects what the default logger is given until the test ends.
func Log(t testing.TB) *bytes.Buffer {
	text, logger, out, flags := new(bytes.Buffer), slog.Default(), log.Writer(), log.Flags()
	slog.SetDefault(slog.New(slog.NewTextHandler(text, nil)))
	t.Cleanup(func() {
		slog.SetDefault(logger)
		log.SetOutput(out)
		log.SetFlags(flags)
	})
	return text
}

// Heap returns the bytes in use after a full collection.
func Heap() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

// AllocatesNothing fails the test if fn allocates once it has warmed up.
func AllocatesNothing(t testing.TB, what string, fn func()) {
	t.Helper()
	if race.Enabled {
		t.Skip("the race detector allocates")
	}
	for range 200 {
		fn()
	}
	// One run of many calls, since AllocsPerRun rounds down.
	const calls = 200
	n := testing.AllocsPerRun(1, func() {
		for range calls {
			fn()
		}
	})
	if n > calls/20 {
		t.Errorf("%s: %v allocations in %d calls, want none", what, n, calls)
	}
}

// Many returns n, or a tenth of it under the race detector.
func Many(n int) int {
	if race.Enabled {
		return n / 10
	}
	return n
}
