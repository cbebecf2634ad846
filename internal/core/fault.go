package core

import (
	"errors"
	"fmt"
	"log/slog"
	"path"
	"reflect"
	"runtime"
	"runtime/debug"
	"strings"
)

// Fault is a panic, or an error that nobody else could take, from a system,
// handler or task. It stands for all failures of that site since the last report.
type Fault struct {
	// System describes the system, handler or task: its kind, its name or
	// function, its module, and its component and event types.
	System string
	// Entity is the entity of the first failure, if it had one.
	Entity Entity
	// Value is what the first failure panicked with or returned.
	Value any
	// Stack is the goroutine's stack at the first failure, if it was a panic.
	Stack string
	// Count is the number of failures.
	Count int
}

// Error names the site, the entity and the cause, in one line.
func (f *Fault) Error() string {
	text := f.System
	if !f.Entity.IsZero() {
		text += " on " + f.Entity.String()
	}
	text = fmt.Sprintf("%s: %v", text, f.Value)
	if f.Count > 1 {
		text += fmt.Sprintf(" (%d times)", f.Count)
	}
	return text
}

// Unwrap returns Value if that is an error.
func (f *Fault) Unwrap() error {
	err, _ := f.Value.(error)
	return err
}

// Site describes a piece of user code, for faults, traces and listings.
type Site struct {
	// Kind is the function that registered it, such as "Awake" or "Subscribe".
	Kind             string
	Name, Module     string
	Component, Event reflect.Type
	// Code is the address of its function, from CodeOf.
	Code uintptr
	// Place tells apart sites that share a function. It is zero for those that
	// exist once per entity or per call, which count as one site.
	Place Place
}

// CodeOf returns the address of a function's code.
func CodeOf[F any](fn F) uintptr { return reflect.ValueOf(fn).Pointer() }

// Label returns the site's name, or else its function's.
func (s *Site) Label() string {
	if fn := runtime.FuncForPC(s.Code); s.Name == "" && fn != nil {
		return strings.TrimSuffix(path.Base(fn.Name()), "-fm")
	}
	return s.Name
}

// Source returns the file and line of the site's function.
func (s *Site) Source() string {
	fn := runtime.FuncForPC(s.Code)
	if fn == nil {
		return ""
	}
	file, line := fn.FileLine(s.Code)
	return fmt.Sprintf("%s:%d", path.Base(file), line)
}

func (s *Site) String() string {
	text := s.Kind
	switch {
	case s.Component != nil && s.Event != nil:
		text += fmt.Sprintf("[%v, %v]", s.Component, s.Event)
	case s.Component != nil:
		text += fmt.Sprintf("[%v]", s.Component)
	case s.Event != nil:
		text += fmt.Sprintf("[%v]", s.Event)
	}
	if label := s.Label(); label != "" {
		text += " " + label
	}
	if s.Module != "" {
		text += fmt.Sprintf(" of module %q", s.Module)
	}
	return text
}

type faults struct {
	// sites has an entry for each site that was logged: its unreported fault, or nil.
	sites      map[Site]*Fault
	unreported []Site
}

func stack() string { return string(debug.Stack()) }

// Recovered records a recovered panic. A deferred function calls it with the
// result of recover, which is nil when the goroutine is exiting.
func (w *World) Recovered(site *Site, e Entity, value any) {
	if value == nil {
		return
	}
	trace := ""
	if w.sites[*site] == nil {
		trace = stack()
	}
	w.Report(site, e, value, trace)
}

// Report records a failure. While a chain is abandoned, further failures are
// its consequences and are left out.
func (w *World) Report(site *Site, e Entity, value any, stack string) {
	if w.abandoned > 0 {
		return
	}
	fault, logged := w.sites[*site]
	if fault != nil {
		fault.Count++
		return
	}
	fault = &Fault{System: site.String(), Entity: e, Value: value, Stack: stack, Count: 1}
	if w.sites == nil {
		w.sites = map[Site]*Fault{}
	}
	w.sites[*site] = fault
	w.unreported = append(w.unreported, *site)
	if !logged {
		slog.Error("tendon: fault", "error", fault.Error(), "source", site.Source(), "stack", stack)
	}
}

// TakeFaults returns the faults since it was last called, joined.
func (w *World) TakeFaults() error {
	if len(w.unreported) == 0 {
		return nil
	}
	errs := make([]error, len(w.unreported))
	for i, site := range w.unreported {
		errs[i], w.sites[site] = w.sites[site], nil
	}
	w.unreported = nil
	return errors.Join(errs...)
}

// Guard runs fn and turns its panic into a fault at site.
func (w *World) Guard(site *Site, e Entity, fn func()) {
	defer func() { w.Recovered(site, e, recover()) }()
	if w.trace != nil {
		defer w.EndSpan(w.BeginSpan(site, e))
	}
	fn()
}
