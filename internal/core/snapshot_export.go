package core

import (
	"fmt"
	"slices"

	"github.com/tendon/tendon/internal/codec"
	"github.com/tendon/tendon/internal/snapshot"
)

// Export describes an idle world for a save. It is good until the world changes.
type Export struct {
	w *World
	// derived has, for each page, the entities that a save leaves to Load.
	derived []uint64
}

// Export finds the entities that a save leaves out: those that Load spawned, and
// their descendants. A descendant that would lose saved data is an error.
func (w *World) Export() (*Export, error) {
	x := &Export{w: w, derived: make([]uint64, len(w.pages))}
	var pending []Entity
	mark := func(e Entity) {
		x.derived[e.page()] |= e.bit()
		pending = append(pending, e)
	}
	w.eachGroup(func(g *Group) {
		for _, b := range g.builds {
			for _, e := range b.spawned {
				if w.Alive(e) {
					mark(e)
				}
			}
		}
	})
	for len(pending) > 0 {
		parent := Pop(&pending)
		for slot := w.peek(parent).first; slot != 0; slot = w.sibling(slot) {
			child := w.entityAt(slot)
			if !x.saved(child) {
				continue
			}
			for s := range w.pages[child.page()].stores() {
				if !s.hidden && s.Has(child) && !codec.OptsOut(s.typ) {
					return nil, fmt.Errorf("%v, with its %s, would be lost: it is below %v, which Load spawned and a save leaves out; "+
						"spawn it in Load too, or give it another parent", child, s.name, parent)
				}
			}
			mark(child)
		}
	}
	return x, nil
}

// Derived returns the slots of a page whose entities are left out.
func (x *Export) Derived(page uint32) uint64 { return x.derived[page] }

// EntityAt returns the entity in a slot.
func (x *Export) EntityAt(slot uint32) Entity { return x.w.entityAt(slot) }

func (x *Export) saved(e Entity) bool { return x.w.Alive(e) && x.derived[e.page()]&e.bit() == 0 }

// Holds reports whether a scope is in the save.
func (x *Export) Holds(id ScopeID) bool { return id.Entity.IsZero() || x.saved(id.Entity) }

// Saved returns the scope's name in a save.
func (id ScopeID) Saved() snapshot.Scope {
	return snapshot.Scope{Entity: id.Entity.slot(), Module: id.Module}
}

// Tag returns the name of the component type that r ends with, if any.
func (r *Reg) Tag() string {
	if r.tag == nil {
		return ""
	}
	return r.tag.name
}

// World returns the record of the world, without its components and events.
// dropped has the running timers that the save leaves out.
func (x *Export) World(dropped map[uint64]bool) snapshot.World {
	w := x.w
	out := snapshot.World{Clock: snapshot.Clock(w.clock)}
	x.extents(&out)
	for _, p := range w.pages {
		if p.nodes == nil {
			continue
		}
		for parent := range snapshot.Slots(p.index, p.alive) {
			for child := w.node(parent).first; child != 0; child = w.sibling(child) {
				out.Tree = append(out.Tree, snapshot.Link{Child: child, Parent: parent})
			}
		}
	}
	for _, e := range w.doomed {
		if x.saved(e) {
			out.Doomed = append(out.Doomed, e.slot())
		}
	}
	out.Loads = x.loads(dropped)
	for _, m := range w.modules {
		if timers := x.timers(m.build, dropped); timers != nil {
			out.Setups = append(out.Setups, snapshot.Setup{Module: m.name, Timers: timers})
		}
	}
	return out
}

func (x *Export) extents(out *snapshot.World) {
	w := x.w
	all := slices.Concat(w.released[:]...)
	for _, k := range w.kinds {
		all = append(all, k.extents...)
	}
	slices.SortFunc(all, byFirstPage)
	kinds := map[*kind]uint32{}
	for _, ext := range all {
		if ext.kind == nil {
			out.Extents = append(out.Extents, snapshot.Extent{Class: ext.class, Floor: ext.floor})
			continue
		}
		if _, listed := kinds[ext.kind]; !listed {
			var names []string
			for _, s := range ext.kind.stores {
				names = append(names, s.name)
			}
			slices.Sort(names)
			kinds[ext.kind], out.Kinds = uint32(len(out.Kinds)), append(out.Kinds, names)
		}
		pages := make([]snapshot.Page, len(ext.pages))
		for i := range pages {
			p, saved := &ext.pages[i], &pages[i]
			saved.Derived = x.derived[p.index]
			if saved.Alive = p.alive &^ saved.Derived; p.side != nil {
				saved.Disabled = p.side.off & saved.Alive
			}
			for j, e := range p.entities {
				saved.Generations[j] = e.generation()
			}
		}
		out.Extents = append(out.Extents, snapshot.Extent{Class: ext.class, Kind: kinds[ext.kind], Pages: pages})
	}
}

func (x *Export) timers(b *Build, dropped map[uint64]bool) (timers []snapshot.MadeTimer) {
	for _, t := range b.timers {
		if x.Holds(t.Scope) && !dropped[t.ID] {
			timers = append(timers, snapshot.MadeTimer{ID: t.ID, Scope: t.Scope.Saved(), Event: t.Event})
		}
	}
	return timers
}

func (x *Export) loads(dropped map[uint64]bool) (loads []snapshot.Load) {
	type ranked struct {
		Place
		saved *snapshot.Place
	}
	var places []ranked
	x.w.eachGroup(func(g *Group) {
		if len(g.builds) == 0 || !x.saved(g.id.Entity) {
			return
		}
		for _, b := range sortedBuilds(g) {
			l := snapshot.Load{
				Entity: g.id.Entity.slot(), Component: b.tag.name, Module: b.key.Module, System: b.key.Name,
				Spawned: x.appendSpawned(nil, b), Timers: x.timers(b, dropped),
				Places: make([]snapshot.Place, len(b.places)),
			}
			for i, place := range b.places {
				places = append(places, ranked{place, &l.Places[i]})
			}
			if len(l.Spawned)+len(l.Timers)+len(l.Places) > 0 {
				loads = append(loads, l)
			}
		}
	})
	slices.SortStableFunc(places, func(a, b ranked) int { return a.Compare(b.Place) })
	later := x.w.modules
	for rank, p := range places {
		for len(later) > 0 && later[0].major <= p.Major {
			later = later[1:]
		}
		if p.saved.Rank = uint32(rank); len(later) > 0 {
			p.saved.Before = later[0].name
		}
	}
	return loads
}

// sortedBuilds returns an entity's builds in the order in which LoadAll runs them.
func sortedBuilds(g *Group) []*Build {
	if len(g.builds) == 1 {
		return g.builds
	}
	place := func(b *Build) Place {
		if h := b.tag.loadHook(b.key); h != nil {
			return h.Place
		}
		return Place{}
	}
	return slices.SortedStableFunc(slices.Values(g.builds), func(a, b *Build) int { return place(a).Compare(place(b)) })
}

// appendSpawned appends the slots of what b spawned, each followed by what its
// own Load systems spawned.
func (x *Export) appendSpawned(slots []uint32, b *Build) []uint32 {
	for _, e := range b.spawned {
		if !x.w.Alive(e) {
			continue
		}
		slots = append(slots, e.slot())
		if g := x.w.pages[e.page()].groupAt(e); g != nil {
			for _, nested := range g.builds {
				slots = x.appendSpawned(slots, nested)
			}
		}
	}
	return slots
}
