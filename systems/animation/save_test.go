package animation_test

import (
	"testing"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/internal/kittest"
	"github.com/tendon/tendon/systems/animation"
)

func TestAnimationsGoOnAfterASaveOrAReload(t *testing.T) {
	kittest.GoesOnAlike(t, 8, func(w *ecs.World, tick int) {
		if tick < 3 {
			w.Spawn(anim{Clip: []string{"die", "land", "walk"}[tick], Speed: 0.9})
		}
	}, animation.Module, clips, kittest.Logging[components.AnimationEnded], kittest.Logging[components.AnimationLooped])
}
