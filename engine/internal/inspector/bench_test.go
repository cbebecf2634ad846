package inspector

import (
	"fmt"
	"testing"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
)

// BenchmarkInspectedTick is a tick alone, and with a panel open. Every entity
// moves, and so publishes an event in every tick.
func BenchmarkInspectedTick(b *testing.B) {
	for _, n := range []int{1000, 100_000} {
		for _, panel := range []string{"Entities", "Systems"} {
			b.Run(fmt.Sprint(panel, n), func(b *testing.B) {
				d := newDesk(b)
				arena(b, d.w, n, false)
				d.click(panel)
				d.run(10)
				b.Run("bare", func(b *testing.B) {
					for b.Loop() {
						must(b, systems.Tick(d.w, step))
					}
				})
				b.Run("tendon", func(b *testing.B) {
					for b.Loop() {
						d.update()
					}
				})
			})
		}
	}
}

// BenchmarkWorstUpdate is an update that reads all of 100,000 entities afresh.
func BenchmarkWorstUpdate(b *testing.B) {
	d := newDesk(b)
	arena(b, d.w, 100_000, true)
	d.click("Pause")
	s := d.subject
	run := func(name string, work func()) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				s.tree.refresh, s.timers.refresh = throttle{}, throttle{}
				work()
			}
		})
	}
	run("tree", d.update)
	d.search("mote health")
	run("search", d.update)
	run("pick", func() { s.picker.entityAt(s, components.V(40, 40)) })
	run("outlines", func() { s.overlay.find(s, &d.frame) })
	for e := range d.w.Entities(ecs.With[Health]()) {
		events.After(d.w.Owner(e), step<<(e.Index()%9), Alarm{})
	}
	d.click("Timers")
	run("timers", d.update)
}
