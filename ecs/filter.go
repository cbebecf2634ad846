package ecs

import (
	"reflect"

	"github.com/tendon/tendon/internal/core"
)

// Filter narrows a query or a system. An entity has to pass all that are given.
type Filter = core.Filter

// With passes the entities that have a T.
func With[T any]() Filter { return core.NewFilter(core.With, reflect.TypeFor[T]()) }

// Without passes the entities that have no T.
func Without[T any]() Filter { return core.NewFilter(core.Without, reflect.TypeFor[T]()) }

// AnyOf passes the entities that pass at least one of the filters.
func AnyOf(filters ...Filter) Filter { return core.NewFilter(core.AnyOf, nil, filters...) }

// AllOf passes the entities that pass all of the filters, for use within [AnyOf] or [Not].
func AllOf(filters ...Filter) Filter { return core.NewFilter(core.AllOf, nil, filters...) }

// Not passes the entities that the filter does not.
func Not(filter Filter) Filter { return core.NewFilter(core.Not, nil, filter) }

// Exact passes the entities that have no component but those that the query
// asks for, as its own or through [With]. Within [AnyOf], what the other
// alternatives ask for does not count.
func Exact() Filter { return core.NewFilter(core.Exact, nil) }

// WithLayout passes the entities whose component types, as [World.Components]
// lists them, satisfy accept. A query asks once per set of types and remembers
// the answer, so accept must look at nothing else, and must not use the world.
// A panic in it is a fault, and counts as a no.
func WithLayout(accept func(types []reflect.Type) bool) Filter { return core.NewLayoutFilter(accept) }

// IncludeDisabled lets disabled entities match.
func IncludeDisabled() Filter { return core.NewFilter(core.IncludeDisabled, nil) }
