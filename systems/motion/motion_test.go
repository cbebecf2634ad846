package motion_test

import (
	"math"
	"slices"
	"testing"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/internal/kittest"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/motion"
	"github.com/tendon/tendon/systems/transform"
)

type (
	position = components.Position
	moved    = components.ChangePosition
)

func TestVelocityAndSpinApplyPerSecondOfGameTime(t *testing.T) {
	w := kittest.World(t, motion.Module)
	e := w.Spawn(components.Velocity{X: 8, Y: -16}, components.Spin{Speed: 2})
	kittest.Run(t, w, 4)
	systems.SetPaused(w, true)
	kittest.Run(t, w, 4)
	kittest.Equal(t, *ecs.Get[position](w, e), position{X: 4, Y: -8})
	kittest.Equal(t, ecs.Get[components.Rotation](w, e).Angle, 1)
}

func TestChangePositionIsPublishedHoweverThePositionWasWritten(t *testing.T) {
	to := position{X: 2}
	for name, write := range map[string]func(w *ecs.World, e ecs.Entity){
		"pointer":     func(w *ecs.World, e ecs.Entity) { *ecs.Get[position](w, e) = to },
		"twice":       func(w *ecs.World, e ecs.Entity) { p := ecs.Get[position](w, e); p.X = 9; p.X = 2 },
		"velocity":    func(w *ecs.World, e ecs.Entity) { ecs.Add(w, e, components.Velocity{X: 8}) },
		"SetPosition": func(w *ecs.World, e ecs.Entity) { transform.SetPosition(w, e, to.Vec()) },
		"Add":         func(w *ecs.World, e ecs.Entity) { ecs.Add(w, e, to) },
		"Remove, Add": func(w *ecs.World, e ecs.Entity) { ecs.Remove[position](w, e); ecs.Add(w, e, to) },
		"paused":      func(w *ecs.World, e ecs.Entity) { systems.SetPaused(w, true); *ecs.Get[position](w, e) = to },
	} {
		t.Run(name, func(t *testing.T) {
			w := kittest.World(t, motion.Module)
			got, e := kittest.Record[moved](w), w.Spawn(position{X: 1})
			kittest.Run(t, w, 1)
			write(w, e)
			kittest.Run(t, w, 1)
			kittest.Were(t, got, moved{Entity: e, Old: position{X: 1}, New: to})
		})
	}
}

func TestLastChangePositionHoldsThePresentPosition(t *testing.T) {
	w := kittest.World(t, motion.Module)
	got, e := kittest.Record[moved](w), w.Spawn(position{})
	systems.EachTick(w, func(w *ecs.World) { ecs.Add(w, e, position{X: 1}).X = 2 })
	kittest.Run(t, w, 1)
	kittest.Were(t, got, moved{Entity: e, New: position{X: 1}}, moved{Entity: e, Old: position{X: 1}, New: position{X: 2}})
}

func TestNothingIsPublishedWithoutAChange(t *testing.T) {
	w := kittest.World(t, motion.Module)
	got := kittest.Record[moved](w)
	w.Spawn(position{X: math.NaN()})
	ecs.Add(w, w.Spawn(position{X: 1}, components.Velocity{}), position{X: 1})
	kittest.Run(t, w, 2)
	kittest.Must(t, systems.Reload(w))
	kittest.Run(t, w, 2)
	kittest.Were(t, got)
}

func TestRotationAndScaleHaveTheirOwnEvents(t *testing.T) {
	w := kittest.World(t, motion.Module)
	turns, sizes := kittest.Record[components.ChangeRotation](w), kittest.Record[components.ChangeScale](w)
	e := w.Spawn(components.Spin{Speed: 8})
	transform.SetScale(w, e, components.V(2, 2))
	kittest.Run(t, w, 1)
	kittest.Were(t, turns, components.ChangeRotation{Entity: e, New: components.Rotation{Angle: 1}})
	kittest.Were(t, sizes, components.ChangeScale{Entity: e, Old: components.Uniform(1), New: components.Uniform(2)})
}

func TestSteadyTickAllocatesNothing(t *testing.T) {
	w := kittest.World(t, motion.Module)
	events.Subscribe(w, func(*ecs.World, moved) {})
	w.Prefab(components.Velocity{X: 1}, components.Spin{Speed: 1}).SpawnMany(100, nil)
	kittest.AllocatesNothing(t, func() { kittest.Run(t, w, 1) })
}

// Both sides move every entity, notice that it moved and call one handler.
func BenchmarkMoving(b *testing.B) { benchmarkMotion(b, components.Velocity{X: 1}) }

func BenchmarkStill(b *testing.B) { benchmarkMotion(b) }

func benchmarkMotion(b *testing.B, velocity ...components.Velocity) {
	var sum float64
	handlers := []func(*ecs.World, moved){func(_ *ecs.World, m moved) { sum += m.New.X }}
	kittest.Sizes(b, func(b *testing.B, n int) {
		now, seen, velocities := make([]position, n), make([]position, n), slices.Repeat(velocity, n)
		for b.Loop() {
			for i, v := range velocities {
				now[i].X += v.X / 8
				now[i].Y += v.Y / 8
			}
			for i, p := range now {
				if p != seen[i] {
					handlers[0](nil, moved{Old: seen[i], New: p})
					seen[i] = p
				}
			}
		}
	}, func(b *testing.B, n int) {
		w := kittest.World(b, motion.Module)
		events.Subscribe(w, handlers[0])
		parts := []any{position{}}
		for _, v := range velocity {
			parts = append(parts, v)
		}
		w.Prefab(parts...).SpawnMany(n, nil)
		kittest.Run(b, w, 1)
		for b.Loop() {
			kittest.Run(b, w, 1)
		}
	})
}
