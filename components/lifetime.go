package components

import (
	"time"

	"github.com/tendon/tendon/ecs"
)

// Lifetime has the lifetime module destroy its entity after some game time.
type Lifetime struct {
	// Left counts down. It may be changed at any time.
	Left time.Duration
}

// Expired is published just before an entity is destroyed because its
// [Lifetime] ran out. A handler spares the entity by raising Left above zero
// or by removing the Lifetime.
type Expired struct{ Entity ecs.Entity }

// Target returns the entity whose time is up.
func (x Expired) Target() ecs.Entity { return x.Entity }
