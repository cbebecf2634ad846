package systems

import (
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/internal/core"
)

// Option adjusts a system. It is the same type as events.Option. Giving an
// option to a call that has no use for it panics, or fails Install.
type Option = core.Option

// Named gives a system, handler or task a name, for [Before], [After], faults
// and traces. Several systems may share one.
func Named(name string) Option {
	return core.NewOption("Named", func(o *core.Options) { o.Name = name })
}

// Before moves a system ahead of those with the given name, or of the given
// module. The name must be known by the end of the setup, or else by the next
// tick. For Awake, Load and Destroy, it is one of the same component type.
func Before(name string) Option {
	return core.NewOption("Before", func(o *core.Options) { o.Before = append(o.Before, name) })
}

// After is the opposite of [Before].
func After(name string) Option {
	return core.NewOption("After", func(o *core.Options) { o.After = append(o.After, name) })
}

// Last runs a system after those of its phase that lack this option, whenever
// they are installed.
func Last() Option { return core.NewOption("Last", func(o *core.Options) { o.Last = true }) }

// Late moves [EachTick], or an Update of several components or over runs, among
// the [LateUpdate] systems.
func Late() Option { return core.NewOption("Late", func(o *core.Options) { o.Late = true }) }

// Where limits a system to the entities that pass the filters.
func Where(filters ...ecs.Filter) Option {
	return core.NewOption("Where", func(o *core.Options) { o.Filters = append(o.Filters, filters...) })
}

// If skips a system whenever condition is false at its turn.
func If(condition func(w *ecs.World) bool) Option {
	if condition == nil {
		panic("systems: If got a nil function; pass the condition")
	}
	return core.NewOption("If", func(o *core.Options) {
		o.Conditions = append(o.Conditions, func(w *core.World) bool { return condition((*ecs.World)(w)) })
	})
}

// WhilePaused keeps an update system running while the world is paused. On a
// task, it makes paused ticks count for NextTick and Until.
func WhilePaused() Option {
	return core.NewOption("WhilePaused", func(o *core.Options) { o.WhilePaused = true })
}

// Parallel runs an update system on every core, under the rules of
// [ecs.Query.EachParallel]: it may touch only its own entity's components.
// With [UpdateRuns], sharing out the work may cut runs shorter.
func Parallel() Option {
	return core.NewOption("Parallel", func(o *core.Options) { o.Parallel = true })
}

// Bubble sends an event whose target lacks the component to the nearest
// ancestor that has it. It is for [On].
func Bubble() Option { return core.NewOption("Bubble", func(o *core.Options) { o.Bubble = true }) }

// collect applies the options of an ordered system of the given kind.
func collect(kind string, opts []Option, alsoTakes ...string) core.Options {
	return core.Collect(kind, opts, append([]string{"Named", "Before", "After", "Last", "If", "Transient"}, alsoTakes...)...)
}
