package systems_test

import (
	"testing"
	"time"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/internal/kittest"
	"github.com/tendon/tendon/systems"
)

func TestAFreezeSpendsRealTimeAndWaitsInAPause(t *testing.T) {
	w, updates := kittest.World(t), 0
	systems.EachTick(w, func(*ecs.World) { updates++ })
	rung := kittest.Record[int](w)
	events.After(w, 1, 7)
	systems.Freeze(w, time.Hour)
	systems.Freeze(w, kittest.Step*5/2)
	systems.SetTimeScale(w, 4)
	kittest.Run(t, w, 2)
	kittest.Equal(t, w.Delta(), 0)
	kittest.Equal(t, updates, 2)
	kittest.Were(t, rung)

	systems.SetPaused(w, true)
	kittest.Run(t, w, 5)
	kittest.Equal(t, systems.FreezeLeft(w), kittest.Step/2)
	systems.SetPaused(w, false)
	kittest.Run(t, w, 1)
	kittest.Equal(t, systems.Now(w), 2*kittest.Step)
	kittest.Equal(t, w.Delta(), 2*kittest.Step.Seconds())
	kittest.Were(t, rung, 7)

	systems.Freeze(w, time.Hour)
	systems.Freeze(w, -1)
	kittest.Equal(t, systems.FreezeLeft(w), 0)
}

func TestAFreezeGoesOnAfterASaveOrAReload(t *testing.T) {
	kittest.GoesOnAlike(t, 6, func(w *ecs.World, tick int) {
		if tick == 0 {
			systems.Freeze(w, kittest.Step*7/2)
		}
	})
}
