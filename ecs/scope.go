package ecs

import "github.com/tendon/tendon/internal/core"

// Scope owns what is registered on it: systems, subscriptions, timers and tasks
// end with it. A *World, a *systems.Module and the result of [World.Owner] are
// scopes. Registering on one that has ended does nothing.
type Scope = core.Scope

// Owner returns the scope that ends when e is destroyed, after its Destroy
// systems have run.
//
// What a component's own Awake, Load or Start system registers on it ends with
// that component instead. What Load registers also ends just before that Load
// runs again.
func (w *World) Owner(e Entity) Scope { return (*core.World)(w).Owner(e) }

// WorldOf returns the world that s belongs to, for code that takes any scope.
func WorldOf(s Scope) *World { return (*World)(core.WorldOf(s)) }

// Defer runs fn when a registration made on s now would end, last first. If s
// has ended, it runs fn at once.
func Defer(s Scope, fn func()) { core.Defer(s, fn) }
