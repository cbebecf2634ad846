package systems

import (
	"cmp"
	"context"
	"iter"
	"log/slog"
	"reflect"
	"time"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/internal/core"
)

// Site says which system, handler, timer or task something is.
type Site struct {
	// Kind is the call that registered it, such as "Awake", "On", "Subscribe",
	// "After" or "Go". In a trace, an event itself has the kind "Publish".
	Kind string
	// Name is what [Named] gave it, or else the name of its function.
	Name   string
	Module string
	// Component and Event are its types, where it has them.
	Component, Event reflect.Type
}

func siteOf(s *core.Site) Site { return Site{s.Kind, s.Label(), s.Module, s.Component, s.Event} }

// String describes the site as faults do.
func (s Site) String() string {
	return (&core.Site{Kind: s.Kind, Name: s.Name, Module: s.Module, Component: s.Component, Event: s.Event}).String()
}

// Registration is one live system, handler, timer or task.
type Registration struct {
	Site
	// Owner is the entity whose scope it is on, if any.
	Owner ecs.Entity
	// Left is the game time until a timer fires or a sleeping task wakes.
	Left time.Duration
}

// Registered lists the systems, handlers, timers and tasks of a world: its own,
// then each module's, then each entity's.
func Registered(w *ecs.World) (all []Registration) {
	for _, info := range (*core.World)(w).Registered() {
		all = append(all, Registration{siteOf(info.Site), info.Scope.Entity, info.Left})
	}
	return all
}

// Record is one traced call or event.
type Record struct {
	// ID rises in the order that records begin. Cause is the ID of the one that
	// led to this one, also through a queue, a timer or a wait, or zero.
	ID, Cause uint64
	Tick      uint64
	Site
	Entity ecs.Entity
	// Duration includes the records nested in this one.
	Duration time.Duration
}

// TraceOptions adjusts a trace. The zero value is useful.
type TraceOptions struct {
	// Size is how many of the latest records are kept. The default is 4,096.
	Size int
	// PassesOnly records each update system once per tick, with its whole time,
	// instead of once per entity.
	PassesOnly bool
}

// Trace records a world's lifecycle calls and events.
type Trace struct {
	w    *core.World
	ring core.Trace
}

// StartTrace starts recording, in place of any trace that is running. A world
// without a trace pays nothing for the feature.
func StartTrace(w *ecs.World, options TraceOptions) *Trace {
	size := cmp.Or(max(options.Size, 0), 4096)
	t := &Trace{(*core.World)(w), core.Trace{Ring: make([]core.Span, size), PassesOnly: options.PassesOnly}}
	t.w.SetTrace(&t.ring)
	return t
}

// Stop ends the recording. The records stay.
func (t *Trace) Stop() {
	if t.w.Trace() == &t.ring {
		t.w.SetTrace(nil)
	}
}

// Records yields the kept records with an ID above after, oldest first. Pass
// zero for all, or the last ID seen for what is new.
func (t *Trace) Records(after uint64) iter.Seq[Record] {
	return func(yield func(Record) bool) {
		ring := &t.ring
		lost := ring.Last - min(ring.Last-ring.First, uint64(len(ring.Ring)))
		for id, last := max(after, lost)+1, ring.Last; id <= last; id++ {
			if s := ring.Span(id); s.ID == id && !yield(Record{s.ID, s.Cause, s.Tick, siteOf(&s.Site), s.Entity, s.Duration}) {
				return
			}
		}
	}
}

// Log writes the kept records to logger, at level Info.
func (t *Trace) Log(logger *slog.Logger) {
	for r := range t.Records(0) {
		logger.LogAttrs(context.Background(), slog.LevelInfo, r.String(),
			slog.Uint64("id", r.ID), slog.Uint64("cause", r.Cause), slog.Uint64("tick", r.Tick),
			slog.String("entity", r.Entity.String()), slog.Duration("duration", r.Duration))
	}
}
