package collision_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/internal/property"
)

func TestBodyCrossesAnyGentleGroundAtAnyScale(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		rng, r := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)), newRig(t)
		unit := rapid.SampledFrom([]float64{1, 0.1, 1.0 / 32, 100}).Draw(t, "unit")
		origin := rapid.SampledFrom([]vec{{}, v(-1234.567, 89.1), v(1e6+0.1, -3e6), v(1e8+0.1, 1e8)}).Draw(t, "origin")
		shape := rapid.SampledFrom([]collider{{Radius: 6 * unit}, {Size: v(11, 23).Scale(unit)}}).Draw(t, "shape")
		oneWay := rapid.Bool().Draw(t, "oneWay")
		for at := (vec{}); at.X < 700*unit; {
			run := components.Polar(float64(rng.IntN(3))*(rng.Float64()-0.5)*0.8, (5+rng.Float64()*30)*unit)
			ground := []vec{{}, run, v(run.X, 60*unit), v(0, 60*unit)}
			r.Spawn(position(origin.Add(at)), collider{Points: ground, Solid: true, OneWay: oneWay})
			at = at.Add(run)
		}
		h := r.hero(shape, origin.X+20*unit, origin.Y-60*unit)
		h.Gravity *= unit
		h.tick(30)
		for _, way := range []float64{1, -1} {
			speed := way * unit * (20 + rng.Float64()*280)
			if way < 0 {
				speed = -h.Velocity.X
			}
			for range 100 {
				x := h.place().X
				if h.run(speed, 1); !h.OnFloor || h.OnWall || math.Abs(h.place().X-x-speed/50) > 1e-4 {
					t.Fatalf("from %g at %g it came to %v: %+v", x, speed, h.place(), h.Body)
				}
			}
		}
		h.run(0, 1)
		rest := h.place()
		if h.run(0, 10); h.place() != rest {
			t.Fatalf("at rest it went from %v to %v", rest, h.place())
		}
	})
}
