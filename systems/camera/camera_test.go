package camera_test

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/camera"
)

func newWorld(t *testing.T) (*ecs.World, *camera.Camera, func(time.Duration)) {
	w := ecs.NewWorld()
	if err := systems.Install(w, "camera", camera.Module); err != nil {
		t.Fatal(err)
	}
	camera.Of(w).Screen = components.V(200, 100)
	return w, camera.Of(w), func(dt time.Duration) {
		if err := systems.Tick(w, dt); err != nil {
			t.Fatal(err)
		}
	}
}

func wantNear(t *testing.T, got components.Vec2, x, y float64) {
	t.Helper()
	if !got.Near(components.V(x, y), 1e-6) {
		t.Errorf("got %v, want (%v, %v)", got, x, y)
	}
}

func TestScreenAndWorldConvertBothWays(t *testing.T) {
	c := camera.Camera{Position: components.V(1000, 500), Zoom: 2, Angle: math.Pi / 2, Screen: components.V(200, 100)}
	wantNear(t, c.WorldToScreen(components.V(1010, 500)), 100, 30)
	wantNear(t, c.ScreenToWorld(components.V(100, 30)), 1010, 500)
	lo, hi := c.Visible()
	wantNear(t, lo, 975, 450)
	wantNear(t, hi, 1025, 550)
}

func TestFollowingSeesTheLastMoveOfTheTickAndOutlivesItsEntity(t *testing.T) {
	w, c, tick := newWorld(t)
	parent := w.Spawn(components.Position{X: 100})
	c.Follow, c.Offset = w.Spawn(ecs.ChildOf(parent), components.Position{Y: 5}), components.V(0, -20)
	systems.LateUpdate(w, func(_ *ecs.World, _ ecs.Entity, p *components.Position) { p.X++ })
	tick(time.Second)
	wantNear(t, c.Position, 102, -15)
	ecs.Get[components.Position](w, parent).X = math.NaN()
	tick(time.Second)
	w.Destroy(parent)
	tick(time.Second)
	wantNear(t, c.Position, 102, -15)
}

func TestLagDoesNotDependOnTheTickRate(t *testing.T) {
	for _, ticks := range []time.Duration{1, 50, 1000} {
		w, c, tick := newWorld(t)
		c.Follow, c.Lag = w.Spawn(components.Position{X: 100}), time.Second
		for range ticks {
			tick(time.Second / ticks)
		}
		wantNear(t, c.Position, 100-100/math.E, 0)
	}
}

func TestACutSkipsTheLagForOneTick(t *testing.T) {
	w, c, tick := newWorld(t)
	c.Follow, c.Lag, c.Max = w.Spawn(components.Position{X: 500}), time.Second, components.V(1000, 1000)
	hero := ecs.Get[components.Position](w, c.Follow)
	events.Publish(w, camera.Cut{})
	wantNear(t, c.Position, 500, 50)
	hero.X = 700
	tick(time.Second)
	wantNear(t, c.Position, 700, 50)
	hero.X = 800
	tick(time.Second)
	wantNear(t, c.Position, 800-100/math.E, 50)
}

func TestTheViewKeepsWithinItsBounds(t *testing.T) {
	_, c, tick := newWorld(t)
	c.Position, c.Max = components.V(-50, 900), components.V(1000, 0)
	tick(time.Second)
	wantNear(t, c.Position, 100, 900)
	c.Position.X, c.Zoom, c.Max.Y = 2000, 2, 30
	tick(time.Second)
	wantNear(t, c.Position, 950, 15)
}

func TestAShakeDiesAwayAndAWeakerOneDoesNotCutItShort(t *testing.T) {
	_, c, tick := newWorld(t)
	c.Shake(10, time.Second)
	c.Shake(1, time.Millisecond)
	c.Shake(math.NaN(), time.Second)
	var widest float64
	for i := range 50 {
		tick(time.Second / 50)
		if jolt := c.Jolt().Len(); !(jolt <= 10*(1-float64(i)/50)) {
			t.Fatalf("the jolt at tick %d is %v", i, jolt)
		}
		widest = max(widest, c.Jolt().Len())
	}
	if widest < 8 {
		t.Errorf("the widest jolt was %v, want nearly 10", widest)
	}
	wantNear(t, c.Jolt().Add(c.Position), 0, 0)
}

func ExampleOf() {
	w := ecs.NewWorld()
	defer w.Close()
	_ = systems.Install(w, "camera", camera.Module) // a scene has it already
	camera.Of(w).Screen = components.V(640, 360)    // and this too
	player := w.Spawn(components.Position{X: 50, Y: 400})

	c := camera.Of(w)
	c.Follow, c.Zoom = player, 2
	c.Min, c.Max = components.V(0, 0), components.V(2000, 1000)
	c.Shake(6, 300*time.Millisecond)

	_ = systems.Tick(w, time.Second/60)
	fmt.Println(c.Position, c.ScreenToWorld(components.V(0, 0)))
	// Output: (160, 400) (0, 310)
}
