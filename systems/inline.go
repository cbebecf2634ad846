package systems

import "github.com/tendon/tendon/events"

// These instances keep the hot paths inlined in other packages. The file of the
// same name in package ecs says how.
var (
	_ = Update[int]
	_ = UpdateRuns[int]
	_ = Change[int]
	_ = On[int, events.Targeted]
	_ = OnAll[int, int]
)
