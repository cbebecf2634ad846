package ecs

import (
	"errors"
	"iter"

	"github.com/tendon/tendon/internal/core"
)

// World holds entities, their components, resources, and all that is registered
// on it. Worlds share nothing.
type World core.World

// Entity is a handle to an entity: 8 bytes, comparable, and safe to keep. Once
// its entity is destroyed it stays dead. The zero value stands for no entity.
//
// It has the methods IsZero, String, Compare for sorting, and Index for tables.
type Entity = core.Entity

// ErrClosed is returned for the use of a world after [World.Close].
var ErrClosed = errors.New("the world is closed; make a new one")

// NewWorld returns an empty world.
func NewWorld() *World { return (*World)(core.NewWorld()) }

// Spawn makes an entity from component values and, optionally, [ChildOf]. Its
// Awake and Load systems have run when Spawn returns. If a type is given twice,
// the last value wins.
//
// The handle is dead if the parent is, if an Awake system destroyed the entity,
// and during Clear and after Close. Spawn panics on a pointer, nil, a bare
// Entity or a []any.
func (w *World) Spawn(components ...any) Entity { return (*core.World)(w).Spawn(components) }

// Destroy destroys e and its descendants, children first. It does nothing if e
// is dead. While e's Destroy systems run, Alive is false, but its components and
// its ancestors' can still be read.
func (w *World) Destroy(e Entity) { (*core.World)(w).Destroy(e) }

// DestroyLater destroys e at the end of this tick or, outside one, the next.
func (w *World) DestroyLater(e Entity) { (*core.World)(w).DestroyLater(e) }

// Alive reports whether e has been spawned and not destroyed.
func (w *World) Alive(e Entity) bool { return (*core.World)(w).Alive(e) }

// Len returns the number of live entities, disabled ones included.
func (w *World) Len() int { return (*core.World)(w).Len() }

// Disable hides e and its descendants from queries, tick systems, On and OnAll.
// Get, Load, Destroy, timers and tasks still work on them.
func (w *World) Disable(e Entity) { (*core.World)(w).SetEnabled(e, false) }

// Enable undoes Disable for e itself. It stays hidden while an ancestor is disabled.
func (w *World) Enable(e Entity) { (*core.World)(w).SetEnabled(e, true) }

// Enabled reports whether e is alive, and neither it nor an ancestor is disabled.
func (w *World) Enabled(e Entity) bool { return (*core.World)(w).Enabled(e) }

// Clear destroys every entity. Resources and systems stay.
func (w *World) Clear() { (*core.World)(w).Clear() }

// Close destroys every entity, then ends every scope. It returns the faults
// that no Tick has reported. Closing again does nothing more.
func (w *World) Close() error { return (*core.World)(w).Close() }

// Delta returns this tick's length in seconds of game time: scaled, and zero
// while the world is paused.
func (w *World) Delta() float64 { return (*core.World)(w).Delta() }

// Resource returns the world's one T, which is zero on first use. The pointer
// is good for as long as the world.
func Resource[T any](w *World) *T { return core.Resource[T]((*core.World)(w)) }

// Entities yields the enabled entities that pass the filters, whatever their
// components. It follows the rules of a query's loop.
func (w *World) Entities(filters ...Filter) iter.Seq[Entity] {
	q := (*core.World)(w).NewQuery(filters)
	return func(yield func(Entity) bool) { q.Begin().Entities()(yield) }
}
