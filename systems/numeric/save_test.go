package numeric_test

import (
	"testing"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/internal/kittest"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/numeric"
)

func TestStatsAndHandlesGoOnAfterASaveOrAReload(t *testing.T) {
	shared := numeric.NewStats(map[Stat]float64{Speed: 0.1, Damage: 2})
	kittest.GoesOnAlike(t, 6, func(w *ecs.World, _ int) {
		w.Spawn(shared)
		e := w.Spawn(shared)
		numeric.Add(w, e, Speed, modifier{Flat: 0.2, Source: "boots"})
		events.After(w.Owner(e), 3*kittest.Step, BoostOver{numeric.Add(w, e, Speed, modifier{Percent: 30})})
	}, kittest.Logging[changed], func(m *systems.Module) {
		events.Subscribe(m, func(w *ecs.World, over BoostOver) { numeric.Remove(w, over.Boost) })
	})
}
