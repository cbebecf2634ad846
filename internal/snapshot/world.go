// Package snapshot defines the save file: its container, and the record of all
// that a world holds besides the values of a game's own types.
//
// The names and types of the fields in this file are the format. A live entity
// is named by its slot, and slot zero stands for none.
package snapshot

import "time"

// World is the first section of a save.
type World struct {
	Clock Clock
	// Kinds lists the sets of type names that entities were spawned with.
	Kinds [][]string
	// Extents covers the pages from page one on, without gaps.
	Extents []Extent
	// Tree has a link for each child. Siblings are in the order attached.
	Tree []Link
	// Doomed lists the entities given to DestroyLater.
	Doomed []uint32
	// Components and Seen have an entry for each section of their role, in order.
	Components [][]Presence
	Seen       []Seen
	Loads      []Load
	Setups     []Setup

	// Timers, Posted and Queued each take the next value of an event section,
	// in that order.
	Timers         []Timer
	Posted, Queued []uint32
	// TimerSerial counts the timers ever made, and VacantTimers lists the unused
	// positions of their table, the next to be used last.
	TimerSerial  uint64
	VacantTimers []uint32
}

// Clock is the game time.
type Clock struct {
	Now              time.Duration
	Ticks            uint64
	Scale            float64
	Pause, Paused    bool
	Fraction         float64
	Delta, RealDelta float64
	Step             time.Duration
}

// PageSize is the number of slots in a page.
const PageSize = 64

// Extent is 1<<Class pages of slots.
type Extent struct {
	Class uint8
	// Kind is a position in Kinds. An extent with no Pages has no kind, and Floor
	// is the last generation of all its slots.
	Kind, Floor uint32
	Pages       []Page
}

// Page is the state of 64 slots, with a bit for each in every mask.
type Page struct {
	Alive, Disabled uint64
	// Derived marks the slots of entities that are not saved, since Load made them.
	Derived     uint64
	Generations [PageSize]uint32
}

// Link puts one entity under another.
type Link struct{ Child, Parent uint32 }

// Presence says which slots of a page have a value in a section, and which of
// those components have yet to start.
type Presence struct {
	Page           uint32
	Slots, Waiting uint64
}

// Seen belongs to a section of the values that a Change system last saw. It has
// only those that differ from the component.
type Seen struct {
	Module, System string
	Pages          []Presence
}

// Load is what a Load system last made for one component.
type Load struct {
	Entity                    uint32
	Component, Module, System string
	// Spawned lists the slots of its entities, and of theirs.
	Spawned []uint32
	Places  []Place
	Timers  []MadeTimer
}

// Place orders a handler or system that a Load registered.
type Place struct {
	// Rank orders it among those of all Loads.
	Rank uint32
	// Before is the first module that was installed after it, if any.
	Before string
}

// Setup lists the timers that a module's setup made.
type Setup struct {
	Module string
	Timers []MadeTimer
}

// MadeTimer is a timer that a setup or Load made, which may have ended since.
type MadeTimer struct {
	ID    uint64
	Scope Scope
	Event string
}

// Scope is an entity, a module or, with neither, the world.
type Scope struct {
	Entity uint32
	Module string
}

// TimerPositions is the size of the largest table of timers. A timer's ID is
// its serial number times this, plus its position.
const TimerPositions = 1 << 24

// Timer is a running timer.
type Timer struct {
	ID          uint64
	Due, Period time.Duration
	Scope       Scope
	// Component names the type that the timer ends with, if any.
	Component string
	// Event is a position among the event sections.
	Event uint32
}

// EachTypeName calls fn for every name of a game's type in the record.
func (w *World) EachTypeName(fn func(name *string)) {
	timers := func(list []MadeTimer) {
		for i := range list {
			fn(&list[i].Event)
		}
	}
	for _, names := range w.Kinds {
		for i := range names {
			fn(&names[i])
		}
	}
	for i := range w.Loads {
		fn(&w.Loads[i].Component)
		timers(w.Loads[i].Timers)
	}
	for _, s := range w.Setups {
		timers(s.Timers)
	}
	for i := range w.Timers {
		fn(&w.Timers[i].Component)
	}
}
