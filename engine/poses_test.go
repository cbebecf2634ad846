package engine

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/internal/property"
	"github.com/tendon/tendon/systems/transform"
)

func TestWhatIsDrawnHasTheTransformThatLogicSees(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		number := func(limit float64) float64 { return rapid.Float64Range(-limit, limit).Draw(t, "number") }
		w := ecs.NewWorld()
		var parts []any
		for _, part := range []any{
			at(number(1e6), number(1e6)), components.Scale{X: number(9), Y: number(9)},
			components.Rotation{Angle: number(math.Pi) + 2*math.Pi*math.Round(number(1e6))},
			ecs.ChildOf(w.Spawn(at(3, 4), components.Rotation{Angle: 1})),
		} {
			if rapid.Bool().Draw(t, "has") {
				parts = append(parts, part)
			}
		}
		e, reader := w.Spawn(parts...), newPoses(w)
		var got components.Transform
		reader.read(e, &got)
		for _, p := range []components.Vec2{{}, {X: 1}, {Y: 1}} {
			if want := transform.Of(w, e); !got.Apply(p).Near(want.Apply(p), 1e-6) {
				t.Fatalf("got %v, want %v", got, want)
			}
		}
	})
}
