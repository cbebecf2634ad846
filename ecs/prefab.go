package ecs

import "github.com/tendon/tendon/internal/core"

// Prefab is a set of component values to spawn entities from.
//
// Each entity gets copies of its own: slices and maps are copied at any depth,
// and a type with a Clone method that returns its own type is copied by it.
// What other pointers point to is shared.
type Prefab core.Prefab

// Prefab returns a prefab with copies of the given values, which are as for Spawn.
func (w *World) Prefab(components ...any) *Prefab {
	return (*Prefab)((*core.World)(w).NewPrefab(components))
}

// Spawn is [World.Spawn] with the prefab's values. An override replaces the
// value of its type, or adds a component.
func (p *Prefab) Spawn(overrides ...any) Entity { return (*core.Prefab)(p).Spawn(overrides) }

// SpawnMany spawns n entities, one after the other. Unless init is nil, it is
// called for each when its values are in place and before its Awake systems.
//
// Go allocates for a variable that is passed as an override. Writing the value
// through [Get] in init does not.
func (p *Prefab) SpawnMany(n int, init func(i int, e Entity)) {
	(*core.Prefab)(p).SpawnMany(n, init)
}
