package core

import "fmt"

// MaxDepth is how deep systems and handlers may nest.
const MaxDepth = 10_000

// restrictions counts the reasons for operations to take their slow path.
type restrictions struct {
	// abandoned is set from when a chain passes MaxDepth until it has unwound.
	abandoned int
	clearing  int
	inSetup   int
	parallel  int
	tracing   int
	// postponed holds the removals that an abandoned chain still owes. A nil
	// store stands for the whole entity.
	postponed []removal
}

type removal struct {
	entity Entity
	store  *Store
}

func (w *World) restrict(reason *int, change int) {
	*reason += change
	w.limit = MaxDepth
	if w.abandoned+w.clearing+w.inSetup+w.parallel+w.tracing > 0 {
		w.limit = 0
	}
}

// Restricted reports whether an operation has to ask MayCall.
func (w *World) Restricted() bool { return w.depth >= w.limit }

// Depth returns how many calls of user code are under way.
func (w *World) Depth() int32 { return w.depth }

// Enter notes that user code is about to be called.
func (w *World) Enter() { w.depth++ }

// Leave undoes Enter.
func (w *World) Leave() {
	if w.depth--; w.depth == 0 && w.chores {
		w.settle()
	}
}

// MayCall reports whether one more level of user code may run. If the chain is
// too deep, it abandons it with a fault at site, which would have run next.
func (w *World) MayCall(site *Site, e Entity) bool {
	w.MustBeSerial("calling a handler")
	if w.depth >= MaxDepth && w.abandoned == 0 {
		w.Report(site, e, fmt.Errorf("systems and handlers are nested %d deep, so the chain was abandoned; "+
			"end the recursion, or use events.Enqueue", MaxDepth), stack())
		w.restrict(&w.abandoned, +1)
		w.chores = true
		w.Interrupt()
	}
	return w.abandoned == 0
}

// BetweenCalls is called after a system or handler by whatever goes on to call
// others. If that one was the root of an abandoned chain, the chain is over.
func (w *World) BetweenCalls() {
	if w.abandoned > 0 && w.depth == 1 {
		w.finishChain()
	}
}

// Abandoned reports whether the calls under way are a chain that went too deep.
func (w *World) Abandoned() bool { return w.abandoned > 0 }

// finishChain runs the Destroy systems that an abandoned chain owes. They run
// under its restrictions, so that they cannot start it again.
func (w *World) finishChain() {
	w.depth++
	for i := 0; i < len(w.postponed); i++ {
		if r := w.postponed[i]; r.store != nil {
			r.store.Remove(r.entity)
		} else {
			w.Destroy(r.entity)
		}
	}
	w.depth--
	w.postponed = nil
	w.restrict(&w.abandoned, -1)
}

// mayCreate is the slow path of Spawn and Add. hooked lists the types that
// would be created and have systems.
func (w *World) mayCreate(op string, e Entity, hooked ...*Store) bool {
	w.mustOnlyRegister(op)
	for _, s := range hooked {
		if site := s.hooks.firstSite(Awake, Load); site != nil {
			return w.MayCall(site, e)
		}
	}
	return w.abandoned == 0
}

// mayRemove is the slow path of Destroy and Remove. At the depth limit it
// postpones a removal that would call Destroy systems.
func (w *World) mayRemove(op string, e Entity, only *Store) bool {
	w.mustOnlyRegister(op)
	p := w.pageOf(e)
	if w.depth < MaxDepth || p == nil {
		return true
	}
	site := &Site{Kind: "Destroy"}
	for s := range p.stores() {
		if first := s.hooks.firstSite(Destroy); first != nil && (only == nil || only == s) && s.Has(e) {
			site = first
		}
	}
	if site.Component == nil && p.side == nil {
		return true
	}
	w.MayCall(site, e)
	w.postponed = append(w.postponed, removal{e, only})
	return false
}

func (w *World) mustOnlyRegister(op string) {
	w.MustBeSerial(op)
	if w.inSetup > 0 {
		panic("ecs: " + op + " was called in a module's setup, which runs again at every Reload and only registers; " +
			"call it after Install, or from a system")
	}
}

// MustBeSerial panics if op is attempted inside a parallel loop.
func (w *World) MustBeSerial(op string) {
	if w.parallel > 0 {
		panic("ecs: " + op + " is not allowed in a parallel loop, which may only touch its own entity's values; " +
			"do it before or after the loop, or use the serial form")
	}
}
