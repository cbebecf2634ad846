// Package animation plays named clips on sprites. [Define] names a [Clip], and
// the Animation component says which one an entity plays.
package animation

import (
	"fmt"
	"time"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
)

// maxSpeed keeps a scaled step far from overflowing.
const maxSpeed = 1e6

// Module plays every Animation, in the system "animation.play". That runs after
// the ordinary Update systems, so a clip that they choose shows in the same
// tick. It publishes AnimationEnded and AnimationLooped. An unknown clip is a
// fault that lists the known ones.
//
// Animation requires a Sprite.
func Module(m *systems.Module) {
	clips := ecs.Resource[library](m.World())
	ecs.Require[components.Animation](m, components.Sprite{})
	systems.Awake(m, clips.refresh)
	systems.Update2(m, clips.play, systems.Named("animation.play"), systems.Last())
}

// refresh shows the current frame without waiting for the next Update.
func (l *library) refresh(w *ecs.World, e ecs.Entity, a *components.Animation) {
	follow(a)
	clip, sprite := l.find(a.Clip), ecs.Get[components.Sprite](w, e)
	if clip != nil && sprite != nil {
		show(clip, a, sprite)
	}
}

func (l *library) play(w *ecs.World, e ecs.Entity, a *components.Animation, sprite *components.Sprite) {
	fresh := follow(a)
	if a.Clip == "" {
		return
	}
	clip := l.find(a.Clip)
	if clip == nil {
		panic(fmt.Sprintf("animation: no clip is named %q; Define it, or use one of %q", a.Clip, l.clips.Names()))
	}
	running := !a.Paused && !a.Done && !fresh
	if running {
		a.Time += scaled(systems.Step(w), a.Speed)
	}
	show(clip, a, sprite)
	if !running || a.Time < clip.length {
		return
	}

	if clip.Loop {
		a.Time %= clip.length
		events.Publish(w, components.AnimationLooped{Entity: e, Clip: a.Clip})
	} else {
		ended := components.AnimationEnded{Entity: e, Clip: a.Clip}
		if clip.Next == "" {
			a.Time, a.Done = clip.length, true
		} else {
			a.Clip, a.Playing, a.Time = clip.Next, clip.Next, a.Time-clip.length
		}
		events.Publish(w, ended)
	}
	// Next, or a handler, may have chosen another clip.
	if a = ecs.Get[components.Animation](w, e); a != nil {
		l.refresh(w, e, a)
	}
}

// follow notices that Clip was written, and reports whether a clip began.
func follow(a *components.Animation) bool {
	if a.Playing == a.Clip {
		return false
	}
	if a.Playing == "" && !a.Done {
		a.Playing = a.Clip // keeps a Time given at spawn
	} else {
		a.Restart()
	}
	return true
}

func show(clip *timed, a *components.Animation, sprite *components.Sprite) {
	step, count := int64(max(a.Time, 0)/clip.frameTime), int64(len(clip.Frames))
	if clip.Loop && step >= count {
		step %= count
	}
	sprite.Frame = clip.Frames[min(step, count-1)]
	if clip.Image != "" {
		sprite.Image = clip.Image
	}
}

func scaled(step time.Duration, speed float64) time.Duration {
	if speed == 0 {
		return step
	}
	if !(speed > 0 && speed <= maxSpeed) {
		panic(fmt.Sprintf("animation: Speed is %v; keep it between 0 and a million, and list a clip's frames backwards to reverse it", speed))
	}
	return time.Duration(float64(step) * speed)
}
