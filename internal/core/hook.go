package core

import "slices"

// Phase is a kind of lifecycle system.
type Phase int

// The lifecycle systems that the core calls itself.
const (
	Awake Phase = iota
	Load
	Start
	Destroy
	phases
)

// hookSet is all that is registered for one type. It is replaced, never
// changed, so that a call under way keeps the systems that it began with.
type hookSet struct {
	store    *Store
	systems  [phases][]*Hook
	watches  []*Watch
	requires []*requirement
	// loads is set if there is more to do after the Awake systems.
	loads bool
	// A component that comes, or goes, usually takes no more than one call, of
	// awake or destroy. That case has a short path, which these flags open.
	briefStart, briefEnd bool
	awake, destroy       *Hook
}

func (s *Store) changeHooks(change func(*hookSet)) {
	set := hookSet{store: s}
	if s.hooks != nil {
		set = *s.hooks
	} else {
		s.w.planEpoch++
		for _, k := range s.kinds {
			k.hooked = append(k.hooked, s)
		}
	}
	s.w.startSystems -= len(set.systems[Start])
	destroys := len(set.systems[Destroy])
	change(&set)
	s.w.startSystems += len(set.systems[Start])
	set.loads = len(set.systems[Load])+len(set.watches) > 0
	set.awake, set.destroy = set.first(Awake), set.first(Destroy)
	set.briefStart = len(set.systems[Awake]) <= 1 && !set.loads && len(set.requires) == 0
	set.briefEnd = len(set.systems[Destroy]) <= 1 && len(set.watches) == 0
	if s.hooks = &set; len(set.systems[Destroy]) != destroys {
		for _, k := range s.kinds {
			k.ordered = false
		}
	}
}

func (set *hookSet) first(phase Phase) *Hook {
	if set == nil || len(set.systems[phase]) == 0 {
		return nil
	}
	return set.systems[phase][0]
}

func (set *hookSet) firstSite(phases ...Phase) *Site {
	for _, phase := range phases {
		if h := set.first(phase); h != nil {
			return &h.Site
		}
	}
	return nil
}

func with[T any](list []T, v T) []T { return append(slices.Clip(list), v) }

func without[T comparable](list []T, v T) []T {
	return slices.DeleteFunc(slices.Clone(list), func(other T) bool { return other == v })
}

// Hook is an Awake, Load, Start or Destroy system.
type Hook struct {
	// call is nil once the system has ended.
	call Callback
	System
	store *Store
	phase Phase
	key   SystemKey
	// loads owns the builds of a Load system.
	loads   Build
	changed func()
}

// AddHook registers a lifecycle system for a store. changed is called when
// it takes effect and when it ends.
func AddHook(s Scope, store *Store, phase Phase, site Site, options Options, call Callback, changed func()) {
	h := &Hook{call: call, store: store, phase: phase, System: System{Options: options}, changed: changed}
	if !h.Register(h, s, site) {
		return
	}
	if phase == Load {
		h.key = store.w.keyFor(&h.Site, func(key SystemKey) bool { return store.loadHook(key) != nil })
		h.loads.key = h.key
		h.loads.products.init(store.w, ScopeID{})
	}
	h.Reg.Start()
}

func (s *Store) loadHook(key SystemKey) *Hook {
	if s.hooks != nil {
		for _, h := range s.hooks.systems[Load] {
			if h.key == key {
				return h
			}
		}
	}
	return nil
}

// inherit takes over the builds of the Load system that h replaces, so that
// each lasts until h runs on its component.
func (h *Hook) inherit() {
	if old := h.store.loadHook(h.key); old != nil && h.phase == Load {
		for list := &old.loads.products.list; list.next != list; {
			list.next.reg.EndWith(&h.loads)
		}
	}
}

// Start puts the system among its type's.
func (h *Hook) Start() {
	h.store.changeHooks(func(set *hookSet) {
		set.systems[h.phase] = Order(with(set.systems[h.phase], h))
	})
	h.changed()
}

// WindDown ends all that the system's Load calls have made.
func (h *Hook) WindDown() {
	if w := h.store.w; h.phase == Load {
		h.call = nil
		w.Enter()
		h.loads.products.end()
		w.Leave()
	}
}

// Stop takes the system away.
func (h *Hook) Stop() {
	h.WindDown()
	h.call = nil
	h.changed()
	h.store.changeHooks(func(set *hookSet) { set.systems[h.phase] = without(set.systems[h.phase], h) })
}

// Hooks returns every lifecycle system of one phase, type by type.
func (w *World) Hooks(phase Phase) (all []*Hook) {
	for _, s := range w.allStores {
		if s.hooks != nil {
			all = append(all, s.hooks.systems[phase]...)
		}
	}
	return all
}

// LoadAll fires every Load system on every component.
func (w *World) LoadAll() {
	w.Enter()
	w.loadExisting(w.Hooks(Load))
	for _, s := range w.allStores {
		if s.hooks != nil {
			for _, watch := range s.hooks.watches {
				watch.seeNewValues()
			}
		}
	}
	w.Leave()
}

// loadExisting fires Load systems, each over the components that exist now.
func (w *World) loadExisting(hooks []*Hook) {
	hooks = Order(hooks)
	cursors := make([]*Cursor, len(hooks))
	for i, h := range hooks {
		cursors[i] = w.everyWith(h.store).Begin()
	}
	for i, h := range hooks {
		for e := range cursors[i].Entities() {
			w.fire(h, e)
		}
	}
}
