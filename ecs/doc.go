// Package ecs holds a game's state: a world of entities, each a bag of plain Go
// values called components. Any type is a component, with no declaration.
//
// Changes are immediate and legal everywhere, in loops and handlers too. A
// component never moves, so its pointer is good until it is removed, and a dead
// handle stays dead. The same calls always give the same handles and order.
//
// One goroutine at a time uses a world.
//
// # By task
//
//   - Make entities: [World.Spawn], [World.Prefab], [Prefab.SpawnMany], [Require], [RequireAll].
//   - End them: [World.Destroy], [World.DestroyLater], [Query.DestroyAll], [World.Clear].
//   - Reach components: [Add], [Get], [Has], [Remove], and [StoreOf] in hot code.
//   - Loop: [NewQuery] to [NewQuery6], narrowed by a [Filter].
//   - Build trees: [ChildOf], [World.SetParent], [World.Children], [FindChild].
//   - Switch entities off and on: [World.Disable], [World.Enable].
//   - Keep one value per world: [Resource].
//   - Tie clean-up to a lifetime: [Scope], [World.Owner], [Defer].
//   - Debug: [Fault], [World.Stats], [World.Layouts], [World.Entities], [World.Components].
//
// Behaviour is added with packages systems and events.
package ecs

//go:generate go run ../internal/gen query.go.tmpl 6
