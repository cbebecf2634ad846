// Package core is the machinery under ecs, events and systems: storage, loops,
// lifecycle calls, scopes and faults. It is untyped; the public packages put
// thin generic wrappers on it.
package core

import (
	"reflect"
	"sync/atomic"
)

// World is the state of one world. No field is exported, because ecs.World is
// defined from this type and would show them.
type World struct {
	anchor

	// depth counts the nested calls of user code. An operation takes its slow
	// path when depth reaches limit, which is zero in every unusual state.
	depth, limit int32
	// chores is set when settle has work to do.
	chores  bool
	ticking bool
	dying   int
	live    int
	// disabled counts the entities that were themselves disabled.
	disabled int

	channels  TypeMap
	stores    TypeMap
	resources TypeMap

	slots
	loops
	lifecycle
	faults
	restrictions
	saving
	clock Clock
	trace *Trace
	// lastSpan keeps span IDs unique from one trace to the next.
	lastSpan uint64

	allStores    []*Store
	allResources []reflect.Value
	// plain is the empty prefab that World.Spawn goes through.
	plain Prefab
	// planEpoch dates the spawn plans, which a requirement or a type's first system outdates.
	planEpoch     int
	requiredOfAll []*requirement

	root, nowhere Group
	modules       []*Module
	context       Context
	windingDown   int
	lastPlace     uint64
	// staged and ordinals belong to the setups that are running.
	staged   []*Reg
	ordinals map[ordinalKey]int

	doomed       []Entity
	spareDoomed  Spares[[]Entity]
	freshStores  []*Store
	starting     []*Store
	startSystems int
	noNode       node
	childLists   [][]Entity

	bus      Bus
	schedule any
	inbox    atomic.Value
	closeDue bool
	closed   atomic.Bool
}

// Bus is what the core needs from the event machinery above it.
type Bus interface {
	CancelTimer(id uint64)
	// Close releases what is queued and reports what nobody waited for.
	Close()
}

// NewWorld returns an empty world.
func NewWorld() *World {
	w := &World{limit: MaxDepth}
	w.stores.Init()
	w.channels.Init()
	w.resources.Init()
	w.pages = []*page{&w.void}
	w.void.entities = new(handles)
	w.transit = []*transit{&w.bottom}[:0]
	w.clock.Scale = 1
	w.plain.w = w
	w.nothing = Query{w: w, all: []*Store{{}}}
	w.root.init(w, ScopeID{})
	w.nowhere.init(w, ScopeID{})
	w.nowhere.ended = true
	w.current = &w.root
	return w
}

// Len returns the number of live entities.
func (w *World) Len() int { return w.live }

// Channels is the table of event channels, which the bus fills.
func (w *World) Channels() *TypeMap { return &w.channels }

// Bus returns the event machinery, or nil before its first use.
func (w *World) Bus() Bus { return w.bus }

// SetBus attaches the event machinery.
func (w *World) SetBus(b Bus) { w.bus = b }

// Schedule is where package systems keeps its state.
func (w *World) Schedule() *any { return &w.schedule }

// Inbox is where the bus keeps what other goroutines post.
func (w *World) Inbox() *atomic.Value { return &w.inbox }

// Closed reports whether Close was called. Any goroutine may ask.
func (w *World) Closed() bool { return w.closed.Load() }

// Close destroys every entity, ends every scope and returns unreported faults.
func (w *World) Close() error {
	w.mustOnlyRegister("Close")
	if !w.closed.Swap(true) {
		w.restrict(&w.clearing, +1)
		w.Clear()
		if w.dying > 0 || len(w.transit) > 0 {
			// Destroy systems are still owed further up the stack.
			w.closeDue, w.chores = true, true
		} else {
			w.endScopes()
		}
	}
	return w.TakeFaults()
}

func (w *World) endScopes() {
	w.closeDue = false
	w.Enter()
	w.root.windDown(nil)
	w.root.end()
	if w.bus != nil {
		w.bus.Close()
	}
	w.Leave()
}
