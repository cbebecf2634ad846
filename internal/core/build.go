package core

import "slices"

// SystemKey identifies a system across Reloads and processes, among those of
// its kind for one component type.
type SystemKey struct {
	Module string
	// Name is the system's name or, without one, its ordinal.
	Name string
}

// Build is what one run of a setup, or of a Load system on one component, has
// made. The next run ends it, and takes over its places and timers.
type Build struct {
	// Reg ties a Load's build to its component and its system.
	Reg
	key SystemKey
	// module is set for a setup.
	module   *Module
	products Group
	spawned  []Entity
	// spawnedSet indexes spawned on demand, while the build runs.
	spawnedSet map[Entity]bool
	places     []Place
	timers     []KeptTimer
	// claimedBelow is a position in timers below which all are claimed.
	claimedBelow int
	// previous is the build of the run before, while this one runs.
	previous *Build
	running  bool
	// handedOver keeps Stop from cancelling timers that the next run may claim.
	handedOver bool
}

// KeptTimer is a timer that a setup or Load made. It stays listed after it has
// fired or was cancelled, so that making it again does not bring it back.
type KeptTimer struct {
	Scope ScopeID
	Event string
	ID    uint64
	// handle is what the code that made the timer was given.
	handle uint64
	// claimed is set once the next run has made the timer again.
	claimed bool
}

// Context says on whose behalf code runs.
type Context struct {
	// hook and entity are the Load under way, whose build is made on demand.
	hook   *Hook
	entity Entity
	build  *Build
	// taskDepth, unless it is zero, is the only depth at which build answers
	// for the code: that of a task's own function.
	taskDepth int32
}

// TaskContext returns the context for a task that origin started, running at
// the present depth.
func (w *World) TaskContext(origin *Build) Context {
	return Context{build: origin, taskDepth: w.depth}
}

// SwapContext sets the context and returns the old one.
func (w *World) SwapContext(c Context) (old Context) {
	old, w.context = w.context, c
	return old
}

// leaveLoad keeps what follows from counting as the work of the Load under way.
// Reading a save does not repeat a removal, so it would not bring that back.
func (w *World) leaveLoad() (load *Hook) {
	if load = w.context.hook; load != nil {
		w.context.hook, w.context.taskDepth = nil, -1
	}
	return load
}

func (w *World) rejoinLoad(load *Hook) {
	if load != nil {
		w.context.hook, w.context.taskDepth = load, 0
	}
}

// Origin returns the build that a registration made now belongs to, or nil. A
// setup or Load answers for all that it sets off, and its task for its own code.
func (w *World) Origin() *Build {
	c := &w.context
	if c.taskDepth != 0 && c.taskDepth != w.depth {
		return nil
	}
	if c.build == nil && c.hook != nil {
		c.build = w.newLoadBuild(c.hook, c.entity, nil)
	}
	return c.build
}

func (w *World) newLoadBuild(h *Hook, e Entity, previous *Build) *Build {
	b := &Build{key: h.key, previous: previous, running: true}
	b.products.init(w, ScopeID{})
	if h.store.Has(e) && b.bind(b, w.groupOf(e), h.store, &h.loads) {
		b.scope.builds = append(b.scope.builds, b)
	} else {
		b.products.ended = true
	}
	return b
}

// Start does nothing: a build is in effect as it is made.
func (b *Build) Start() {}

// Stop ends what the build registered, then destroys what it spawned.
func (b *Build) Stop() {
	w := b.products.w
	if b.module == nil {
		b.scope.builds = slices.DeleteFunc(b.scope.builds, func(other *Build) bool { return other == b })
	}
	b.products.end()
	if !b.handedOver {
		b.cancelTimers()
	}
	for len(b.spawned) > 0 {
		b.spawnedSet = nil
		w.Destroy(Pop(&b.spawned))
	}
}

func (b *Build) cancelTimers() {
	for _, t := range b.timers {
		if w := b.products.w; !t.claimed && w.bus != nil {
			w.bus.CancelTimer(t.ID)
		}
	}
}

