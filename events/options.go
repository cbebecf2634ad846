package events

import "github.com/tendon/tendon/internal/core"

// Option adjusts a handler or a task. It is the same type as systems.Option, so
// these also work on systems.On and OnAll, and systems.Named works here. Giving
// an option to a call that has no use for it panics.
type Option = core.Option

// Priority runs a handler before those of lower priority. The default is zero.
func Priority(n int) Option {
	return core.NewOption("Priority", func(o *core.Options) { o.Priority = n })
}

// Once cancels a handler just before its first call.
func Once() Option { return core.NewOption("Once", func(o *core.Options) { o.Once = true }) }

// Transient marks a handler, system or task as fine to lose in a save. Without
// it, saving fails on one that no setup or Load would make again.
func Transient() Option {
	return core.NewOption("Transient", func(o *core.Options) { o.Transient = true })
}
