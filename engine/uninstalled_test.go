package engine

import (
	"bytes"
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/animation"
	"github.com/tendon/tendon/systems/collision"
	"github.com/tendon/tendon/systems/lifetime"
	"github.com/tendon/tendon/systems/motion"
	"github.com/tendon/tendon/systems/particles"
	"github.com/tendon/tendon/systems/tween"
)

func TestAComponentWithoutItsModuleIsLoggedOnce(t *testing.T) {
	var logged bytes.Buffer
	defer slog.SetDefault(slog.Default())
	slog.SetDefault(slog.New(slog.NewTextHandler(&logged, nil)))
	for _, c := range []struct {
		name   string
		module func(*systems.Module)
		values []any
	}{
		{"collision", collision.Module, []any{components.Collider{}, components.Body{}}},
		{"motion", motion.Module, []any{components.Velocity{}, components.Spin{}}},
		{"animation", animation.Module, []any{components.Animation{}}},
		{"lifetime", lifetime.Module, []any{components.Lifetime{Left: time.Hour}}},
		{"particles", particles.Module, []any{particles.Emitter{}}},
		{"tween", tween.Module, []any{tween.Turn(1, 1), tween.Move(components.V(1, 1), 1), tween.Tint(components.RGB(0), 1)}},
	} {
		for _, want := range []int{len(c.values), 0} {
			logged.Reset()
			err := Run(Config{Headless: true, Ticks: 3, Scenes: []Scene{{
				Name: "a",
				Install: func(w *ecs.World) error {
					if want > 0 {
						return nil
					}
					return systems.Install(w, "any name", c.module)
				},
				Fill: func(w *ecs.World) error { w.Spawn(append(c.values, components.Sprite{})...); return nil },
			}}})
			if got := strings.Count(logged.String(), c.name+".Module"); err != nil || got != want {
				t.Errorf("%s: got %v and the log %q, want %d warnings", c.name, err, &logged, want)
			}
		}
	}
}