// finish ends a run: the timers that it did not make again are cancelled.
func (b *Build) finish() {
	if b.previous != nil {
		b.previous.cancelTimers()
	}
	b.previous, b.running, b.spawnedSet = nil, false, nil
}

// Running reports whether the build's setup or Load has yet to return.
func (b *Build) Running() bool { return b.running && !b.products.ended }

// Keeps reports whether a timer made on s now is one that the next run may make
// again. One on an entity that this run spawned goes with that entity.
func (b *Build) Keeps(s Scope) bool { return b.Running() && !b.hasSpawned(s.group().id.Entity) }

// ClaimTimer returns the timer that the previous run made in this one's stead:
// the first not yet claimed with the same scope and event type.
func (b *Build) ClaimTimer(s Scope, event string) (id uint64, ok bool) {
	if b.previous == nil {
		return 0, false
	}
	timers, scope := b.previous.timers, s.group().id
	for i := b.previous.firstUnclaimed(); i < len(timers); i++ {
		if t := &timers[i]; !t.claimed && t.Scope == scope && t.Event == event {
			t.claimed = true
			return t.ID, true
		}
	}
	return 0, false
}

func (b *Build) firstUnclaimed() int {
	for b.claimedBelow < len(b.timers) && b.timers[b.claimedBelow].claimed {
		b.claimedBelow++
	}
	return b.claimedBelow
}

// ForgetTimer keeps a timer that this run has cancelled from being claimed.
func (b *Build) ForgetTimer(id uint64) {
	if b.previous != nil {
		if at := slices.IndexFunc(b.previous.timers, func(t KeptTimer) bool { return t.ID == id }); at >= 0 {
			b.previous.timers[at].claimed = true
		}
	}
}

// KeepTimer notes a timer that this run made or claimed, and returns its handle.
func (b *Build) KeepTimer(s Scope, event string, id uint64) uint64 {
	t := KeptTimer{Scope: s.group().id, Event: event, ID: id}
	t.handle = b.handleFor(t)
	b.timers = append(b.timers, t)
	return t.handle
}

// nextPlace returns the place for a system or handler that origin registers.
func (w *World) nextPlace(origin *Build) Place {
	var place Place
	keep := origin != nil && origin.running
	switch {
	case keep && origin.module != nil:
		place = Place{origin.module.major, uint32(len(origin.places))}
	case keep && origin.previous != nil && len(origin.places) < len(origin.previous.places):
		place = origin.previous.places[len(origin.places)]
	default:
		w.lastPlace++
		place = Place{Major: w.lastPlace}
	}
	if keep {
		origin.places = append(origin.places, place)
	}
	return place
}

// adopt makes e the product of the Load under way.
func (w *World) adopt(e Entity) {
	if b := w.Origin(); !b.products.ended {
		b.spawned = append(b.spawned, e)
	}
}

// hasSpawned reports whether the running build has spawned e.
func (b *Build) hasSpawned(e Entity) bool {
	if b == nil || len(b.spawned) <= 16 {
		return b != nil && slices.Contains(b.spawned, e)
	}
	if b.spawnedSet == nil {
		b.spawnedSet = map[Entity]bool{}
	}
	for _, spawned := range b.spawned[len(b.spawnedSet):] {
		b.spawnedSet[spawned] = true
	}
	return b.spawnedSet[e]
}

// load runs a Load system for a component in transit, after
// ending what its last run on that component made.
func (w *World) load(h *Hook, t *transit) {
	e := t.entity
	outer := w.SwapContext(Context{})
	var b *Build
	if previous := w.pages[e.page()].groupAt(e).buildOf(h); previous != nil {
		previous.handedOver = true
		previous.End()
		if !t.awake() {
			previous.cancelTimers()
			w.context = outer
			return
		}
		b = w.newLoadBuild(h, e, previous)
	}
	w.context = Context{hook: h, entity: e, build: b}
	w.takeTurn(h, t)
	if b = w.SwapContext(outer).build; b != nil {
		b.finish()
	}
}

func (g *Group) buildOf(h *Hook) *Build {
	if g != nil {
		for _, b := range g.builds {
			if b.tag == h.store && b.key == h.key {
				return b
			}
		}
	}
	return nil
}
