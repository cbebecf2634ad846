package enginetest_test

import (
	"fmt"
	"image"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/engine"
	"github.com/tendon/tendon/engine/art"
	"github.com/tendon/tendon/engine/enginetest"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/input"
	"github.com/tendon/tendon/systems/particles"
	"github.com/tendon/tendon/systems/scene"
)

const Right, Pause input.Action = "right", "pause"

func walking(m *systems.Module) {
	systems.Update(m, func(w *ecs.World, _ ecs.Entity, p *components.Position) {
		p.X += 100 * input.Player(w, 0).Value(Right) * w.Delta()
	})
	events.SubscribeKey(m, Pause, func(w *ecs.World, _ input.Pressed) { events.Publish(w, scene.Push{Name: "pause"}) })
}

func config() engine.Config {
	return engine.Config{TPS: 50, Assets: fstest.MapFS{}, Scenes: []engine.Scene{
		{Name: "walk", Install: func(w *ecs.World) error { return systems.Install(w, "walking", walking) }},
		{Name: "pause"},
	}}
}

func TestThePlayerWalksAndPauses(t *testing.T) {
	g := enginetest.New(t, config())
	player := ecs.Get[components.Position](g.World(), g.World().Spawn(components.Position{}))

	g.Hold(Right)
	g.Run(2 * time.Second)
	g.Release(Right)
	g.Tap(Pause)
	g.Until(time.Second, func() bool { return g.Scene() == "pause" })

	if player.X != 200 {
		t.Errorf("the player is at %v, want 200", player.X)
	}
}

func TestAHeldActionFollowsTheTopSceneAsAKeyDoes(t *testing.T) {
	g := enginetest.New(t, config())
	walker := input.Player(g.World(), 0)
	g.Hold(Right)
	g.Tap(Pause)
	g.Step(2)
	if menu := input.Player(g.World(), 0); !menu.Down(Right) || menu.Pressed(Right) {
		t.Error("in the scene above, want it down and not pressed")
	}
	g.Release(Right)
	events.Publish(g.World(), scene.Pop{})
	g.Step(1)
	if walker.Down(Right) || !walker.Released(Right) {
		t.Error("it was let go during the pause, so want it released after")
	}
}

func TestQuittingCallsOnQuitOnce(t *testing.T) {
	calls, c := 0, config()
	c.OnQuit = func(*engine.Game) error { calls++; return nil }
	g := enginetest.New(t, c)
	g.Step(1)
	events.Publish(g.World(), scene.Quit{})
	if g.Step(3); calls != 1 {
		t.Errorf("OnQuit was called %d times, want once", calls)
	}
}

// spy is a test that keeps its failure to itself.
type spy struct {
	testing.TB
	failure string
}

func (s *spy) Fatal(args ...any)                 { s.failure = fmt.Sprint(args...); runtime.Goexit() }
func (s *spy) Fatalf(format string, args ...any) { s.Fatal(fmt.Sprintf(format, args...)) }

func TestWhatGoesWrongFailsTheTest(t *testing.T) {
	for want, play := range map[string]func(*enginetest.Game){
		"out of luck": func(g *enginetest.Game) { systems.EachTick(g.World(), func(*ecs.World) { panic("out of luck") }) },
		"shipp.png":   func(g *enginetest.Game) { g.World().Spawn(components.Sprite{Image: "shipp.png"}) },
		"lost.ttf":    func(g *enginetest.Game) { g.World().Spawn(components.Text{Font: "lost.ttf"}) },
		"later.png": func(g *enginetest.Game) {
			ecs.Get[components.Sprite](g.World(), g.World().Spawn(components.Sprite{})).Image = "later.png"
		},
		"later.ttf": func(g *enginetest.Game) {
			ecs.Get[components.Text](g.World(), g.World().Spawn(components.Text{})).Font = "later.ttf"
		},
		"spark.png": func(g *enginetest.Game) {
			_ = systems.Install(g.World(), "particles", particles.Module)
			particles.Burst(g.World(), components.V(0, 0), 1, particles.Effect{Image: "spark.png"})
		},
		"frame 1 of": func(g *enginetest.Game) {
			art.SetImage(g.World(), "dot", image.NewRGBA(image.Rect(0, 0, 1, 1)))
			g.World().Spawn(components.Sprite{Image: "dot", Frame: 1})
		},
		"within 1s": func(g *enginetest.Game) { g.Until(time.Second, func() bool { return false }) },
	} {
		s, done := &spy{TB: t}, make(chan struct{})
		go func() {
			defer close(done)
			g := enginetest.New(s, config())
			play(g)
			g.Step(1)
		}()
		if <-done; !strings.Contains(s.failure, want) {
			t.Errorf("the failure is %q, want one with %q", s.failure, want)
		}
	}
}
