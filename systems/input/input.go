package input

import (
	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
)

// An Action names something that a player can do, such as "fire". It has a value
// from 0 to 1. Keys give 0 or 1, and sticks and triggers what lies between.
type Action string

// Pressed is published in the tick in which a player presses an action.
type Pressed struct {
	Player int
	Action Action
}

// Key routes the event by its action.
func (p Pressed) Key() Action { return p.Action }

// Released is published once for each [Pressed], when that press ends.
type Released struct {
	Player int
	Action Action
}

// Key routes the event by its action.
func (r Released) Key() Action { return r.Action }

// Module moves input on at each tick, paused or not, and publishes its events,
// in the system "input.advance". Install it before the modules that read input.
// The engine does so in every scene.
func Module(m *systems.Module) {
	s := ecs.Resource[state](m.World())
	if s.now == nil {
		// A save tells nil from empty, and whether input was ever fed must not show in it.
		s.now, s.next.Signals = []status{}, append([]Signal{}, s.next.Signals...)
	}
	systems.EachTick(m, func(w *ecs.World) {
		s.replayTick()
		s.recordTick()
		s.advance()
		for _, a := range s.now {
			if a.released {
				events.Publish(w, Released{a.player, a.action})
			}
			if a.pressed {
				events.Publish(w, Pressed{a.player, a.action})
			}
		}
	}, systems.Named("input.advance"), systems.WhilePaused())
}

// Pointer returns where the mouse or the first touch is, in the screen's logical units.
func Pointer(w *ecs.World) components.Vec2 {
	s := ecs.Resource[state](w)
	return components.V(s.x, s.y)
}

// MovePointer puts the pointer at a place from the next tick on. A place that is
// not finite is ignored.
func MovePointer(w *ecs.World, at components.Vec2) {
	if s := ecs.Resource[state](w); !s.replaying() && at.IsFinite() {
		s.next.X, s.next.Y = at.XY()
	}
}
