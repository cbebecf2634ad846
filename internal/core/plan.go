package core

import (
	"fmt"
	"reflect"
	"slices"
)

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
	// keys has the types of the arguments.
	keys []TypeKey
	kind *kind
	// parts is in the order of the kind's stores. waking lists the positions of
	// those with systems, in the order of their Awake.
	parts  []part
	waking []int
	// waker is the store of the last in waking, and wakerAt its position.
	waker   *Store
	wakerAt int
	// parentArg is the position of the ChildOf argument, or -1.
	parentArg int
	// shares is set if a stored value holds memory that each spawn must copy.
	shares bool
	// usual is set if there is no parent, no such memory and at most one in waking.
	usual bool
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

// planFor returns the plan for args, which is usually that of the last spawn.
func (p *Prefab) planFor(args []any) (pl *plan) {
	Inline(func() {
		if pl = p.last; !pl.fits(p.w, args) {
			pl = p.findPlan(args)
		}
	})
	return pl
}

func (p *Prefab) findPlan(args []any) *plan {
	p.w.MustBeSerial("Spawn")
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
	p.last = n.plan
	return n.plan
}

func (p *Prefab) makePlan(args []any) *plan {
	w := p.w
	given, parentArg := w.merge("Spawn", p.values, args)
	all := w.completed(given)
	pl := &plan{epoch: w.planEpoch, parentArg: parentArg}
	pl.parts = slices.SortedFunc(slices.Values(all), func(a, b part) int { return byID(a.store, b.store) })
	var stores []*Store
	for _, part := range all {
		stores = append(stores, part.store)
		if part.store.hooks != nil {
			pl.waker, pl.wakerAt = part.store, indexOf(pl.parts, part.store)
			pl.waking = append(pl.waking, pl.wakerAt)
		}
		pl.shares = pl.shares || part.shares
	}
	pl.kind = w.kindOf(stores)
	pl.usual = parentArg < 0 && p.parent.IsZero() && !pl.shares && len(pl.waking) <= 1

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
		n, pl.keys = next, append(pl.keys, KeyOfValue(arg))
	}
	n.plan, p.last = pl, pl
	return pl
}

// fits reports whether the plan, which may be nil, is the one for args.
func (pl *plan) fits(w *World, args []any) bool {
	if pl == nil || pl.epoch != w.planEpoch || len(args) != len(pl.keys) {
		return false
	}
	for i := range args {
		if KeyOfValue(args[i]) != pl.keys[i] {
			return false
		}
	}
	return true
}
