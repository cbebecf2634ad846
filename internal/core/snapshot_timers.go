package core

import (
	"hash/fnv"
	"slices"
)

// A timer's handle is its id, unless a setup made it. Reading a save gives such a
// timer the saved id, while the setup's closures hold the handle that they got. So
// that handle is a digest of what identifies the timer in every process: its
// module, scope, event type and ordinal. No id has the top bit set.
const setupTimerBit = 1 << 63

// handleFor returns the handle for the timer that b is about to keep.
func (b *Build) handleFor(t KeptTimer) uint64 {
	if b.module == nil || !t.Scope.Entity.IsZero() {
		return t.ID
	}
	for _, earlier := range slices.Backward(b.timers) {
		if earlier.Scope == t.Scope && earlier.Event == t.Event {
			return earlier.handle + 1
		}
	}
	digest := fnv.New64a()
	digest.Write([]byte(b.module.name + "\x00" + t.Scope.Module + "\x00" + t.Event))
	return setupTimerBit | digest.Sum64()>>2
}

// TimerID returns the id of the timer that a handle names, or zero.
func (w *World) TimerID(handle uint64) uint64 {
	if handle < setupTimerBit {
		return handle
	}
	return w.setupTimerID(handle)
}

func (w *World) setupTimerID(handle uint64) uint64 {
	id := w.context.build.timerID(handle)
	for i := 0; id == 0 && i < len(w.modules); i++ {
		id = w.modules[i].build.timerID(handle)
	}
	return id
}

func (b *Build) timerID(handle uint64) uint64 {
	for i := 0; b != nil && i < len(b.timers); i++ {
		if b.timers[i].handle == handle {
			return b.timers[i].ID
		}
	}
	return 0
}
