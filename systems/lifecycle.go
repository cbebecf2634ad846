package systems

import (
	"reflect"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/internal/core"
)

// Awake calls fn once for each new T, before Spawn or Add returns. All values of
// the spawn, and its parent, are in place. Components awake in the order given,
// required ones first.
func Awake[T any](s ecs.Scope, fn func(w *ecs.World, e ecs.Entity, c *T), opts ...Option) {
	addHook(s, "Awake", core.Awake, fn, opts)
}

// Load calls fn whenever what derives from code or files must be built: after
// the Awake systems of a Spawn or Add, after a save is read, after [Reload], and
// for the components that exist when its module is installed.
//
// Load never doubles anything. What fn registers ends, and the entities that it
// spawns are destroyed, just before it runs again or when its component goes.
// Neither is saved.
func Load[T any](s ecs.Scope, fn func(w *ecs.World, e ecs.Entity, c *T), opts ...Option) {
	addHook(s, "Load", core.Load, fn, opts)
}

// Start calls fn once for each T, in the first tick that begins after it was
// made and finds it enabled.
func Start[T any](s ecs.Scope, fn func(w *ecs.World, e ecs.Entity, c *T), opts ...Option) {
	addHook(s, "Start", core.Start, fn, opts)
}

// Destroy calls fn exactly once for each T that goes, however it does: by
// Remove, replacement by Add, Destroy, a parent's Destroy, Clear or Close. A T
// whose Awake turn never came is left out.
func Destroy[T any](s ecs.Scope, fn func(w *ecs.World, e ecs.Entity, c *T), opts ...Option) {
	addHook(s, "Destroy", core.Destroy, fn, opts)
}

func addHook[T any](s ecs.Scope, kind string, phase core.Phase, fn func(*ecs.World, ecs.Entity, *T), opts []Option) {
	w, options := core.WorldOf(s), collect(kind, opts, "Where")
	store, call := core.StoreOf[T](w), fn
	if wanted := gate(w, store, options); wanted != nil {
		call = func(w *ecs.World, e ecs.Entity, c *T) {
			if wanted(e) {
				fn(w, e, c)
			}
		}
	}
	site := core.Site{Kind: kind, Name: options.Name, Component: reflect.TypeFor[T](), Code: core.CodeOf(fn)}
	core.AddHook(s, store, phase, site, options, core.Untyped(call), scheduleOf(w).changed)
}

// gate returns the test for the options Where and If, or nil if there are none.
func gate(w *core.World, store *core.Store, options core.Options) func(ecs.Entity) bool {
	if len(options.Filters)+len(options.Conditions) == 0 {
		return nil
	}
	q := w.NewQuery(options.Filters, store)
	return func(e ecs.Entity) bool { return options.Allow(w) && q.Passes(e) }
}
