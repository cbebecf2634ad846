package core

import (
	"cmp"
	"fmt"
	"slices"
)

// Place orders systems and handlers. A setup's registrations share the major
// number that their module got at its first Install.
type Place struct {
	Major uint64
	Minor uint32
}

// Compare orders two places.
func (p Place) Compare(q Place) int {
	if p.Major != q.Major {
		return cmp.Compare(p.Major, q.Major)
	}
	return cmp.Compare(p.Minor, q.Minor)
}

// Item is something that is registered: a system, subscription, timer or task.
type Item interface {
	// Start puts it into effect. In a setup, that waits until the setup has succeeded.
	Start()
	// Stop takes it out of effect. It is called once, even if Start never was.
	Stop()
}

// Reg ties an Item to its scope and to the setup or Load that made it. The
// item ends with whichever ends first.
type Reg struct {
	inScope, inOrigin link
	item              Item
	scope             *Group
	// tag is the type whose lifecycle call made the registration on its own entity.
	tag    *Store
	origin *Build
	// early is set on what the program registers, outside of any entity, before
	// the game runs. It will do so again before it reads a save.
	early bool
}

// Recurs reports whether reading a save would bring the registration back.
func (r *Reg) Recurs() bool { return r.origin != nil || r.early }

// Live reports whether r is registered and has not ended.
func (r *Reg) Live() bool { return r.item != nil }

// World returns the world that r was registered in.
func (r *Reg) World() *World { return r.scope.w }

// ScopeID names the scope that r was registered on.
func (r *Reg) ScopeID() ScopeID { return r.scope.id }

// Origin returns the setup or Load that r ends with, or nil.
func (r *Reg) Origin() *Build { return r.origin }

// Warm reads the neighbours that End will write to, and returns a meaningless number.
func (r *Reg) Warm() (n int) {
	if r.inScope.prev.next == r.inScope.next.prev {
		n++
	}
	return n
}

// End ends the registration, unless it has ended.
func (r *Reg) End() {
	if item := r.item; item != nil {
		r.scope.w.MustBeSerial("cancelling")
		r.item = nil
		r.inScope.remove()
		r.inOrigin.remove()
		item.Stop()
	}
}

// Bind ties item to s, and to origin unless that is nil. It reports false, and
// does nothing, if one of them has ended.
func (r *Reg) Bind(item Item, s Scope, origin *Build) bool {
	g := s.group()
	g.w.MustBeSerial("registering")
	var tag *Store
	if !g.id.Entity.IsZero() {
		if t := g.w.ownTurn(g.id.Entity); t != nil {
			if t.state == gone {
				r.scope = g
				return false
			}
			tag = t.hooks.store
		}
	}
	r.early = g.w.depth == 0 && !g.w.ticked && g.id.Entity.IsZero()
	return r.bind(item, g, tag, origin)
}

// BindLike ties item to the scope and component that other is tied to.
func (r *Reg) BindLike(item Item, other *Reg, origin *Build) bool {
	r.early = false
	return r.bind(item, other.scope, other.tag, origin)
}

func (r *Reg) bind(item Item, g *Group, tag *Store, origin *Build) bool {
	r.scope, r.tag, r.origin = g, tag, nil
	if g.ended || origin != nil && origin.products.ended {
		return false
	}
	r.item = item
	g.push(&r.inScope, r)
	if origin != nil {
		r.EndWith(origin)
	}
	if tag != nil && !slices.Contains(g.tags, tag) {
		g.tags, tag.tagged = append(g.tags, tag), true
	}
	return true
}

// EndWith makes a bound item end with origin, or with nil, with its scope alone.
func (r *Reg) EndWith(origin *Build) {
	r.inOrigin.remove()
	if r.origin = origin; origin != nil {
		origin.products.push(&r.inOrigin, r)
	}
}

// Start starts a bound item, now or when the setup under way has succeeded.
func (r *Reg) Start() {
	if w := r.scope.w; w.inSetup > 0 {
		w.staged = append(w.staged, r)
	} else {
		r.item.Start()
	}
}

// Describe completes the site of a bound item with its module.
func (r *Reg) Describe(site *Site) {
	site.Module = r.scope.id.Module
	if r.origin != nil && site.Module == "" {
		site.Module = r.origin.key.Module
	}
}

// Ordered is a registration with a place in the order of calls.
type Ordered struct {
	Reg
	Place Place
	Site  Site
}

// Register binds item to s, as made by the setup or Load under way, and gives
// it its place. The caller then calls Start, unless the result is false.
func (o *Ordered) Register(item Item, s Scope, site Site) bool {
	w := WorldOf(s)
	if site.Code == 0 {
		panic(fmt.Sprintf("tendon: %v got a nil function; pass the code to run", &site))
	}
	if !o.Bind(item, s, w.Origin()) {
		return false
	}
	o.Place, o.Site = w.nextPlace(o.origin), site
	o.Describe(&o.Site)
	if o.scope.id.Entity.IsZero() && (o.origin == nil || o.origin.module != nil) {
		o.Site.Place = o.Place
	}
	return true
}
