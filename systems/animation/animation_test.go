package animation_test

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/internal/kittest"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/animation"
)

type anim = components.Animation

func clips(m *systems.Module) {
	animation.Define(m, "walk", animation.Clip{Frames: animation.Span(1, 3), FPS: 8, Loop: true})
	animation.Define(m, "die", animation.Clip{Frames: animation.Span(9, 8), FPS: 4})
	animation.Define(m, "land", animation.Clip{Image: "land.png", Frames: []int{5}, FPS: 4, Next: "walk"})
}

// shows checks e's frame now and after each further tick.
func shows(t *testing.T, w *ecs.World, e ecs.Entity, want ...int) {
	t.Helper()
	got := []int{ecs.Get[components.Sprite](w, e).Frame}
	for range want[1:] {
		kittest.Run(t, w, 1)
		got = append(got, ecs.Get[components.Sprite](w, e).Frame)
	}
	kittest.Were(t, &got, want...)
}

func TestClipsShowTheirFramesInTime(t *testing.T) {
	for name, c := range map[string]struct {
		play   anim
		frames []int
	}{
		"loop":     {anim{Clip: "walk"}, []int{1, 2, 3, 1, 2}},
		"once":     {anim{Clip: "die"}, []int{9, 9, 8, 8, 8, 8}},
		"next":     {anim{Clip: "land"}, []int{5, 5, 1, 2}},
		"carry":    {anim{Clip: "land", Speed: 3}, []int{5, 2}},
		"slow":     {anim{Clip: "walk", Speed: 0.5}, []int{1, 1, 2, 2}},
		"fast":     {anim{Clip: "walk", Speed: 3002}, []int{1, 3, 2}},
		"part-way": {anim{Clip: "walk", Time: 4 * kittest.Step}, []int{2, 3}},
		"paused":   {anim{Clip: "walk", Paused: true}, []int{1, 1}},
		"nothing":  {anim{}, []int{0, 0}},
	} {
		t.Run(name, func(t *testing.T) {
			w := kittest.World(t, animation.Module, clips)
			shows(t, w, w.Spawn(c.play), c.frames...)
		})
	}
}

func TestEndIsPublishedOnceAndLoopsEachTime(t *testing.T) {
	w := kittest.World(t, animation.Module, clips)
	ended, looped := kittest.Record[components.AnimationEnded](w), kittest.Record[components.AnimationLooped](w)
	dying, walking := w.Spawn(anim{Clip: "die"}), w.Spawn(anim{Clip: "walk"})
	end, loop := components.AnimationEnded{Entity: dying, Clip: "die"}, components.AnimationLooped{Entity: walking, Clip: "walk"}
	kittest.Run(t, w, 3)
	kittest.Were(t, ended)
	kittest.Run(t, w, 5)
	kittest.Were(t, ended, end)
	kittest.Were(t, looped, loop, loop)

	ecs.Get[anim](w, dying).Restart()
	kittest.Run(t, w, 4)
	kittest.Were(t, ended, end)
}

func TestClipChosenInUpdateOrAHandlerShowsInThatTick(t *testing.T) {
	w := kittest.World(t, animation.Module, clips)
	e := w.Spawn(anim{Clip: "die"})
	systems.On(w, func(_ *ecs.World, _ ecs.Entity, a *anim, _ components.AnimationEnded) { a.Clip = "walk" })
	shows(t, w, e, 9, 9, 8, 8, 1, 2)
	systems.Update(w, func(_ *ecs.World, _ ecs.Entity, a *anim) { a.Clip = "die" })
	shows(t, w, e, 2, 9, 9, 8)
}

func TestClipKeepsTheImageUnlessItNamesOne(t *testing.T) {
	w := kittest.World(t, animation.Module, clips)
	for clip, want := range map[string]string{"walk": "orc.png", "land": "land.png"} {
		e := w.Spawn(anim{Clip: clip}, components.Sprite{Image: "orc.png"})
		kittest.Equal(t, ecs.Get[components.Sprite](w, e).Image, want)
	}
}

