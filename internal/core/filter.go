package core

import (
	"reflect"
	"slices"
)

// Filter narrows a query. The zero value lets everything through.
type Filter struct {
	op    FilterOp
	typ   reflect.Type
	parts []Filter
}

// FilterOp is the kind of a filter.
type FilterOp uint8

// The kinds of filter.
const (
	AllOf FilterOp = iota
	AnyOf
	With
	Without
	Exact
	IncludeDisabled
)

// NewFilter returns a filter on a type or over other filters.
func NewFilter(op FilterOp, t reflect.Type, parts ...Filter) Filter {
	return Filter{op, t, slices.Clone(parts)}
}

// condition is a filter bound to a world's stores.
type condition struct {
	op    FilterOp
	store *Store
	parts []condition
}

// require adds a filter that every match must pass.
func (q *Query) require(f Filter) {
	switch f.op {
	case AllOf:
		for _, part := range f.parts {
			q.require(part)
		}
	case Exact:
		q.exact = true
	case IncludeDisabled:
		q.disabledToo = true
	case With:
		q.all = append(q.all, q.bind(f).store)
	default:
		q.conditions = append(q.conditions, q.bind(f))
	}
}

func (q *Query) bind(f Filter) condition {
	c := condition{op: f.op}
	switch f.op {
	case With:
		c.store = q.w.Store(f.typ)
		q.named = append(q.named, c.store)
	case Without:
		c.store = q.w.Store(f.typ)
	case Exact, IncludeDisabled:
		panic("ecs: AnyOf got Exact or IncludeDisabled, which apply to a whole query; pass them beside it")
	}
	for _, part := range f.parts {
		c.parts = append(c.parts, q.bind(part))
	}
	return c
}

// match returns the slots of a page that pass.
func (c *condition) match(page uint32) (mask uint64) {
	switch c.op {
	case With:
		return c.store.bits(page)
	case Without:
		return ^c.store.bits(page)
	case AnyOf:
		for i := range c.parts {
			mask |= c.parts[i].match(page)
		}
		return mask
	}
	mask = fullPage
	for i := range c.parts {
		mask &= c.parts[i].match(page)
	}
	return mask
}
