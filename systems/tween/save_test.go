package tween_test

import (
	"testing"
	"time"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/internal/kittest"
	"github.com/tendon/tendon/systems/tween"
)

func TestTweensGoOnFromWhereTheyWereAfterASaveOrAReload(t *testing.T) {
	type cast struct {
		hero ecs.Entity
		spin tween.Handle
	}
	kittest.GoesOnAlike(t, 9, func(w *ecs.World, tick int) {
		switch c := ecs.Resource[cast](w); tick {
		case 0:
			c.hero = w.Spawn(Gauge{}, components.Sprite{}, tween.Move(components.V(9, 9), time.Second).Ease(tween.OutBack))
			c.spin = tween.Start(w, c.hero, tween.Turn(1, 2*step).Yoyo().Repeat(tween.Forever))
			tween.Start(w, c.hero, level(5, time.Hour))
			tween.Start(w, c.hero, level(-5, 3*step).After(3*step))
		case 2:
			tween.Start(w, c.hero, tween.Tint(components.RGB(0xff0000), 4*step))
		case 4:
			tween.Start(w, c.hero, tween.Move(components.V(0, 1), 2*step))
		case 6:
			c.spin.Cancel(w)
		}
	}, tween.Module, Gauges, kittest.Logging[tween.Finished])
}
