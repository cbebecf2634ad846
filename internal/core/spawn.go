package core

// Prefab spawns entities from stored values.
type Prefab struct {
	w      *World
	values []part
	parent Entity
	// plans holds a plan for each sequence of argument types met so far.
	plans planNode
	// last is the plan of the latest spawn.
	last *plan
}

// Spawn makes an entity from the given values.
func (w *World) Spawn(values []any) Entity { return w.plain.Spawn(values) }

// NewPrefab stores copies of the given values.
func (w *World) NewPrefab(values []any) *Prefab {
	w.MustBeSerial("Prefab")
	p := &Prefab{w: w}
	var parentArg int
	if p.values, parentArg = w.merge("Prefab", nil, values); parentArg >= 0 {
		p.parent = values[parentArg].(Parentage).parent
	}
	keep(p.values, values)
	return p
}

// keep gives parts copies of their arguments.
func keep(parts []part, args []any) {
	for i, part := range parts {
		parts[i].value, parts[i].shares = part.store.clone(part.store.addressIn(&args[part.arg]))
	}
}

// Spawn makes an entity from the prefab's values and args.
func (p *Prefab) Spawn(args []any) Entity {
	w, pl := p.w, p.planFor(args)
	if !w.spawnsBriefly(pl) {
		return p.spawnInFull(pl, args, nil, 0)
	}
	page := w.nextPage(pl.kind)
	index := Lowest(page.free)
	e := w.place(page, index, pl.parts, args)
	switch s := pl.waker; {
	case s == nil:
	case !s.hooks.briefStart || len(w.transit) > 0:
		w.wakeSpawn(pl, e, nil, 0)
	case s.hooks.awake != nil:
		w.greet(e, s.hooks, s.at(page.extent.slabs[pl.wakerAt], page.offset()+index))
	}
	return e
}

// spawnsBriefly reports whether a spawn may now leave out spawnInFull's checks.
func (w *World) spawnsBriefly(pl *plan) bool {
	return pl.usual && !w.Restricted() && w.context.hook == nil
}

// place makes an entity in a free slot, and writes its values.
func (w *World) place(p *page, index int, parts []part, args []any) (e Entity) {
	func() { // to be inlined; see Inline
		w.live++
		w.occupy(p, 1<<(uint(index)%pageSize))
		e = p.renew(index)
		writeParts(parts, args, p.extent.slabs, p.offset()+index)
	}()
	return
}

func writeParts(parts []part, args []any, slabs []Address, at int) {
	for i, slab := range slabs[:len(parts)] {
		part := &parts[i]
		value := part.value
		if value == nil {
			value = part.store.addressIn(&args[part.arg])
		}
		part.store.write(slab, at, value)
	}
}

// spawnInFull is Spawn for every case. If init is not nil, it is called with n
// once the values are in place, before any system.
func (p *Prefab) spawnInFull(pl *plan, args []any, init func(n int, e Entity), n int) Entity {
	w := p.w
	if w.Restricted() && (!w.mayCreate("Spawn", Entity{}, pl.kind.hooked...) || w.clearing > 0) {
		return Entity{}
	}
	parts, parent := pl.parts, p.parent
	if pl.shares {
		parts = unshared(parts)
	}
	if pl.parentArg >= 0 {
		parent = args[pl.parentArg].(Parentage).parent
	}
	if !parent.IsZero() && !w.Alive(parent) {
		return Entity{}
	}
	slot := w.reservedSlot(pl.kind)
	page, index := w.pages[slot>>pageBits], int(slot%pageSize)
	if slot == 0 {
		page = w.nextPage(pl.kind)
		index = Lowest(page.free)
	}
	e := w.place(page, index, parts, args)
	if !parent.IsZero() {
		w.link(e.slot(), parent.slot())
		if !w.Active(parent) {
			page.active &^= e.bit()
		}
	}
	if w.context.hook != nil {
		w.adopt(e)
	}
	if len(pl.waking) > 0 || init != nil {
		w.wakeSpawn(pl, e, init, n)
	}
	return e
}

func (w *World) wakeSpawn(pl *plan, e Entity, init func(n int, e Entity), n int) {
	w.Enter()
	base := len(w.transit)
	for _, i := range pl.waking {
		w.track(e, pl.parts[i].store.hooks, unborn)
	}
	if init != nil {
		w.initialize(init, n, e)
	}
	w.wake(base)
	w.transit = w.transit[:base]
	w.Leave()
}

func (w *World) initialize(init func(int, Entity), n int, e Entity) {
	defer func() {
		if value := recover(); value != nil {
			w.Recovered(&Site{Kind: "SpawnMany"}, e, value)
		}
	}()
	init(n, e)
}
