package kittest

import (
	"bytes"
	"testing"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/ecs/save"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
)

// GoesOnAlike checks that a save or a Reload at any of the first ticks changes
// nothing that follows. play makes the game's calls before each tick.
func GoesOnAlike(t *testing.T, ticks int, play func(w *ecs.World, tick int), modules ...func(*systems.Module)) {
	t.Helper()
	run := func(w *ecs.World, from, to int) {
		for tick := from; tick < to; tick++ {
			play(w, tick)
			Run(t, w, 1)
		}
	}
	for cut := range ticks {
		original, reloaded := World(t, modules...), World(t, modules...)
		run(original, 0, cut)
		run(reloaded, 0, cut)
		Must(t, systems.Reload(reloaded))

		// A world that has played on holds caches that the save must not trust.
		fresh, used := World(t, modules...), World(t, modules...)
		Run(t, used, 1)
		run(used, 0, ticks-cut)
		used.Clear()
		var file bytes.Buffer
		Must(t, save.Write(original, &file))
		Must(t, save.Read(fresh, bytes.NewReader(file.Bytes())))
		Must(t, save.Read(used, &file))

		for tick := cut; tick < ticks; tick++ {
			run(original, tick, tick+1)
			want := dump(t, original)
			for i, w := range []*ecs.World{reloaded, fresh, used} {
				run(w, tick, tick+1)
				if got := dump(t, w); got != want {
					how := []string{"a Reload", "reading into a fresh world", "reading into a used world"}[i]
					t.Fatalf("after %s before tick %d, tick %d gives\n%s\nwant\n%s", how, cut, tick, got, want)
				}
			}
		}
	}
}

func dump(t *testing.T, w *ecs.World) string {
	var out bytes.Buffer
	Must(t, save.Dump(w, &out))
	return out.String()
}

// Log is a resource of what a game has seen, so that it counts as state.
type Log[E any] struct{ Events []E }

// Logging is a module that appends every E to the world's Log.
func Logging[E any](m *systems.Module) {
	log := ecs.Resource[Log[E]](m.World())
	events.Subscribe(m, func(_ *ecs.World, ev E) { log.Events = append(log.Events, ev) })
}
