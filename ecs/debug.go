package ecs

import "github.com/tendon/tendon/internal/core"

// Stats counts what a world holds. Its fields are Entities, Slots (entity slots
// that have memory behind them) and Types, a [TypeStats] per type, sorted by name.
type Stats = core.Stats

// TypeStats counts the components of one type. Its fields are Type, Count and
// Bytes (the memory set aside for values, without what they point to).
type TypeStats = core.TypeStats

// Stats counts entities, and components and bytes per type.
func (w *World) Stats() Stats { return (*core.World)(w).Stats() }

// Layout counts the entities that have one set of components. Its fields are
// Types, sorted by name, and Count. It prints as "3 × [game.Health game.Orc]".
type Layout = core.Layout

// Layouts counts the live entities by the set of components that they have now,
// the commonest first. Other frameworks call such a set an archetype.
func (w *World) Layouts() []Layout { return (*core.World)(w).Layouts() }

// Components returns a pointer to each of e's components, sorted by type name.
// It is for tools that do not know the types.
func (w *World) Components(e Entity) []any { return (*core.World)(w).Components(e) }

// Fault is the error for a panic in a system, handler or task, or for a task's
// error that nobody waited for. Tick and Close return one per site that failed.
//
// Its fields are System (which one, with its module and types), Count, and for
// the first failure, Entity, Value (what it panicked with) and Stack. It unwraps
// to Value if that is an error.
type Fault = core.Fault

// Faults returns the faults in an error from Tick, Close, Install or Reload.
func Faults(err error) (faults []*Fault) {
	switch err := err.(type) { //nolint:errorlint // This is the walk over the error's tree.
	case *Fault:
		return []*Fault{err}
	case interface{ Unwrap() error }:
		return Faults(err.Unwrap())
	case interface{ Unwrap() []error }:
		for _, part := range err.Unwrap() {
			faults = append(faults, Faults(part)...)
		}
	}
	return faults
}
