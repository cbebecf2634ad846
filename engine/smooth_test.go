package engine

import (
	"math"
	"testing"
	"time"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/camera"
	"github.com/tendon/tendon/systems/scene"
)

// moving is a studio with a red sprite that was last drawn at (8, 8).
func moving(t *testing.T) (s studio, e ecs.Entity, p *components.Position) {
	s = newStudio(t, Scene{}, Scene{Name: "pause", Overlay: true})
	e = s.w.Spawn(at(8, 8), sprite{Image: "red"})
	s.step()
	s.shootAt(64, 64, 0).wantBox(red, 4, 4, 12, 12)
	return s, e, ecs.Get[components.Position](s.w, e)
}

func TestFramesBetweenTicksShowPlacesBetween(t *testing.T) {
	s, _, p := moving(t)
	p.X += 8
	s.step()
	s.shootAt(64, 64, 0.25).wantBox(red, 6, 4, 14, 12)
	s.shootAt(64, 64, 0.75).wantBox(red, 10, 4, 18, 12)
	for range 3 {
		p.X += 8
		s.step()
	}
	s.shootAt(64, 64, 0.5).wantBox(red, 32, 4, 40, 12)
	s.step()
	s.shootAt(64, 64, 0.5).wantBox(red, 36, 4, 44, 12)
}

func TestTheCanvasTellsTheTimeBetweenTicks(t *testing.T) {
	s, _, _ := moving(t)
	var shown time.Duration
	EachFrame(s.w, 0, func(c *Canvas) { shown = c.Time() })
	s.step()
	if s.shootAt(64, 64, 0.5); shown.Round(time.Microsecond) != 25*time.Millisecond {
		t.Errorf("halfway through the second tick the time is %v, want 25ms", shown)
	}
}

func TestAFollowedEntityHoldsStillBetweenTicks(t *testing.T) {
	s, e, p := moving(t)
	camera.Of(s.w).Follow = e
	for _, share := range []float64{0.1, 0.6, 0.3} {
		s.step()
		s.shootAt(64, 64, share).wantBox(red, 28, 28, 36, 36)
		p.X += 7
	}
}

func TestGrowthIsSmoothedAndAFlipIsNot(t *testing.T) {
	s, e, p := moving(t)
	*p = at(32, 32)
	scale := ecs.Add(s.w, e, components.Uniform(3))
	s.step()
	s.shoot()
	*scale = components.Uniform(4)
	s.step()
	s.shootAt(64, 64, 0.5).wantBox(red, 18, 18, 46, 46)
	scale.X = -4
	s.step()
	s.shootAt(64, 64, 0.5).wantBox(red, 16, 16, 48, 48)
}

func TestJumpsAreNotSmoothed(t *testing.T) {
	for name, jump := range map[string]func(studio, ecs.Entity, *components.Position) int{
		"far": func(_ studio, _ ecs.Entity, p *components.Position) int { p.X = 56; return 56 },
		"a parent's cut": func(s studio, e ecs.Entity, _ *components.Position) int {
			parent := s.w.Spawn(at(8, 0))
			must(s.t, s.w.SetParent(e, parent))
			events.Publish(s.w, components.Teleported{Entity: parent})
			return 16
		},
		"the camera's cut": func(s studio, _ ecs.Entity, _ *components.Position) int {
			camera.Of(s.w).Position.X -= 8
			events.Publish(s.w, camera.Cut{})
			return 16
		},
		"another entity in the same slot": func(s studio, e ecs.Entity, _ *components.Position) int {
			s.w.Destroy(e)
			s.w.Spawn(at(16, 8), sprite{Image: "red"})
			return 16
		},
		"paused by an overlay": func(s studio, _ ecs.Entity, p *components.Position) int {
			p.X = 16
			s.step()
			events.Publish(s.w, scene.Push{Name: "pause"})
			return 16
		},
		"just resumed": func(s studio, _ ecs.Entity, p *components.Position) int {
			p.X = 16
			systems.EachTick(s.w, func(w *ecs.World) { events.Publish(w, scene.Push{Name: "pause"}) })
			s.step()
			systems.EachTick(s.World(), func(w *ecs.World) { events.Publish(w, scene.Pop{}) })
			return 16
		},
	} {
		t.Run(name, func(t *testing.T) {
			s, e, p := moving(t)
			x := jump(s, e, p)
			s.step()
			s.shootAt(64, 64, 0.5).wantBox(red, x-4, 4, x+4, 12)
		})
	}
}

func TestDrawnTimeAdvancesEvenlyAtAnyRefreshRate(t *testing.T) {
	const step = time.Second / 60
	for _, hertz := range []time.Duration{24, 30, 50, 60, 75, 120, 144, 240} {
		p := pace{step: step, share: 1}
		now, owed, ticks, shown := time.Unix(1e9, 0), step/2, 0, 0.0
		for frame := range 600 {
			now = now.Add(time.Second / hertz)
			work := time.Duration(0)
			for owed += time.Second / hertz; owed >= step; owed -= step {
				p.tick(now.Add(work))
				ticks, work = ticks+1, work+time.Duration(frame%3)*time.Millisecond
			}
			before := shown
			shown = float64(ticks) - 1 + p.frame(now.Add(work))
			if want := 60 / float64(hertz); frame > 20 && math.Abs(shown-before-want) > 0.001 {
				t.Fatalf("at %d Hz, frame %d shows %.3f ticks more than the last, want %.3f", hertz, frame, shown-before, want)
			}
		}
	}
}
