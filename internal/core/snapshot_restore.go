package core

import (
	"math/bits"
	"slices"

	"github.com/tendon/tendon/internal/snapshot"
)

// Restoration puts a checked save into an idle world with no entities. Nothing
// in it can fail. Between Restore and Finish, the caller fills the stores and
// restores the events.
type Restoration struct {
	w     *World
	saved *snapshot.World
	// store returns the store for a saved name.
	store func(name string) *Store
}

// Restore replaces the world's clock and slots, and makes the saved entities.
func (w *World) Restore(saved *snapshot.World, store func(name string) *Store) *Restoration {
	r := &Restoration{w, saved, store}
	w.version++
	w.Interrupt()
	w.forgetSlots()
	w.clock = Clock(saved.Clock)
	r.extents()
	for _, l := range saved.Tree {
		if w.Alive(w.entityAt(l.Child)) {
			w.link(l.Child, l.Parent)
		}
	}
	first := uint32(1)
	for _, x := range saved.Extents {
		for i := range x.Pages {
			for slot := range snapshot.Slots(first+uint32(i), x.Pages[i].Disabled) {
				w.SetEnabled(w.entityAt(slot), false)
			}
		}
		first += 1 << x.Class
	}
	for _, slot := range saved.Doomed {
		w.doomed = append(w.doomed, w.entityAt(slot))
	}
	w.Enter()
	return r
}

// forgetSlots takes the world back to before its first spawn.
func (w *World) forgetSlots() {
	for _, k := range w.kinds {
		for len(k.extents) > 0 {
			w.release(k.extents[len(k.extents)-1])
		}
		k.idle = nil
	}
	clear(w.released[:])
	w.pages, w.nursery, w.doomed = []*page{&w.void}, nil, nil
}

func (r *Restoration) extents() {
	w := r.w
	kinds := make([]*kind, len(r.saved.Kinds))
	for i, names := range r.saved.Kinds {
		var stores []*Store
		for _, name := range names {
			stores = append(stores, r.store(name))
		}
		slices.SortFunc(stores, byID)
		kinds[i] = w.kindOf(slices.Compact(stores))
	}
	var empty []*extent
	for _, saved := range r.saved.Extents {
		x := &extent{first: uint32(len(w.pages)), class: saved.Class, floor: saved.Floor}
		if len(saved.Pages) == 0 {
			w.pages = append(w.pages, slices.Repeat([]*page{&w.void}, 1<<x.class)...)
			w.released[x.class] = append(w.released[x.class], x)
			continue
		}
		x.floor = 0
		w.assign(x, kinds[saved.Kind])
		for i := range saved.Pages {
			w.restorePage(&x.pages[i], &saved.Pages[i])
		}
		if x.busy == 0 {
			empty = append(empty, x)
		}
	}
	for _, list := range w.released {
		slices.Reverse(list)
	}
	for _, x := range empty {
		w.keepOneIdle(x.kind, x)
	}
}

// restorePage makes a page's entities. Its derived slots are neither alive nor
// free: they wait for Load.
func (w *World) restorePage(p *page, saved *snapshot.Page) {
	p.alive, p.active, p.free = saved.Alive, saved.Alive, ^(saved.Alive | saved.Derived)
	for i, generation := range saved.Generations {
		if p.entities[i] = makeEntity(p.index<<pageBits+uint32(i), generation); generation == lastGeneration {
			p.worn = true
			p.free &^= 1 << i
		}
		if saved.Alive>>i&1 == 0 {
			p.entities[i] = p.entities[i].vacant()
		}
	}
	w.live += bits.OnesCount64(p.alive)
	if p.free == 0 {
		p.extent.open &^= p.bit()
	}
	if p.free != fullPage {
		p.markBusy()
	}
	for _, s := range p.extent.kind.stores {
		s.column(p.index).bits = ^p.alive
	}
}

// markThinned notes the pages on which the fills left out a component of the kind.
func (w *World) markThinned() {
	for _, p := range w.pages {
		for i := 0; p.alive != 0 && i < len(p.extent.kind.stores); i++ {
			s := p.extent.kind.stores[i]
			if p.thinned = p.thinned || s.bits(p.index) != fullPage; s.Slots(p.index) == 0 {
				s.occupied.unset(p.index - s.first)
			}
		}
	}
}

// ScopeID returns the scope that a save names.
func (r *Restoration) ScopeID(s snapshot.Scope) ScopeID {
	return ScopeID{Entity: r.w.entityAt(s.Entity), Module: s.Module}
}

