package inspector

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/internal/core"
	"github.com/tendon/tendon/systems"
)

func TestEachSystemIsListedOnceWithTheTimeOfItsPass(t *testing.T) {
	d := newDesk(t)
	d.w.Prefab(Health{}).SpawnMany(3, nil)
	systems.Update(d.w, func(_ *ecs.World, _ ecs.Entity, h *Health) { h.Points++ }, systems.Named("heal"))
	systems.Change(d.w, func(*ecs.World, ecs.Entity, *Health, Health) { time.Sleep(time.Millisecond) }, systems.Named("notice"))
	d.click("Systems")
	d.want("heal Update Health", "notice Change Health", "tick 1.00 ms")
	p := &d.subject.profile
	equal(t, len(p.costs), 2)
	equal(t, p.costs[0].name, "notice")
	for span := range (spans{d.subject.recorder.used, d.subject.recorder.from}).all() {
		if span.Site.Name == "notice" && span.Entity.IsZero() {
			equal(t, p.costs[0].times[p.ticks%meanTicks], span.Duration)
			return
		}
	}
	t.Fatal("the pass was not traced")
}

func TestAnEventShowsItsCausesThroughATimerAndItsHandlers(t *testing.T) {
	d := newDesk(t)
	orc := d.w.Spawn(Health{})
	systems.Start(d.w, func(w *ecs.World, _ ecs.Entity, _ *Health) { events.After(w, 3*step, Alarm{}) }, systems.Named("arm"))
	events.Subscribe(d.w, func(w *ecs.World, _ Alarm) { events.Enqueue(w, Hit{orc}) }, systems.Named("explode"))
	systems.On(d.w, func(*ecs.World, ecs.Entity, *Health, Hit) {}, systems.Named("bleed"))
	d.run(6)
	d.click("Events")
	d.want("4 Hit ← explode "+orc.String(), "4 Alarm ← timer (After)")
	d.click("Hit")
	d.want(fmt.Sprintf("1 arm Start Health %v 4 → Alarm After 4 → Alarm Publish 4 → explode Subscribe Alarm "+
		"4 → Hit Publish %[1]v 4 → bleed On Health, Hit %[1]v", orc))
	d.click(orc.String())
	d.want("Points 0")
}

func TestAFilterKeepsItsMatchesThroughAFlood(t *testing.T) {
	d := newDesk(t)
	orc, elf := d.w.Spawn(Health{}), d.w.Spawn(Health{})
	systems.EachTick(d.w, func(w *ecs.World) {
		if systems.Ticks(w) == 10 {
			events.Publish(w, Hit{orc})
		}
		for range 2 * keptEvents {
			events.Publish(w, Alarm{})
		}
		events.Publish(w, Hit{elf})
	})
	d.click("Events")
	d.search("hit " + orc.String())
	d.run(12)
	d.want("10 Hit")
	d.wantNo(elf.String())
	d.search("-alarm")
	d.want(elf.String())
	d.wantNo("Alarm")
	d.search("alarm")
	d.wantNo("Hit")
}

func TestTheTraceGrowsToHoldATickAndSaysWhatItLost(t *testing.T) {
	d := newDesk(t)
	d.click("Pause")
	d.click("Systems")
	systems.EachTick(d.w, func(w *ecs.World) {
		for range shortestTrace + 9 {
			events.Publish(w, Alarm{})
		}
	}, systems.Named("flood"))
	d.click("Step")
	d.want("The first 10 calls")
	d.click("Step")
	d.want("flood EachTick")
	d.wantNo("The first")
}

func TestALargeWorldIsTracedOnlyWhileAPanelShowsIt(t *testing.T) {
	d := newDesk(t)
	d.w.Prefab(Health{}).SpawnMany(alwaysTraced+1, nil)
	traced := false
	systems.EachTick(d.w, func(w *ecs.World) { traced = (*core.World)(w).Trace() != nil })
	for _, name := range tabs {
		d.click(name)
		equal(t, traced, name == "Systems" || name == "Events")
	}
}

func TestOnlyTicksAreTracedAndTheGamesOwnTraceGoesOn(t *testing.T) {
	d := newDesk(t)
	systems.EachTick(d.w, func(w *ecs.World) { events.Publish(w, Hit{}) }, systems.Named("fire"))
	d.click("Events")
	equal(t, (*core.World)(d.w).Trace(), nil)

	own := systems.StartTrace(d.w, systems.TraceOptions{})
	events.Publish(d.w, Alarm{})
	d.run(2)
	d.want("4 Hit ← fire")
	d.wantNo("Alarm")
	equal(t, len(slices.Collect(own.Records(0))), 1+4*2)
}

func TestTimersAndTasksAreListedSoonestFirst(t *testing.T) {
	d := newDesk(t)
	d.click("Pause")
	orc := d.w.Spawn(Health{})
	events.Go(d.w, func(t *events.Task) error { events.WaitFor[Hit](t, nil, 0); return nil }, systems.Named("lurk"))
	events.Go(d.w, func(t *events.Task) error { t.Sleep(5 * time.Second); return nil }, systems.Named("nap"))
	events.Every(d.w.Owner(orc), 2*time.Second, Alarm{})
	events.Subscribe(d.w, func(*ecs.World, Alarm) {})
	d.click("Timers")
	d.want("3 waiting", "timer Alarm Every "+orc.String()+" 2.00 s task nap Go 5.00 s task lurk Go waits")
	d.click("Step")
	d.want("1.98 s")
}

func TestALongListOfTimersIsDescribedOnlyAsFarAsItIsScrolled(t *testing.T) {
	d := newDesk(t)
	d.click("Pause")
	for i := range 5000 {
		events.After(d.w, time.Duration(1+i*7919%5000)*time.Second, Alarm{})
	}
	d.click("Timers")
	d.want("5000 waiting", "1.00 s timer Alarm After 2.00 s timer Alarm After 3.00 s")
	if n := len(d.subject.timers.rows); n > 300 {
		t.Fatalf("%d timers are described", n)
	}
	d.next.Pointer, d.next.Wheel = image.Pt(1000, 300), -1e6
	d.want("4999.00 s timer Alarm After 5000.00 s")
}

func divide(_ *ecs.World, _ ecs.Entity, h *Health) { h.Points = 1 / h.Points }

func TestFaultsAreCountedBySiteAndShowTheirStack(t *testing.T) {
	d := newDesk(t)
	d.Toggle()
	d.Report("no scene", errors.New("no scene"))
	d.Toggle()
	d.w.Prefab(Health{}).SpawnMany(2, nil)
	systems.Update(d.w, divide)
	d.run(3)
	d.click("Pause")
	d.click("Faults 2")
	d.want("8× no scene 1×")
	d.click("runtime error: integer divide by zero")
	d.want("inspector.divide /", "trace_test.go:")
	d.wantNo("debug.Stack")
	d.click("Clear")
	d.want("No system, handler or task has failed.")

	for i := range 3 * keptFaults {
		d.Report(fmt.Sprint(i), errors.New(strings.Repeat("long", 1e4)))
	}
	d.want(fmt.Sprint("Faults ", keptFaults))
}
