package save

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"slices"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/internal/codec"
	"github.com/tendon/tendon/internal/core"
	"github.com/tendon/tendon/internal/snapshot"
)

// Hash returns a digest of the state of w, which is the same in every process
// and on every platform. It covers the clock, the entities with their handles,
// components and tree, the resources that are not zero, timers and queued events.
//
// It leaves out what a save does, and which systems are installed. Between ticks
// only: from a system, call it inside [WhenIdle].
func Hash(w *ecs.World) (uint64, error) {
	pieces, err := encode((*core.World)(w), forHash)
	if err != nil {
		return 0, failure("hash", "the world", err)
	}
	h := sha256.New()
	for _, piece := range pieces {
		h.Write(piece)
	}
	return binary.BigEndian.Uint64(h.Sum(nil)), nil
}

// sortTimers puts timers and their events in the order of firing.
func sortTimers(timers []snapshot.Timer, events []any) {
	for i := range timers {
		timers[i].Event = uint32(i)
	}
	slices.SortFunc(timers, func(a, b snapshot.Timer) int { return cmp.Or(cmp.Compare(a.Due, b.Due), cmp.Compare(a.ID, b.ID)) })
	unsorted := slices.Clone(events)
	for i, t := range timers {
		events[i] = unsorted[t.Event]
	}
}

// keepEssence strips a file of the bookkeeping that depends on which systems
// watch the world, and on what they have looked at. It can no longer be read.
func keepEssence(f *snapshot.File) {
	full := f.World
	pages := full.Pages()
	f.World = snapshot.World{
		Clock: full.Clock, Doomed: full.Doomed, Components: full.Components,
		Timers: full.Timers, Posted: full.Posted, Queued: full.Queued,
	}
	for _, l := range full.Tree {
		if pages.Alive(l.Child) {
			f.World.Tree = append(f.World.Tree, l)
		}
	}
	for i, p := range pages {
		if p != nil && p.Alive != 0 {
			live := snapshot.Page{Alive: p.Alive, Disabled: p.Disabled}
			for slot := range snapshot.Slots(0, p.Alive) {
				live.Generations[slot] = p.Generations[slot]
			}
			f.World.Extents = append(f.World.Extents, snapshot.Extent{Kind: uint32(i), Pages: []snapshot.Page{live}})
		}
	}
	for i := range full.Timers {
		full.Timers[i].ID = 0
	}
	f.Sections[snapshot.SeenValues] = nil
	f.Sections[snapshot.Resources] = slices.DeleteFunc(f.Sections[snapshot.Resources], func(s snapshot.Section) bool {
		return !slices.ContainsFunc(s.Data, func(piece []byte) bool { return !codec.AllZero(piece) })
	})
}
