package particles_test

import (
	"testing"
	"time"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/internal/kittest"
	"github.com/tendon/tendon/systems/particles"
)

func TestParticlesGoOnAfterASaveOrAReload(t *testing.T) {
	kittest.GoesOnAlike(t, 8, func(w *ecs.World, tick int) {
		if tick == 1 {
			w.Spawn(particles.Emitter{Rate: 5, Effect: effect{Speed: 4, Vary: 0.5, Spin: 1}})
		}
		particles.Burst(w, v(1, 2), 2, effect{Layer: tick % 3, Life: time.Duration(1+tick%4) * kittest.Step, Area: v(3, 3)})
	}, particles.Module)
}