func TestReloadSwapsClipsAndAFailedOneDoesNot(t *testing.T) {
	frames, broken := []int{1, 2, 3, 4}, false
	w := kittest.World(t, animation.Module, func(m *systems.Module) {
		animation.Define(m, "walk", animation.Clip{Frames: frames, FPS: 8})
		if broken {
			panic("broken")
		}
	})
	e := w.Spawn(anim{Clip: "walk"})
	frames, broken = []int{5, 6, 7, 8}, true
	kittest.Says(t, systems.Reload(w), "broken")
	shows(t, w, e, 1, 2)
	broken = false
	kittest.Must(t, systems.Reload(w))
	shows(t, w, e, 2, 7, 8)
}

func TestBadAnimationIsAFaultAndOthersPlayOn(t *testing.T) {
	for want, bad := range map[string]anim{
		`"Walk"; Define it, or use one of ["die" "land" "walk"]`: {Clip: "Walk"},
		"Speed is -1": {Clip: "walk", Speed: -1},
	} {
		w := kittest.World(t, animation.Module, clips)
		w.Spawn(bad)
		good := w.Spawn(anim{Clip: "walk"})
		kittest.Says(t, systems.Tick(w, kittest.Step), want)
		shows(t, w, good, 2)
	}
}

func TestUnplayableClipIsRefused(t *testing.T) {
	for want, clip := range map[string]animation.Clip{
		"no frames": {FPS: 1},
		"frame -1":  {Frames: []int{-1}, FPS: 1},
		"FPS 0":     {Frames: []int{0}},
		"FPS NaN":   {Frames: []int{0}, FPS: math.NaN()},
		"drop Loop": {Frames: []int{0}, FPS: 1, Loop: true, Next: "b"},
	} {
		kittest.Says(t, systems.Install(kittest.World(t), "clips", func(m *systems.Module) { animation.Define(m, "a", clip) }), want)
	}
}

func TestSteadyTickAllocatesNothing(t *testing.T) {
	w := kittest.World(t, animation.Module, clips)
	w.Prefab(anim{Clip: "land"}).SpawnMany(100, nil)
	kittest.AllocatesNothing(t, func() { kittest.Run(t, w, 1) })
}

func BenchmarkAnimation(b *testing.B) {
	type clip struct {
		frames []int
		each   time.Duration
	}
	kittest.Sizes(b, func(b *testing.B, n int) {
		playing := slices.Repeat([]*clip{{animation.Span(0, 7), time.Second}}, n)
		times, sprites := make([]time.Duration, n), make([]components.Sprite, n)
		for b.Loop() {
			for i, c := range playing {
				if times[i] += kittest.Step; times[i] >= c.each*time.Duration(len(c.frames)) {
					times[i] = 0
				}
				sprites[i].Frame = c.frames[times[i]/c.each]
			}
		}
	}, func(b *testing.B, n int) {
		w := kittest.World(b, animation.Module, func(m *systems.Module) {
			animation.Define(m, "idle", animation.Clip{Frames: animation.Span(0, 7), FPS: 1, Loop: true})
		})
		w.Prefab(anim{Clip: "idle"}).SpawnMany(n, nil)
		kittest.Run(b, w, 1)
		for b.Loop() {
			kittest.Run(b, w, 1)
		}
	})
}

func TestLoadMayDefineClipsThatEndWithItsEntity(t *testing.T) {
	type sheet struct{ Last int }
	w := kittest.World(t, animation.Module, func(m *systems.Module) {
		systems.Load(m, func(w *ecs.World, e ecs.Entity, s *sheet) {
			animation.Define(w.Owner(e), "walk", animation.Clip{Frames: animation.Span(0, s.Last), FPS: 8, Loop: true})
		})
	})
	file, e := w.Spawn(sheet{Last: 1}), w.Spawn(anim{Clip: "walk"})
	shows(t, w, e, 0, 1, 0)
	ecs.Get[sheet](w, file).Last = 2
	kittest.Must(t, systems.Reload(w))
	shows(t, w, e, 0, 1, 2, 0)
	w.Destroy(file)
	kittest.Says(t, systems.Tick(w, kittest.Step), "no clip is named")
}
