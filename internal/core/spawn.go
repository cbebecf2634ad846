package core

import (
	"fmt"
	"reflect"
	"slices"
)

// Prefab spawns entities from stored values.
type Prefab struct {
	w      *World
	values []part
	parent Entity
	// plans holds a plan for each sequence of argument types met so far.
	plans planNode
}

// part is one component of a spawn.
type part struct {
	store *Store
	// value is a stored value. If it is nil, the value is argument number arg.
	value Address
	arg   int
	// shares is set if value holds memory that each spawn must copy.
	shares bool
}

type planNode struct {
	plan *plan
	next TypeMap
}

// plan is how to spawn from one prefab with arguments of certain types.
type plan struct {
	epoch int
	kind  *kind
	// parts is in the order of the kind's stores. waking lists the positions of
	// those with systems, in the order of their Awake.
	parts  []part
	waking []int
	// parentArg is the position of the ChildOf argument, or -1.
	parentArg int
	// shares is set if a stored value holds memory that each spawn must copy.
	shares bool
}

// Spawn makes an entity from the given values.
func (w *World) Spawn(values []any) Entity { return w.plain.Spawn(values, nil, 0) }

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

// merge checks args and lays them over parts. A type keeps its first position
// and takes its last value.
func (w *World) merge(op string, parts []part, args []any) (merged []part, parentArg int) {
	parts, parentArg = slices.Clone(parts), -1
	for i, arg := range args {
		if _, ok := arg.(Parentage); ok {
			parentArg = i
			continue
		}
		s := w.Store(componentType(op, arg))
		if at := indexOf(parts, s); at >= 0 {
			parts[at] = part{store: s, arg: i}
		} else {
			parts = append(parts, part{store: s, arg: i})
		}
	}
	return parts, parentArg
}

func indexOf(parts []part, s *Store) int {
	return slices.IndexFunc(parts, func(p part) bool { return p.store == s })
}

func componentType(op string, arg any) reflect.Type {
	t := reflect.TypeOf(arg)
	switch arg.(type) {
	case nil:
		panic("ecs: " + op + " got nil; pass component values")
	case Entity:
		panic("ecs: " + op + " got a bare ecs.Entity; pass ecs.ChildOf(parent), or put the handle in a component")
	case []any:
		panic("ecs: " + op + " got a []any; spread it, as in " + op + "(values...)")
	}
	if t.Kind() == reflect.Pointer {
		panic(fmt.Sprintf("ecs: %s got %v; pass the value, not a pointer", op, t))
	}
	return t
}

func (p *Prefab) planFor(args []any) *plan {
	n := &p.plans
	for _, arg := range args {
		if n.next.count == 0 {
			return p.makePlan(args)
		}
		if n = (*planNode)(n.next.Get(KeyOfValue(arg))); n == nil {
			return p.makePlan(args)
		}
	}
	if n.plan == nil || n.plan.epoch != p.w.planEpoch {
		return p.makePlan(args)
	}
	return n.plan
}

func (p *Prefab) makePlan(args []any) *plan {
	w := p.w
	w.MustBeSerial("Spawn")
	given, parentArg := w.merge("Spawn", p.values, args)
	all := w.completed(given)
	pl := &plan{epoch: w.planEpoch, parentArg: parentArg}
	pl.parts = slices.SortedFunc(slices.Values(all), func(a, b part) int { return byID(a.store, b.store) })
	var stores []*Store
	for _, part := range all {
		stores = append(stores, part.store)
		if part.store.hooks != nil {
			pl.waking = append(pl.waking, indexOf(pl.parts, part.store))
		}
		pl.shares = pl.shares || part.shares
	}
	pl.kind = w.kindOf(stores)

	n := &p.plans
	for _, arg := range args {
		if n.next.count == 0 {
			n.next.Init()
		}
		next := Lookup[planNode](&n.next, KeyOfValue(arg))
		if next == nil {
			next = new(planNode)
			Insert(&n.next, KeyOfValue(arg), next)
		}
		n = next
	}
	n.plan = pl
	return pl
}

// Spawn makes an entity from the prefab's values and args. If init is not nil,
// it is called with n once the values are in place, before any system.
func (p *Prefab) Spawn(args []any, init func(n int, e Entity), n int) Entity {
	w, pl := p.w, p.plans.plan
	if len(args) > 0 || pl == nil || pl.epoch != w.planEpoch {
		pl = p.planFor(args)
	}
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

	page, free := pl.kind.current, pl.kind.current.free
	if free == 0 || w.reserved != nil {
		page, free = w.findSlot(pl.kind)
	}
	// Where the values go is worked out without the handle, which is a cache miss.
	slabs, index := page.extent.slabs, Lowest(free)
	at := page.offset() + index
	e := w.occupy(page, index)
	for i, slab := range slabs[:len(parts)] {
		part := &parts[i]
		value := part.value
		if value == nil {
			value = part.store.addressIn(&args[part.arg])
		}
		part.store.write(slab, at, value)
	}
	if !parent.IsZero() {
		w.link(e.slot(), parent.slot())
		if !w.Active(parent) {
			page.active &^= e.bit()
		}
	}
	if w.context.hook != nil {
		w.adopt(e)
	}
	if len(pl.waking) == 0 && init == nil {
		return e
	}

	w.Enter()
	base := len(w.transit)
	var set *hookSet
	var value Address
	for _, i := range pl.waking {
		s := parts[i].store
		set, value = s.hooks, s.at(slabs[i], at)
		w.track(e, s, value, unborn)
	}
	if init != nil {
		w.initialize(init, n, e)
	}
	if init != nil || len(pl.waking) > 1 || set.loads {
		w.wake(base)
	} else {
		w.awaken(base, e, set, value)
	}
	w.transit = w.transit[:base]
	w.Leave()
	return e
}

func (w *World) initialize(init func(int, Entity), n int, e Entity) {
	defer func() {
		if value := recover(); value != nil {
			w.Recovered(&Site{Kind: "SpawnMany"}, e, value)
		}
	}()
	init(n, e)
}
