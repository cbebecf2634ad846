package core

// Scope is anything that registrations can be made on.
type Scope interface{ group() *Group }

// Anchor makes the type that embeds it a Scope.
type Anchor struct{ current *Group }

// anchor lets World embed an Anchor without exporting a field.
type anchor = Anchor

func (a *Anchor) group() *Group { return a.current }

// WorldOf returns the world that s belongs to.
func WorldOf(s Scope) *World { return s.group().w }

// ScopeID names a scope: an entity, a module, or with neither, the world.
type ScopeID struct {
	Entity Entity
	Module string
}

// Group is a list of registrations that end together.
type Group struct {
	w     *World
	list  link
	id    ScopeID
	ended bool
	// tags lists the types whose lifecycle calls have registered here.
	tags []*Store
	// builds lists what the Load systems of the group's entity have made.
	builds []*Build
}

type link struct {
	prev, next *link
	reg        *Reg
}

func (g *Group) group() *Group { return g }

func (g *Group) init(w *World, id ScopeID) {
	g.w, g.id = w, id
	g.list.prev, g.list.next = &g.list, &g.list
}

func (g *Group) push(l *link, r *Reg) {
	l.prev, l.next, l.reg = g.list.prev, &g.list, r
	l.prev.next, g.list.prev = l, l
}

func (l *link) remove() {
	if l.reg != nil {
		l.prev.next, l.next.prev = l.next, l.prev
		*l = link{}
	}
}

// end ends the group's registrations, last first, and refuses new ones.
func (g *Group) end() {
	g.ended = true
	for g.list.prev != &g.list {
		g.list.prev.reg.End()
	}
}

// Winding marks an Item whose end runs user code. When a module or the world
// goes, WindDown runs that code first, while all systems and handlers are there.
type Winding interface{ WindDown() }

// windDown winds down the group's registrations that pass, last first.
func (g *Group) windDown(pass func(*Reg) bool) {
	for _, r := range g.lastFirst(pass) {
		if item, ok := r.item.(Winding); ok {
			item.WindDown()
		}
	}
}

func (g *Group) lastFirst(pass func(*Reg) bool) (regs []*Reg) {
	for l := g.list.prev; l != &g.list; l = l.prev {
		if pass == nil || pass(l.reg) {
			regs = append(regs, l.reg)
		}
	}
	return regs
}

// Owner returns the scope that ends with e.
func (w *World) Owner(e Entity) Scope {
	if !w.present(e) {
		return &w.nowhere
	}
	return w.groupOf(e)
}

func (w *World) groupOf(e Entity) *Group {
	if g := w.pages[e.page()].groupAt(e); g != nil {
		return g
	}
	w.MustBeSerial("Owner")
	side := w.pages[e.page()].sideTable()
	if side.scopes == nil {
		side.scopes = new([pageSize]*Group)
	}
	g := new(Group)
	g.init(w, ScopeID{Entity: e})
	side.scopes[e.index()] = g
	return g
}

func (p *page) groupAt(e Entity) *Group {
	if p.side == nil || p.side.scopes == nil {
		return nil
	}
	return p.side.scopes[e.index()]
}

type cleanup struct {
	Reg
	fn func()
}

func (c *cleanup) Start() {}

func (c *cleanup) WindDown() { c.End() }

func (c *cleanup) Stop() {
	w, site := c.scope.w, Site{Kind: "Defer", Code: CodeOf(c.fn)}
	c.Describe(&site)
	outer := w.SwapContext(Context{})
	w.Enter()
	w.Guard(&site, c.scope.id.Entity, c.fn)
	w.SwapContext(outer)
	w.Leave()
}

// Defer runs fn when a registration made on s now would end.
func Defer(s Scope, fn func()) {
	if fn == nil {
		panic("ecs: Defer got a nil function; pass the code to run")
	}
	if c := (&cleanup{fn: fn}); !c.Bind(c, s, WorldOf(s).Origin()) {
		c.Stop()
	}
}
