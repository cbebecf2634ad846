package core

import (
	"fmt"
	"slices"
)

// Watch keeps, for one Change system, the last value that it saw of each
// component. The values lie in a hidden store, so they go with their entity.
type Watch struct {
	Reg
	store, seen *Store
	key         SystemKey
	// inherited is set once a successor has taken over the seen values.
	inherited bool
}

// NewWatch returns the watch for the Change system registered as system, and
// ends it when that ends.
func NewWatch(system *Ordered, store *Store) *Watch {
	w := store.w
	watch := &Watch{store: store}
	watch.key = w.keyFor(&system.Site, func(key SystemKey) bool { return store.watch(key) != nil })
	name := fmt.Sprintf("%s seen by %q %s", store.name, watch.key.Module, watch.key.Name)
	if at := slices.IndexFunc(w.allStores, func(s *Store) bool { return s.name == name && s.typ == store.typ }); at >= 0 {
		watch.seen = w.allStores[at]
	} else {
		watch.seen = w.newStore(store.typ, name)
		watch.seen.hidden = true
	}
	watch.BindLike(watch, &system.Reg, system.origin)
	if watch.Reg.Start(); w.inSetup == 0 {
		watch.seeNewValues()
	}
	return watch
}

func (s *Store) watch(key SystemKey) *Watch {
	if s.hooks != nil {
		for _, watch := range s.hooks.watches {
			if watch.key == key {
				return watch
			}
		}
	}
	return nil
}

// Seen returns the store of the values last seen.
func (watch *Watch) Seen() *Store { return watch.seen }

// See replaces the seen value at old by the one at now, with its padding.
func (watch *Watch) See(old, now Address) { watch.seen.copy(old, now) }

func (watch *Watch) inherit() {
	if old := watch.store.watch(watch.key); old != nil {
		old.inherited = true
	}
}

// Start has the watch see each new component.
func (watch *Watch) Start() {
	watch.store.changeHooks(func(set *hookSet) { set.watches = with(set.watches, watch) })
}

// Stop forgets the seen values, unless a successor has them.
func (watch *Watch) Stop() {
	if set := watch.store.hooks; set == nil || !slices.Contains(set.watches, watch) {
		return
	}
	watch.store.changeHooks(func(set *hookSet) { set.watches = without(set.watches, watch) })
	if w := watch.store.w; !watch.inherited {
		for e := range w.everyWith(watch.seen).Begin().Entities() {
			watch.seen.Remove(e)
		}
	}
}

func (watch *Watch) see(e Entity) {
	watch.seen.put(e, watch.store.Find(e))
}

func (watch *Watch) seeNewValues() {
	for e := range watch.store.w.everyWith(watch.store).Begin().Entities() {
		if !watch.seen.Has(e) {
			watch.see(e)
		}
	}
}
