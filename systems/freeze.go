package systems

import (
	"time"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/internal/core"
)

// Freeze holds game time still for the next d of Tick's steps, as for a hit-stop.
// Systems go on running, with a Delta of zero, and the time scale is left alone.
//
// It replaces a freeze that is under way, and a d of zero or less ends one. A
// freeze is saved, and waits while the world is paused.
func Freeze(w *ecs.World, d time.Duration) {
	(*core.World)(w).MustBeSerial("Freeze")
	ecs.Resource[core.Freeze](w).Left = max(d, 0)
}

// FreezeLeft returns how much of the last [Freeze] is still to come.
func FreezeLeft(w *ecs.World) time.Duration {
	if f := (*core.World)(w).Freeze(); f != nil {
		return f.Left
	}
	return 0
}
