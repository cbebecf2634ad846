package events_test

import (
	"testing"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	wt "github.com/tendon/tendon/internal/worldtest"
	"github.com/tendon/tendon/systems"
)

func TestATracedRequestIsTheCauseOfItsOwnEventsOnly(t *testing.T) {
	wt.Log(t)
	w, c := wt.New(t), new(wt.Calls)
	events.Handle(w, func(w *ecs.World, p ping) (int, error) {
		events.Publish(w, pong{})
		return 1 / p.N, nil
	})
	trace := systems.StartTrace(w, systems.TraceOptions{})
	_, err := events.Invoke[int](w, ping{1})
	wt.OK(t, err)
	_, err = events.Invoke[int](w, ping{0})
	wt.Mentions(t, err, "divide by zero")
	events.Publish(w, pong{})
	for r := range trace.Records(0) {
		c.Add(r.Kind, r.Cause)
	}
	c.Expect(t, "Handle 0, Publish 1, Handle 0, Publish 3, Publish 0")
	wt.Mentions(t, w.Close(), "divide by zero")
}
