package swarm_test

import (
	"math"
	"strconv"
	"testing"
	"time"

	"github.com/tendon/tendon/assets"
	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/demo/logic"
	"github.com/tendon/tendon/demo/swarm"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/engine"
	"github.com/tendon/tendon/engine/enginetest"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems/camera"
)

func swarmOf(t testing.TB, n int) *enginetest.Game {
	return enginetest.New(t, engine.Config{
		Width: logic.Width, Height: logic.Height, Assets: assets.Embedded(), Scenes: []engine.Scene{swarm.Scene(n, 1)},
	})
}

func TestSwarmStaysInViewAndCollidesAtOneDensity(t *testing.T) {
	var rates []float64
	for _, n := range []int{500, 2000} {
		g, hits := swarmOf(t, n), 0
		w := g.World()
		events.Subscribe(w, func(*ecs.World, components.CollisionEnter) { hits++ })
		g.Run(3 * time.Second)
		rates = append(rates, float64(hits)/float64(n))
		ecs.NewQuery[components.Position](w).Each(func(_ ecs.Entity, at *components.Position) {
			if p := camera.Of(w).WorldToScreen(at.Vec()); min(p.X, p.Y) < -30 || p.X > logic.Width+30 || p.Y > logic.Height+30 {
				t.Fatalf("one of %d has strayed to %v on the screen", n, p)
			}
		})
	}
	if rates[0] < 1 || math.Abs(rates[1]/rates[0]-1) > .15 {
		t.Errorf("collisions per mote: %v", rates)
	}
}

func BenchmarkSwarmTick(b *testing.B) {
	for _, n := range []int{10_000, 25_000, 50_000, 100_000} {
		b.Run(strconv.Itoa(n), func(b *testing.B) {
			g := swarmOf(b, n)
			g.Step(30)
			for b.Loop() {
				g.Step(1)
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*n), "ns/sprite")
		})
	}
}
