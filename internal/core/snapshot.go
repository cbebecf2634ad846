package core

import (
	"fmt"
	"reflect"
	"slices"
)

// saving is the part of a world that only saves use.
type saving struct {
	// ticked is set by the first tick of this world, whatever a save set the clock to.
	ticked bool
	keeper Keeper
	// whenIdle lists the jobs that wait until no user code is running.
	whenIdle []func() error
	// ofSetups lists the resources that a module's setup was the first to use.
	ofSetups []reflect.Type
	// reserved is set while a save's Load systems run.
	reserved *reservations
}

// Keeper holds the saved values of types that the program has not used yet.
type Keeper interface {
	// WakeStore is called before the store for t is made. It reports whether it
	// has given t a dormant store instead.
	WakeStore(t reflect.Type) bool
	// WakeResource is called with a pointer to each new resource.
	WakeResource(resource reflect.Value)
}

// Keeper returns the place where package save keeps its state.
func (w *World) Keeper() *Keeper { return &w.keeper }

// Busy reports whether a tick, system, handler or task is running.
func (w *World) Busy() bool { return w.ticking || w.depth > 0 || w.parallel > 0 }

// InLoop reports whether a loop has begun and not ended.
func (w *World) InLoop() bool { return len(w.open) > 0 }

// WhenIdle runs job once the world is no longer busy. Its error is a fault.
func (w *World) WhenIdle(job func() error) {
	w.MustBeSerial("saving")
	w.whenIdle, w.chores = append(w.whenIdle, job), true
}

func (w *World) runIdleJobs() {
	jobs := w.whenIdle
	w.whenIdle = nil
	for _, job := range jobs {
		site := &Site{Kind: "Save"}
		w.Guard(site, Entity{}, func() {
			if err := job(); err != nil {
				w.Report(site, Entity{}, err, "")
			}
		})
	}
}

// FaultOf calls fn, and returns an error for a fault that it caused, if any.
// The fault is reported as usual too.
func (w *World) FaultOf(fn func()) error {
	counts := make([]int, len(w.unreported))
	for i, site := range w.unreported {
		counts[i] = w.sites[site].Count
	}
	fn()
	for i, site := range w.unreported {
		if i >= len(counts) || w.sites[site].Count != counts[i] {
			return w.sites[site]
		}
	}
	return nil
}

// Resources returns a pointer to each resource.
func (w *World) Resources() []reflect.Value { return w.allResources }

// MadeBySetup reports whether a module's setup was the first to use a resource.
func (w *World) MadeBySetup(resource reflect.Type) bool { return slices.Contains(w.ofSetups, resource) }

func (w *World) resourceMade(resource reflect.Value) {
	if w.inSetup > 0 {
		w.ofSetups = append(w.ofSetups, resource.Type().Elem())
	}
	if w.keeper != nil {
		w.keeper.WakeResource(resource)
	}
}

// EachItem calls fn for all that is registered on the world, its modules and its
// entities, in that order.
func (w *World) EachItem(fn func(Item)) {
	w.eachGroup(func(g *Group) {
		for l := g.list.next; l != &g.list; l = l.next {
			fn(l.reg.item)
		}
	})
}

func (w *World) eachGroup(fn func(*Group)) {
	fn(&w.root)
	for _, m := range w.modules {
		fn(&m.own)
	}
	for _, p := range w.pages {
		if p.side != nil && p.side.scopes != nil {
			for _, g := range p.side.scopes {
				if g != nil {
					fn(g)
				}
			}
		}
	}
}

// Lost returns an error for the first system, subscription or task that reading
// the save would not bring back.
func (x *Export) Lost() (err error) {
	x.w.EachItem(func(item Item) {
		described, ok := item.(interface{ Info() Info })
		if !ok || err != nil {
			return
		}
		if info := described.Info(); info.Lost && info.Site != nil && x.Holds(info.Scope) {
			err = fmt.Errorf("%v at %s was registered while the game ran, so reading the save would not bring it back; "+
				"register it in a setup or a Load system, or mark it Transient if it is fine to lose", info.Site, info.Site.Source())
		}
	})
	return err
}