// Bind ties item to a saved scope and component. It reports false if the scope
// is a module that is not installed.
func (r *Restoration) Bind(reg *Reg, item Item, s snapshot.Scope, component string) bool {
	g, tag := &r.w.root, (*Store)(nil)
	if s.Entity != 0 {
		if g = r.w.groupOf(r.w.entityAt(s.Entity)); component != "" {
			tag = r.store(component)
		}
	} else if s.Module != "" {
		m := r.w.Module(s.Module)
		if m == nil {
			return false
		}
		g = &m.own
	}
	return reg.bind(item, g, tag, nil)
}

// EachSetup calls fn with the list of timers that each module's setup has made.
func (r *Restoration) EachSetup(fn func(module string, timers *[]KeptTimer)) {
	for _, m := range r.w.modules {
		fn(m.name, &m.build.timers)
	}
}

// MoveLast makes r the first of its scope to end.
func (r *Reg) MoveLast() {
	r.inScope.remove()
	r.scope.push(&r.inScope, r)
}

// Finish fires the Load systems, which take over what their last runs had made,
// and then calls loaded.
func (r *Restoration) Finish(loaded func()) {
	w := r.w
	w.markThinned()
	builds := r.builds()
	w.LoadAll()
	reserved := w.reserved
	w.reserved = nil
	for _, b := range builds {
		// A system that has left an installed module takes its timers along.
		if w.Module(b.key.Module) != nil && !b.tag.dormant {
			b.End()
		}
	}
	if len(reserved.respawned) > 0 {
		r.reorderChildren()
	}
	for _, l := range reserved.pages {
		w.putInLimbo(w.pages[l])
	}
	loaded()
	w.Leave()
}

// afterSetup is above the minor number of any place that a setup gives out.
const afterSetup = 1 << 31

func (r *Restoration) builds() (builds []*Build) {
	w := r.w
	w.reserved = &reservations{slots: map[reservation][]uint32{}, respawned: map[uint32]Entity{}}
	for i, p := range r.saved.Pages() {
		if p != nil && p.Derived != 0 {
			w.reserved.pages = append(w.reserved.pages, i)
		}
	}
	majors := map[string]uint64{}
	for _, m := range w.modules {
		majors[m.name] = m.major - 1
	}
	for _, l := range r.saved.Loads {
		e, b := w.entityAt(l.Entity), &Build{key: SystemKey{l.Module, l.System}}
		b.products.init(w, ScopeID{})
		for _, t := range l.Timers {
			b.timers = append(b.timers, KeptTimer{Scope: r.ScopeID(t.Scope), Event: t.Event, ID: t.ID})
		}
		for _, place := range l.Places {
			major, installed := majors[place.Before]
			if !installed {
				major = w.lastPlace
			}
			b.places = append(b.places, Place{major, afterSetup | place.Rank})
		}
		for _, slot := range l.Spawned {
			key := reservation{e, w.pages[slot>>pageBits].extent.kind}
			w.reserved.slots[key] = append(w.reserved.slots[key], slot)
		}
		b.bind(b, w.groupOf(e), r.store(l.Component), nil)
		b.scope.builds, builds = append(b.scope.builds, b), append(builds, b)
	}
	return builds
}

// reorderChildren puts the children that Load has spawned again back in their
// places among their siblings.
func (r *Restoration) reorderChildren() {
	w := r.w
	for _, l := range r.saved.Tree {
		if e := w.entityAt(l.Child); w.Alive(e) && w.peek(e).parent == l.Parent {
			w.unlink(l.Child)
			w.link(l.Child, l.Parent)
		}
	}
}

// reservations holds slots for the entities that Load spawns again, so that loops
// visit them in the same order as before, and other spawns get the same handles.
type reservations struct {
	pages []int
	slots map[reservation][]uint32
	// respawned maps the slot of each such entity to the saved one that it derives from.
	respawned map[uint32]Entity
}

type reservation struct {
	owner Entity
	kind  *kind
}

// reservedSlot returns the slot that is held for a spawn of the Load under way,
// or zero.
func (w *World) reservedSlot(k *kind) uint32 {
	if w.reserved == nil || w.context.hook == nil {
		return 0
	}
	key := reservation{w.context.entity, k}
	if owner, nested := w.reserved.respawned[key.owner.slot()]; nested {
		key.owner = owner
	}
	slots := w.reserved.slots[key]
	if len(slots) == 0 {
		return 0
	}
	if w.reserved.slots[key] = slots[1:]; w.entityAt(slots[0]).generation() == lastGeneration {
		return 0
	}
	w.reserved.respawned[slots[0]] = key.owner
	return slots[0]
}
