package core

import "time"

// Span is one recorded call or event.
type Span struct {
	// ID counts from one. Cause is the ID of the span that led to this one.
	ID, Cause uint64
	Tick      uint64
	Site      Site
	Entity    Entity
	Duration  time.Duration
}

// Trace is a ring of the latest spans.
type Trace struct {
	Ring []Span
	// First and Last are the IDs before its first span and of its latest.
	First, Last uint64
	// PassesOnly records an update system once per tick, not once per entity.
	PassesOnly bool
	// cause is the span under way.
	cause uint64
	epoch time.Time
}

// OpenSpan is a span that has not ended.
type OpenSpan struct {
	trace     *Trace
	id, outer uint64
	start     time.Duration
}

// SetTrace starts recording into t or, if t is nil, stops.
func (w *World) SetTrace(t *Trace) {
	w.MustBeSerial("tracing")
	if w.trace != nil {
		w.lastSpan = w.trace.Last
	}
	w.trace, w.tracing = t, 0
	if t != nil {
		t.epoch, t.First, t.Last, w.tracing = time.Now(), w.lastSpan, w.lastSpan, 1
	}
	w.restrict(&w.tracing, 0)
	// A pass under way changes between single steps and batches.
	w.Interrupt()
}

// Trace returns the running trace, or nil.
func (w *World) Trace() *Trace { return w.trace }

// Cause returns the ID of the span under way, or zero.
func (w *World) Cause() uint64 {
	if w.trace == nil {
		return 0
	}
	return w.trace.cause
}

// SwapCause makes id the cause of the spans that follow, and returns the old one.
func (w *World) SwapCause(id uint64) (old uint64) {
	if w.trace != nil {
		old, w.trace.cause = w.trace.cause, id
	}
	return old
}

// BeginSpan records the start of a call, if a trace is running.
func (w *World) BeginSpan(site *Site, e Entity) OpenSpan {
	t := w.trace
	if t == nil {
		return OpenSpan{}
	}
	t.Last++
	*t.Span(t.Last) = Span{ID: t.Last, Cause: t.cause, Tick: w.clock.Ticks, Site: *site, Entity: e}
	open := OpenSpan{t, t.Last, t.cause, time.Since(t.epoch)}
	t.cause = t.Last
	return open
}

// EndSpan records the end of a call.
func (w *World) EndSpan(open OpenSpan) {
	if t := open.trace; t != nil {
		if span := t.Span(open.id); span.ID == open.id {
			span.Duration = time.Since(t.epoch) - open.start
		}
		t.cause = open.outer
	}
}

// Span returns the place in the ring for an ID.
func (t *Trace) Span(id uint64) *Span { return &t.Ring[id%uint64(len(t.Ring))] }
