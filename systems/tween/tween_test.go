package tween_test

import (
	"slices"
	"testing"
	"time"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/internal/kittest"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/tween"
)

const step = kittest.Step

func level(to float64, d time.Duration) tween.Tween[float64] { return tween.To("gauge", to, d) }

func gauge(t *testing.T) (*ecs.World, ecs.Entity) {
	w := kittest.World(t, tween.Module, Gauges)
	return w, w.Spawn(Gauge{})
}

// passes checks e's level now and after each further tick.
func passes(t *testing.T, w *ecs.World, e ecs.Entity, want ...float64) {
	t.Helper()
	got := []float64{ecs.Get[Gauge](w, e).Level}
	for range want[1:] {
		kittest.Run(t, w, 1)
		got = append(got, ecs.Get[Gauge](w, e).Level)
	}
	kittest.Were(t, &got, want...)
}

func TestTweensPassThroughTheirValuesAndFinishOnce(t *testing.T) {
	for name, c := range map[string]struct {
		tween  tween.Tween[float64]
		values []float64
	}{
		"plain":       {level(4, 2*step), []float64{0, 2, 4}},
		"eased":       {level(4, 2*step).Ease(tween.InQuad), []float64{0, 1, 4}},
		"from":        {level(4, 2*step).From(8), []float64{8, 6, 4}},
		"delayed":     {level(4, 2*step).From(8).After(step * 3 / 2), []float64{0, 0, 7, 5, 4}},
		"repeated":    {level(4, 2*step).Repeat(1), []float64{0, 2, 0, 2, 4}},
		"yoyo":        {level(4, step).Yoyo().Repeat(1), []float64{0, 4, 0, 4, 0}},
		"exact end":   {level(0.1, step).From(1e17), []float64{1e17, 0.1}},
		"instant":     {level(4, 0).Repeat(tween.Forever), []float64{0, 4}},
		"many in one": {level(4, 1).Repeat(1000), []float64{0, 4}},
	} {
		t.Run(name, func(t *testing.T) {
			w, e := gauge(t)
			finished, h := kittest.Record[tween.Finished](w), tween.Start(w, e, c.tween)
			kittest.Equal(t, h.Done(w), false)
			passes(t, w, e, c.values...)
			kittest.Equal(t, h.Done(w), true)
			kittest.Run(t, w, 2)
			kittest.Were(t, finished, tween.Finished{Entity: e, Tween: h})
		})
	}
}

func TestBuiltInTweensRunSideBySide(t *testing.T) {
	w := kittest.World(t, tween.Module)
	e := w.Spawn(components.Sprite{}, tween.Move(components.V(2, 4), 2*step), tween.Fade(0, 2*step))
	tween.Start(w, e, tween.Turn(6, 2*step))
	tween.Start(w, e, tween.Resize(components.V(3, 0), 2*step))
	tween.Start(w, e, tween.Tint(components.RGB(0), 2*step))
	kittest.Run(t, w, 1)
	kittest.Equal(t, *ecs.Get[components.Position](w, e), components.Position{X: 1, Y: 2})
	kittest.Equal(t, ecs.Get[components.Rotation](w, e).Angle, 3)
	kittest.Equal(t, *ecs.Get[components.Scale](w, e), components.Scale{X: 2, Y: 0.5})
	kittest.Equal(t, ecs.Get[components.Sprite](w, e).Tint, components.Color{R: 0.5, G: 0.5, B: 0.5, A: 0.5})
	kittest.Run(t, w, 1)
	kittest.Equal(t, ecs.Get[components.Sprite](w, e).Tint.OrWhite().A, 0)
}

func TestTweenReplacesTheOneOnItsFieldWhenItBegins(t *testing.T) {
	w, e := gauge(t)
	finished := kittest.Record[tween.Finished](w)
	second := tween.Start(w, e, level(0, 2*step).After(3*step))
	first := tween.Start(w, e, level(8, 4*step).Repeat(tween.Forever))
	passes(t, w, e, 0, 2, 4, 4, 2, 0, 0)
	kittest.Equal(t, first.Done(w), true)
	kittest.Were(t, finished, tween.Finished{Entity: e, Tween: second})
}

func TestTweensLaidEndToEndBothFinish(t *testing.T) {
	w, e := gauge(t)
	finished := kittest.Record[tween.Finished](w)
	tween.Start(w, e, level(4, 2*step))
	tween.Start(w, e, level(0, 2*step).After(2*step))
	passes(t, w, e, 0, 2, 4, 2, 0)
	kittest.Equal(t, len(*finished), 2)
}

func TestWaitEndsHoweverTheTweenDoes(t *testing.T) {
	for name, end := range map[string]func(*ecs.World, ecs.Entity, tween.Handle){
		"cancelled": func(w *ecs.World, _ ecs.Entity, h tween.Handle) { h.Cancel(w); h.Cancel(w) },
		"destroyed": func(w *ecs.World, e ecs.Entity, _ tween.Handle) { w.Destroy(e) },
		"removed":   func(w *ecs.World, e ecs.Entity, _ tween.Handle) { ecs.Remove[Gauge](w, e) },
		"replaced":  func(w *ecs.World, e ecs.Entity, _ tween.Handle) { tween.Start(w, e, level(1, time.Hour)) },
	} {
		t.Run(name, func(t *testing.T) {
			w, e := gauge(t)
			finished, h := kittest.Record[tween.Finished](w), tween.Start(w, e, level(4, 2*step))
			task := events.Go(w, func(t *events.Task) error { h.Wait(t); return nil })
			kittest.Run(t, w, 1)
			kittest.Equal(t, task.Done(), false)
			end(w, e, h)
			kittest.Run(t, w, 2)
			kittest.Equal(t, task.Done(), true)
			kittest.Were(t, finished)
		})
	}
}

