package systems_test

import (
	"fmt"
	"log/slog"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	wt "github.com/tendon/tendon/internal/worldtest"
	"github.com/tendon/tendon/systems"
)

// story returns the last record of a name with all that led to it, first cause first.
func story(trace *systems.Trace, name string) (steps []string) {
	byID := map[uint64]systems.Record{}
	var last systems.Record
	for r := range trace.Records(0) {
		if byID[r.ID] = r; r.Name == name {
			last = r
		}
	}
	for r := last; r.ID != 0; r = byID[r.Cause] {
		steps = append(steps, fmt.Sprint(r.Kind, "@", r.Tick))
	}
	slices.Reverse(steps)
	return steps
}

func TestATraceFollowsCausesThroughQueuesTimersAndWaits(t *testing.T) {
	w := wt.New(t)
	systems.Start(w, func(w *ecs.World, e ecs.Entity, _ *body) { events.Enqueue(w, hit{e}) })
	systems.On(w, func(w *ecs.World, _ ecs.Entity, _ *body, _ hit) { events.After(w, time.Second, ping{}) })
	events.SubscribeAsync(w, func(t *events.Task, _ ping) error {
		t.NextTick()
		w.Clear()
		return nil
	})
	systems.Destroy(w, func(*ecs.World, ecs.Entity, *body) { time.Sleep(time.Millisecond) }, systems.Named("end"))
	e, trace := w.Spawn(body{}), systems.StartTrace(w, systems.TraceOptions{})
	wt.Tick(t, w, 3)
	wt.Same(t, "story", slices.Compact(story(trace, "end")),
		"Start@1", "Publish@1", "On@1", "After@2", "Publish@2", "SubscribeAsync@2", "SubscribeAsync@3", "Destroy@3")
	records := slices.Collect(trace.Records(0))
	if last := records[len(records)-1]; last.Entity != e || last.Component != reflect.TypeFor[body]() || last.Duration <= 0 {
		t.Errorf("the last record is %#v", last)
	}
}

func TestATraceKeepsOnlyItsLatestRecordsAndStops(t *testing.T) {
	w := wt.New(t)
	systems.Update(w, func(*ecs.World, ecs.Entity, *body) {}, systems.Named("move"))
	w.Prefab(body{}).SpawnMany(100, nil)
	ids := func(trace *systems.Trace, after uint64) (all []uint64) {
		for r := range trace.Records(after) {
			all = append(all, r.ID)
		}
		return all
	}
	trace := systems.StartTrace(w, systems.TraceOptions{Size: 3})
	wt.Tick(t, w, 1)
	trace.Stop()
	wt.Tick(t, w, 1)
	wt.Same(t, "kept", ids(trace, 0), 98, 99, 100)
	wt.Same(t, "new", ids(trace, 99), 100)

	trace = systems.StartTrace(w, systems.TraceOptions{PassesOnly: true})
	wt.Tick(t, w, 2)
	log := wt.Log(t)
	trace.Log(slog.Default())
	wt.Equal(t, "lines", strings.Count(log.String(), "Update[systems_test.body] move"), 2)
	wt.Mentions(t, log, "tick=3", "tick=4", "duration=", "cause=", "entity=")
}

func TestAWorldListsItsSystemsHandlersTimersAndTasks(t *testing.T) {
	w, c := wt.New(t), new(calls)
	e := w.Spawn()
	events.Go(w.Owner(e), func(t *events.Task) error { t.Sleep(5 * time.Second); return nil }, systems.Named("patrol"))
	wt.Install(t, w, "m", func(m *systems.Module) {
		systems.Update(m, func(*ecs.World, ecs.Entity, *body) {}, systems.Named("move"))
		events.Every(m, 3*time.Second, ping{})
	})
	events.Subscribe(w, func(*ecs.World, ping) {}, systems.Named("listen"))
	events.Subscribe(w, func(*ecs.World, pong) {}).Cancel()
	wt.Tick(t, w, 1)
	for _, r := range systems.Registered(w) {
		c.Add(r.Site, r.Owner == e, r.Left)
	}
	c.Expect(t, `Subscribe[systems_test.ping] listen false 0s, Update[systems_test.body] move of module "m" false 0s, `+
		`Every[systems_test.ping] of module "m" false 2s, Go patrol true 4s`)
}

func TestATraceMayStartAndStopInTheMiddleOfAPass(t *testing.T) {
	w, visits, recorded := wt.New(t), 0, 0
	w.Prefab(body{}).SpawnMany(200, nil)
	var trace *systems.Trace
	systems.Update(w, func(w *ecs.World, _ ecs.Entity, _ *body) {
		switch visits++; visits {
		case 10:
			trace = systems.StartTrace(w, systems.TraceOptions{})
		case 100:
			trace.Stop()
			recorded = len(slices.Collect(trace.Records(0)))
		}
	})
	wt.Tick(t, w, 1)
	wt.Same(t, "visits, records", []int{visits, recorded}, 200, 90)
}
