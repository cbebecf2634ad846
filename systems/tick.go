package systems

import (
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/internal/bus"
	"github.com/tendon/tendon/internal/core"
)

// Tick advances the world by dt, through the phases in the package comment.
//
// It returns the faults since the last Tick, joined, with any mistake in the
// order of systems. The tick has run in full all the same, and the game can go on.
// A negative dt, a closed world or a call from a system is an error and does nothing.
func Tick(w *ecs.World, dt time.Duration) error {
	cw := (*core.World)(w)
	switch {
	case cw.Closed():
		return errors.Join(fmt.Errorf("systems: cannot Tick: %w", ecs.ErrClosed), cw.TakeFaults())
	case cw.Depth() > 0 || cw.Ticking():
		return errors.New("systems: Tick was called from a system, handler or task of the same world; call it from the game loop")
	case dt < 0:
		return fmt.Errorf("systems: Tick got the negative step %v; pass zero or more", dt)
	}
	s, events := scheduleOf(cw), bus.Of(cw)
	errs := s.newMistakes()

	cw.BeginTick(dt)
	events.BeginTick()
	s.runStarts()
	s.run(updatePhase)
	events.DeliverQueued()
	s.run(changePhase)
	s.run(latePhase)
	cw.DestroyDoomed()
	cw.EndTick()

	if s.reloadDue {
		if s.reloadDue = false; !cw.Closed() {
			errs = append(errs, Reload(w))
		}
	}
	events.EndTick()
	if errs == nil {
		return cw.TakeFaults()
	}
	return errors.Join(append(errs, cw.TakeFaults())...)
}

func (s *schedule) runStarts() {
	s.sort()
	for _, h := range s.starts {
		s.w.Enter()
		h.RunStart()
		s.w.Leave()
	}
}

func (s *schedule) run(phase phase) {
	s.sort()
	for _, p := range s.passes[phase] {
		p.run()
	}
}

// Now returns the game time that has passed: the sum of every tick's scaled step.
func Now(w *ecs.World) time.Duration { return (*core.World)(w).Clock().Now }

// Ticks returns the number of ticks that have begun, paused ones included.
func Ticks(w *ecs.World) uint64 { return (*core.World)(w).Clock().Ticks }

// Step returns how far this tick moved [Now]: [ecs.World.Delta] as an exact duration.
func Step(w *ecs.World) time.Duration { return (*core.World)(w).Clock().Step }

// RealDelta returns this tick's step in seconds, whatever the time scale or pause.
func RealDelta(w *ecs.World) float64 { return (*core.World)(w).Clock().RealDelta }

// SetPaused stops or restarts the clock, from the next tick on. While it is
// stopped, timers and sleeping tasks wait, and only update systems with
// [WhilePaused] run. Events, Start, Change and DestroyLater go on.
func SetPaused(w *ecs.World, paused bool) {
	(*core.World)(w).MustBeSerial("SetPaused")
	(*core.World)(w).Clock().Pause = paused
}

// Paused returns what [SetPaused] was last given.
func Paused(w *ecs.World) bool { return (*core.World)(w).Clock().Pause }

// SetTimeScale makes game time pass scale times as fast as Tick's steps, from
// the next tick on. It panics unless scale is finite and not negative.
func SetTimeScale(w *ecs.World, scale float64) {
	if !(scale >= 0) || math.IsInf(scale, 1) {
		panic(fmt.Sprintf("systems: SetTimeScale got %v; pass a finite number that is zero or more", scale))
	}
	(*core.World)(w).MustBeSerial("SetTimeScale")
	(*core.World)(w).Clock().Scale = scale
}

// TimeScale returns the time scale, which is 1 at first.
func TimeScale(w *ecs.World) float64 { return (*core.World)(w).Clock().Scale }