func TestTweenFollowsGameTimeUnlessToldOtherwise(t *testing.T) {
	w, e := gauge(t)
	menu := w.Spawn(Gauge{}, level(8, 8*step).RealTime())
	tween.Start(w, e, level(8, 8*step))
	systems.SetTimeScale(w, 2)
	passes(t, w, e, 0, 2)
	systems.SetPaused(w, true)
	passes(t, w, e, 2, 2)
	systems.SetPaused(w, false)
	w.Disable(e)
	passes(t, w, e, 2, 2)
	w.Enable(e)
	passes(t, w, e, 2, 4)
	passes(t, w, menu, 4)
}

func TestFinishedHandlerMayStartTheNextTween(t *testing.T) {
	w, e := gauge(t)
	systems.On(w, func(w *ecs.World, e ecs.Entity, g *Gauge, _ tween.Finished) {
		tween.Start(w, e, level(g.Level*2, step))
	})
	tween.Start(w, e, level(1, step))
	passes(t, w, e, 0, 1, 2, 4)
}

func TestTweenGoesOnAfterAReload(t *testing.T) {
	w, e := gauge(t)
	tween.Start(w, e, level(4, 4*step))
	passes(t, w, e, 0, 1, 2)
	kittest.Must(t, systems.Reload(w))
	passes(t, w, e, 2, 3, 4)
}

func TestLosingItsFieldEndsATweenWithOneFault(t *testing.T) {
	w, e := gauge(t)
	h := tween.Start(w, e, level(4, time.Hour))
	systems.Uninstall(w, "module1")
	kittest.Says(t, systems.Tick(w, step), `no field is named "gauge"`)
	kittest.Equal(t, h.Done(w), true)
	kittest.Run(t, w, 1)
}

func TestMisuseNamesTheFix(t *testing.T) {
	w, e := gauge(t)
	bare := kittest.World(t)
	kittest.Panics(t, "Install", func() { tween.Start(bare, bare.Spawn(), tween.Turn(1, step)) })
	kittest.Panics(t, `one of ["gauge"`, func() { tween.Start(w, e, tween.To("meter", 1.0, step)) })
	kittest.Panics(t, "pass a float64", func() { tween.Start(w, e, tween.To("gauge", components.V(1, 1), step)) })
	kittest.Panics(t, "no components.Sprite", func() { tween.Start(w, e, tween.Fade(0, step)) })
	w.Destroy(e)
	kittest.Equal(t, tween.Start(w, e, level(1, step)), tween.Handle{})
}

func TestSteadyTickAllocatesNothing(t *testing.T) {
	w, e := gauge(t)
	popups := w.Prefab(components.Sprite{}, tween.Fade(0, time.Second))
	events.Subscribe(w, func(w *ecs.World, f tween.Finished) { w.Destroy(f.Entity) })
	kittest.AllocatesNothing(t, func() {
		popups.Spawn()
		tween.Start(w, e, level(1, time.Second))
		kittest.Run(t, w, 1)
	})
}

func TestACrowdOfTweensGivesItsMemoryBack(t *testing.T) {
	w, last := gauge(t)
	var crowd []ecs.Entity
	for range 100_000 {
		crowd = append(crowd, w.Spawn(Gauge{}))
	}
	first := tween.Start(w, last, level(1, time.Hour))
	kittest.LeavesLittle(t, w, func() {
		for _, e := range crowd {
			tween.Start(w, e, level(1, step))
		}
		kittest.Run(t, w, 2)
	})
	tween.Start(w, last, level(2, step))
	kittest.Equal(t, first.Done(w), true)
}

func BenchmarkTween(b *testing.B) {
	type move struct {
		from, to          components.Vec2
		elapsed, duration time.Duration
		ease              func(float64) float64
	}
	to := components.V(1, 1)
	kittest.Sizes(b, func(b *testing.B, n int) {
		at := make([]components.Vec2, n)
		moves := slices.Repeat([]move{{to: to, duration: time.Minute, ease: func(t float64) float64 { return t * (2 - t) }}}, n)
		for b.Loop() {
			for i := range moves {
				m := &moves[i]
				m.elapsed += step
				at[i] = m.from.Lerp(m.to, m.ease(float64(m.elapsed%m.duration)/float64(m.duration)))
			}
		}
	}, func(b *testing.B, n int) {
		w := kittest.World(b, tween.Module)
		for range n {
			tween.Start(w, w.Spawn(components.Position{}), tween.Move(to, time.Minute).Ease(tween.OutQuad).Repeat(tween.Forever))
		}
		kittest.Run(b, w, 1)
		for b.Loop() {
			kittest.Run(b, w, 1)
		}
	})
}

func TestTintAndFadeChangeAShapeOrATextThatHasNoSprite(t *testing.T) {
	w := kittest.World(t, tween.Module)
	looks := w.Prefab(components.Text{}, tween.Tint(components.RGB(0xff0000), 2*step), tween.Fade(0, 2*step))
	label, button := looks.Spawn(), looks.Spawn(components.Shape{})
	kittest.Run(t, w, 1)
	halfway := components.Color{R: 1, G: 0.5, B: 0.5, A: 0.5}
	kittest.Equal(t, ecs.Get[components.Text](w, label).Color, halfway)
	kittest.Equal(t, ecs.Get[components.Shape](w, button).Color, halfway)
	kittest.Equal(t, ecs.Get[components.Text](w, button).Color, components.Color{})
}
