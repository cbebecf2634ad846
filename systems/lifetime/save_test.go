package lifetime_test

import (
	"testing"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/internal/kittest"
	"github.com/tendon/tendon/systems/lifetime"
)

func TestLifetimesGoOnAfterASaveOrAReload(t *testing.T) {
	kittest.GoesOnAlike(t, 6, func(w *ecs.World, _ int) {
		w.Spawn(components.Lifetime{Left: 3 * kittest.Step})
	}, lifetime.Module, kittest.Logging[components.Expired])
}
