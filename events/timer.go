package events

import (
	"fmt"
	"time"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/internal/bus"
	"github.com/tendon/tendon/internal/core"
)

// Timer is a handle to a timer. It is plain data, so a component can hold it
// through a save. The zero value is a timer that has ended.
type Timer struct {
	id uint64 `save:"@timer"`
}

// After publishes ev at the start of the first tick by which d of game time has
// passed, unless s has ended. Timers that are due together fire by due time, then
// as they were made.
//
// A timer that a setup or Load makes again, with the same scope and event type,
// is the same timer: it keeps its time left, and stays ended if it has ended.
func After[E any](s ecs.Scope, d time.Duration, ev E) Timer { return Timer{bus.SetTimer(s, d, 0, ev)} }

// Every is [After], repeated without drift: a tick that spans three periods
// publishes ev three times. It panics unless period is positive.
func Every[E any](s ecs.Scope, period time.Duration, ev E) Timer {
	if period <= 0 {
		panic(fmt.Sprintf("events: Every got the period %v for %T; pass a positive one, or use systems.EachTick", period, ev))
	}
	return Timer{bus.SetTimer(s, period, period, ev)}
}

// Cancel ends the timer, unless it has ended.
func (t Timer) Cancel(w *ecs.World) {
	cw := (*core.World)(w)
	id := cw.TimerID(t.id)
	if origin := cw.Origin(); origin != nil {
		origin.ForgetTimer(id)
	}
	bus.Of(cw).CancelTimer(id)
}

// Running reports whether the timer will fire again.
func (t Timer) Running(w *ecs.World) bool {
	cw := (*core.World)(w)
	return bus.Of(cw).TimerRunning(cw.TimerID(t.id))
}

// Left returns the game time until the timer next fires, or zero if it has ended.
func (t Timer) Left(w *ecs.World) time.Duration {
	cw := (*core.World)(w)
	return bus.Of(cw).TimerLeft(cw.TimerID(t.id))
}
