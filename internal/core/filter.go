package core

import (
	"reflect"
	"slices"
)

// Filter narrows a query. The zero value lets everything through.
type Filter struct {
	op     FilterOp
	typ    reflect.Type
	parts  []Filter
	accept func([]reflect.Type) bool
}

// FilterOp is the kind of a filter.
type FilterOp uint8

// The kinds of filter.
const (
	AllOf FilterOp = iota
	AnyOf
	With
	Without
	Not
	Exact
	IncludeDisabled
	withLayout
)

// NewFilter returns a filter on a type or over other filters.
func NewFilter(op FilterOp, t reflect.Type, parts ...Filter) Filter {
	return Filter{op: op, typ: t, parts: slices.Clone(parts)}
}

// NewLayoutFilter returns a filter on an entity's whole set of types.
func NewLayoutFilter(accept func([]reflect.Type) bool) Filter {
	if accept == nil {
		panic("ecs: WithLayout got nil; pass a function")
	}
	return Filter{op: withLayout, accept: accept}
}

// condition is a filter bound to a world's stores.
type condition struct {
	op    FilterOp
	store *Store
	parts []condition
	// allowed lists the stores that an exact match may be in.
	allowed  []*Store
	verdicts *verdicts
}

// narrow adds filters that every match must pass.
func (q *Query) narrow(filters []Filter) {
	for _, f := range filters {
		q.require(f)
	}
	allowExactly(q.conditions, q.all)
}

func (q *Query) require(f Filter) {
	switch f.op {
	case AllOf:
		for _, part := range f.parts {
			q.require(part)
		}
	case IncludeDisabled:
		q.disabledToo = true
	case With:
		q.all = append(q.all, q.w.Store(f.typ))
	default:
		q.conditions = append(q.conditions, q.w.bind(f))
	}
}

func (w *World) bind(f Filter) condition {
	c := condition{op: f.op}
	switch f.op {
	case With, Without:
		c.store = w.Store(f.typ)
	case withLayout:
		c.verdicts = &verdicts{w: w, accept: f.accept}
	case IncludeDisabled:
		panic("ecs: AnyOf or Not got IncludeDisabled, which applies to a whole query; pass it beside them")
	}
	for _, part := range f.parts {
		if bound := w.bind(part); f.op == AllOf && part.op == AllOf {
			c.parts = append(c.parts, bound.parts...)
		} else {
			c.parts = append(c.parts, bound)
		}
	}
	return c
}

// allowExactly tells each Exact in a group of conditions that must all hold what
// is asked for: around the group, and by the other conditions in it.
func allowExactly(group []condition, around []*Store) {
	for i := range group {
		c := &group[i]
		if c.op != Exact && len(c.parts) == 0 {
			continue
		}
		allowed := asked(asked(slices.Clone(around), group[:i]), group[i+1:])
		switch c.op {
		case Exact:
			c.allowed = allowed
		case AllOf:
			allowExactly(c.parts, allowed)
		default:
			for j := range c.parts {
				allowExactly(c.parts[j:j+1], allowed)
			}
		}
	}
}

// asked appends the stores that conditions ask for through With.
func asked(stores []*Store, conditions []condition) []*Store {
	for _, c := range conditions {
		if c.op == With {
			stores = append(stores, c.store)
		} else if c.op != Not {
			stores = asked(stores, c.parts)
		}
	}
	return stores
}

// filter returns those of a page's slots that pass the query's conditions.
func (q *Query) filter(p *page, slots uint64) uint64 { return passAll(q.conditions, p, slots) }

func passAll(conditions []condition, p *page, slots uint64) uint64 {
	for i := range conditions {
		if c := &conditions[i]; c.op == Without {
			slots &^= c.store.bits(p.index)
		} else {
			slots = c.pass(p, slots)
		}
	}
	return slots
}

// pass returns those of a page's slots that pass.
func (c *condition) pass(p *page, slots uint64) (passed uint64) {
	switch c.op {
	case With:
		return slots & c.store.bits(p.index)
	case AnyOf:
		for i := range c.parts {
			passed |= passAll(c.parts[i:i+1], p, slots)
		}
		return passed
	case Not:
		return slots &^ passAll(c.parts, p, slots)
	case Exact:
		for s := range p.stores() {
			if !s.hidden && !slices.Contains(c.allowed, s) {
				slots &^= s.bits(p.index)
			}
		}
		return slots
	case withLayout:
		return c.verdicts.pass(p, slots)
	}
	return passAll(c.parts, p, slots)
}
