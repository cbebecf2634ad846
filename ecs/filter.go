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

// AllOf passes the entities that pass all of the filters, for use within [AnyOf].
func AllOf(filters ...Filter) Filter { return core.NewFilter(core.AllOf, nil, filters...) }

// Exact passes the entities that have no component but those that the query
// asks for, as its own or through [With].
func Exact() Filter { return core.NewFilter(core.Exact, nil) }

// IncludeDisabled lets disabled entities match.
func IncludeDisabled() Filter { return core.NewFilter(core.IncludeDisabled, nil) }
