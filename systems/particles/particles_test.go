package particles_test

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/internal/kittest"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/particles"
	"github.com/tendon/tendon/systems/random"
)

type effect = particles.Effect

var v = components.V

func looks(w *ecs.World) (all []particles.Look) {
	for cloud := range particles.Clouds(w) {
		for i := range cloud.Len() {
			all = append(all, cloud.At(i))
		}
	}
	return all
}

func TestParticleMovesChangesAndDiesOnTime(t *testing.T) {
	w := kittest.World(t, particles.Module)
	particles.Burst(w, v(10, 0), 1, effect{
		Frame: 2, Frames: 4, Color: components.RGB(0xff0000), Scale: 4, Grow: -1, Life: 2 * kittest.Step,
		Velocity: v(8, 0), Gravity: v(0, 64), Align: true,
	})
	kittest.Run(t, w, 1)
	got := looks(w)
	kittest.Were(t, &got, particles.Look{
		Position: v(11, 1), Velocity: v(8, 8), Angle: math.Pi / 4, Scale: 2, Tint: components.Color{R: 1, A: 0.5}, Frame: 4,
	})
	kittest.Run(t, w, 1)
	kittest.Equal(t, [3]int{particles.Count(w), len(looks(w)), w.Len()}, [3]int{})
}

func TestDragSlowsByTheSameAtAnyStep(t *testing.T) {
	for _, ticks := range []time.Duration{1, 50} {
		w := kittest.World(t, particles.Module)
		particles.Burst(w, v(0, 0), 1, effect{Life: time.Minute, Velocity: v(8, 0), Drag: math.Ln2})
		for range ticks {
			kittest.Must(t, systems.Tick(w, time.Second/ticks))
		}
		kittest.Equal(t, looks(w)[0].Velocity.Near(v(4, 0), 1e-9), true)
	}
}

func TestScatterStaysWithinItsBoundsAndLeavesTheGamesRandomAlone(t *testing.T) {
	w := kittest.World(t, particles.Module)
	particles.Burst(w, v(100, 0), 1000, effect{Area: v(20, 2), Speed: 5, Vary: 0.5, Spin: 1})
	var reach components.Vec2
	for _, p := range looks(w) {
		reach = reach.Max(p.Position.Sub(v(100, 0)).Abs())
		if p.Velocity.Len() > 5 || p.Scale < 0.5 || p.Scale > 1 {
			t.Fatalf("out of bounds: %+v", p)
		}
	}
	kittest.Equal(t, reach.Near(v(9.9, 0.99), 0.1), true)
	kittest.Run(t, w, 6)
	if n := particles.Count(w); n < 450 || n > 550 {
		t.Errorf("%d of 1,000 are left halfway through the range of lives", n)
	}
	kittest.Equal(t, *random.Of(w), random.New(0))
}

func TestEmitterKeepsItsRateAndItsParticlesOutliveIt(t *testing.T) {
	w := kittest.World(t, particles.Module)
	e := w.Spawn(particles.Emitter{Rate: 3, Effect: effect{Life: time.Hour}})
	kittest.Run(t, w, 16)
	systems.SetPaused(w, true)
	kittest.Run(t, w, 16)
	systems.SetPaused(w, false)
	w.Destroy(e)
	kittest.Run(t, w, 16)
	kittest.Equal(t, particles.Count(w), 6)
	particles.Clear(w)
	kittest.Equal(t, particles.Count(w)+len(looks(w)), 0)
}

func TestEmitterLaunchesFromWhereItIsAtTheEndOfTheTick(t *testing.T) {
	w := kittest.World(t, particles.Module)
	ship := w.Spawn(components.Position{}, components.Scale{X: -1, Y: 1})
	w.Spawn(components.Position{X: 1}, particles.Emitter{Rate: 8, Effect: effect{Velocity: v(8, 0)}}, ecs.ChildOf(ship))
	systems.EachTick(w, func(w *ecs.World) { ecs.Get[components.Position](w, ship).Y += 10 }, systems.Late())
	kittest.Run(t, w, 2)
	got := looks(w)
	kittest.Equal(t, [2]components.Vec2{got[0].Position, got[1].Position}, [2]components.Vec2{v(-2, 10), v(-1, 20)})
}

