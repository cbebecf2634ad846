package random_test

import (
	"testing"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/internal/kittest"
	"github.com/tendon/tendon/systems/random"
)

func TestStreamGoesOnAfterASaveOrAReload(t *testing.T) {
	kittest.GoesOnAlike(t, 4, func(w *ecs.World, _ int) {
		w.Spawn(components.Position(random.Of(w).InCircle(9)), random.New(random.Of(w).Uint64()))
	})
}
