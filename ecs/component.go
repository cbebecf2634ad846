package ecs

import "github.com/tendon/tendon/internal/core"

// Add gives e the component v, with any that T requires, and returns its
// pointer once its Awake and Load systems have run. If e has a T, that one is
// destroyed first: to update a component, write through [Get].
//
// It returns nil if e is dead, or if a system took the component away again.
func Add[T any](w *World, e Entity, v T) *T {
	return core.Add(core.StoreOf[T]((*core.World)(w)), e, v)
}

// Get returns e's T, or nil. The pointer is good until the component is removed.
func Get[T any](w *World, e Entity) *T { return (*T)((*core.World)(w).FindIn((*T)(nil), e)) }

// Has reports whether e has a T.
func Has[T any](w *World, e Entity) bool { return (*core.World)(w).FindIn((*T)(nil), e) != nil }

// Remove takes away e's T, after its Destroy systems have run. It does nothing
// if e is dead or has none.
func Remove[T any](w *World, e Entity) { core.StoreOf[T]((*core.World)(w)).Remove(e) }

// Store reaches the components of one type without looking the type up.
type Store[T any] core.Store

// StoreOf returns the world's store for T. It is good for as long as the world.
func StoreOf[T any](w *World) *Store[T] { return (*Store[T])(core.StoreOf[T]((*core.World)(w))) }

// Get is [Get] for the store's type.
func (s *Store[T]) Get(e Entity) *T { return core.Get[T]((*core.Store)(s), e) }

// Has is [Has] for the store's type.
func (s *Store[T]) Has(e Entity) bool { return (*core.Store)(s).Has(e) }

// Add is [Add] for the store's type.
func (s *Store[T]) Add(e Entity, v T) *T { return core.Add((*core.Store)(s), e, v) }

// Remove is [Remove] for the store's type.
func (s *Store[T]) Remove(e Entity) { (*core.Store)(s).Remove(e) }

// Require makes every T that is spawned or added from now on, while s lasts,
// bring along the given components, unless its entity has or is given them. They
// awake before the T. Each gets a copy of its default, as from a [Prefab].
func Require[T any](s Scope, defaults ...any) {
	core.Require(s, core.StoreOf[T](core.WorldOf(s)), defaults)
}

// RequireAll is [Require] for every entity that is spawned, except that the
// components awake after the given ones. With a tag, its Awake and Destroy
// systems hear of every entity that comes or goes.
func RequireAll(s Scope, defaults ...any) { core.Require(s, nil, defaults) }
