package engine

import (
	"errors"
	"log/slog"
	"reflect"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/tendon/tendon/ecs"
)

// reportFaults shows what a world returned. It has logged its faults itself, but
// not its other errors, such as a mistake in the order of systems.
func (g *Game) reportFaults(err error) {
	switch one := err.(type) { //nolint:errorlint // This is the walk over joined errors.
	case *ecs.Fault:
		g.notices.add(one.System, one, g.ticks)
	case interface{ Unwrap() []error }:
		for _, part := range one.Unwrap() {
			g.reportFaults(part)
		}
	default:
		g.report(err)
	}
}

// report shows and logs an error.
func (g *Game) report(err error) {
	if err != nil {
		g.reportAt(err.Error(), err)
	}
}

func (g *Game) reportAt(site string, err error) {
	if !g.notices.add(site, err, g.ticks) {
		return
	}
	if fault := (*ecs.Fault)(nil); errors.As(err, &fault) {
		slog.Error(err.Error(), "stack", fault.Stack)
	} else {
		slog.Error(err.Error())
	}
}

// reportPanic is called while a draw system's panic is being recovered.
func (g *Game) reportPanic(system string, e ecs.Entity, value any) {
	if !g.notices.repeats(system, g.ticks) {
		g.reportAt(system, newFault(system, e, value))
	}
}

// guard calls fn, which is the game's own code, and returns a panic as a fault.
func guard(what string, fn func() error) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = newFault(what, ecs.Entity{}, value)
		}
	}()
	return fn()
}

func newFault(system string, e ecs.Entity, value any) *ecs.Fault {
	return &ecs.Fault{System: system, Entity: e, Value: value, Stack: string(debug.Stack()), Count: 1}
}

func funcName(fn any) string {
	name := runtime.FuncForPC(reflect.ValueOf(fn).Pointer()).Name()
	return name[strings.LastIndex(name, "/")+1:]
}