func TestEffectsThatLookAlikeShareACloud(t *testing.T) {
	w := kittest.World(t, particles.Module)
	particles.Burst(w, v(0, 0), 1, effect{Image: "flash", Life: 1})
	particles.Burst(w, v(0, 0), 2, effect{Image: "smoke"})
	kittest.Run(t, w, 1)
	particles.Burst(w, v(0, 0), 4, effect{Image: "flash"})
	particles.Burst(w, v(9, 9), 8, effect{Image: "smoke", Speed: 3})
	var got []string
	for cloud := range particles.Clouds(w) {
		got = append(got, fmt.Sprint(cloud.Sprite().Image, cloud.Len()))
	}
	kittest.Were(t, &got, "smoke10", "flash4")
}

func TestNoMoreThanTheLimitAreLaunched(t *testing.T) {
	w := kittest.World(t, particles.Module)
	kittest.Equal(t, particles.Burst(w, v(0, 0), -1, effect{}), 0)
	kittest.Equal(t, particles.Burst(w, v(0, 0), math.MaxInt, effect{}), particles.MaxParticles)
	w.Spawn(particles.Emitter{Rate: 1e300})
	kittest.Run(t, w, 1)
	kittest.Equal(t, particles.Count(w), particles.MaxParticles)
}

func TestBadEffectsNameTheCause(t *testing.T) {
	w := kittest.World(t, particles.Module)
	for want, bad := range map[string]effect{
		"holds NaN":     {Color: components.Color{R: float32(math.NaN())}},
		"an infinity":   {Gravity: v(0, math.Inf(1))},
		"negative Life": {Life: -1},
		"negative Drag": {Drag: -1},
		"Vary outside":  {Vary: 30},
	} {
		kittest.Panics(t, want, func() { particles.Burst(w, v(0, 0), 1, bad) })
	}
	kittest.Panics(t, "Install", func() { particles.Burst(kittest.World(t), v(0, 0), 1, effect{}) })
	w.Spawn(particles.Emitter{Rate: math.NaN()})
	w.Spawn(particles.Emitter{Rate: 8})
	kittest.Says(t, systems.Tick(w, kittest.Step), "Rate is NaN")
	kittest.Equal(t, particles.Count(w), 1)
}

func TestSteadyTickAndDrawAllocateNothing(t *testing.T) {
	w := kittest.World(t, particles.Module)
	w.Spawn(particles.Emitter{Rate: 100})
	var sum float64
	kittest.AllocatesNothing(t, func() {
		particles.Burst(w, v(0, 0), 50, effect{Image: "spark", Life: kittest.Step, Speed: 9})
		kittest.Run(t, w, 1)
		for cloud := range particles.Clouds(w) {
			sum += cloud.At(0).Scale
		}
	})
}

func TestAHugeBurstGivesItsMemoryBack(t *testing.T) {
	for _, survivors := range []int{0, 1} {
		w := kittest.World(t, particles.Module)
		particles.Burst(w, v(0, 0), survivors, effect{Life: math.MaxInt64})
		kittest.LeavesLittle(t, w, func() {
			particles.Burst(w, v(0, 0), 200_000, effect{Life: kittest.Step})
			kittest.Run(t, w, 2)
		})
		kittest.Equal(t, particles.Count(w), survivors)
	}
}

func BenchmarkParticles(b *testing.B) {
	type particle struct {
		position, velocity      components.Vec2
		age, aging, angle, spin float64
	}
	pull := v(0, 1)
	kittest.Sizes(b, func(b *testing.B, n int) {
		all := make([]particle, n)
		for b.Loop() {
			for i := range all {
				p := &all[i]
				if p.age += p.aging / 8; p.age >= 1 {
					b.Fatal("died")
				}
				p.velocity = p.velocity.Add(pull).Scale(0.9)
				p.position = p.position.Add(p.velocity.Scale(0.125))
				p.angle += p.spin / 8
			}
		}
	}, func(b *testing.B, n int) {
		w := kittest.World(b, particles.Module)
		particles.Burst(w, v(0, 0), n, effect{Life: math.MaxInt64, Gravity: pull, Drag: 1, Spin: 1})
		for b.Loop() {
			kittest.Run(b, w, 1)
		}
	})
}
