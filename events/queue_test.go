package events_test

import (
	"errors"
	"runtime"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"
	"weak"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/internal/race"
	wt "github.com/tendon/tendon/internal/worldtest"
	"github.com/tendon/tendon/systems"
)

func TestQueuedEventsAreFirstInFirstOutAcrossTypes(t *testing.T) {
	w := wt.New(t)
	c := listen(w)
	events.Enqueue(w, ping{1})
	events.Enqueue(w, pong{2})
	events.Enqueue(w, pong{3})
	events.Enqueue(w, ping{4})
	c.Expect(t, "")
	wt.Tick(t, w, 1)
	c.Expect(t, "ping 1, pong 2, pong 3, ping 4")
}

func TestAnEventIsDeliveredOnceHoweverManyTicksAFrameHas(t *testing.T) {
	w := wt.New(t)
	c := listen(w)
	events.Enqueue(w, ping{})
	for _, ticks := range []int{0, 1, 3} {
		wt.Tick(t, w, ticks)
	}
	c.Expect(t, "ping 0")
}

func TestAnEventQueuedDuringADeliveryWaitsForTheNextPoint(t *testing.T) {
	for _, send := range []func(*ecs.World, ping){events.Enqueue[ping], func(w *ecs.World, ev ping) { _ = events.Post(w, ev) }} {
		w := wt.New(t)
		c := listen(w)
		events.Subscribe(w, func(w *ecs.World, ev ping) { events.Enqueue(w, ping{ev.N + 1}) })
		systems.EachTick(w, func(*ecs.World) { c.Add("update") })
		send(w, ping{1})
		wt.Tick(t, w, 2)
		c.Expect(t, "ping 1, update, ping 2, ping 3, update, ping 4")
	}
}

func TestAPanicLosesNoQueuedEvent(t *testing.T) {
	wt.Log(t)
	w := wt.New(t)
	events.Subscribe(w, func(*ecs.World, ping) { panic("broken") })
	c := listen(w)
	events.Enqueue(w, ping{1})
	events.Enqueue(w, ping{2})
	wt.Mentions(t, systems.Tick(w, 0), "broken", "2 times")
	wt.Tick(t, w, 1)
	c.Expect(t, "ping 1, ping 2")
}

func TestDeliveredAndCancelledEventsAreReleased(t *testing.T) {
	type parcel struct{ held *[64]int }
	for name, send := range map[string]func(w *ecs.World, p parcel){
		"Enqueue":   events.Enqueue[parcel],
		"Post":      func(w *ecs.World, p parcel) { _ = events.Post(w, p) },
		"After":     func(w *ecs.World, p parcel) { events.After(w, 0, p) },
		"cancelled": func(w *ecs.World, p parcel) { events.Every(w, time.Hour, p).Cancel(w) },
		"async":     func(w *ecs.World, p parcel) { events.PublishAsync(w, p) },
		"handler":   func(w *ecs.World, p parcel) { events.Subscribe(w, func(*ecs.World, ping) { p.held[0]++ }).Cancel() },
		"task": func(w *ecs.World, p parcel) {
			events.Go(w, func(t *events.Task) error { t.Sleep(time.Hour); p.held[0]++; return nil }).Cancel()
		},
		"closed": func(w *ecs.World, p parcel) { events.Enqueue(w, p); _ = events.Post(w, p); _ = w.Close() },
	} {
		w, held := wt.New(t), new([64]int)
		events.SubscribeAsync(w, func(t *events.Task, _ parcel) error { return nil })
		value := weak.Make(held)
		send(w, parcel{held})
		_ = systems.Tick(w, time.Second)
		if runtime.GC(); value.Value() != nil {
			t.Errorf("%s: the event is still held", name)
		}
	}
}

func TestPostRefusesWhenFullOrClosedAndLosesNothing(t *testing.T) {
	w, heard := wt.New(t), 0
	events.Subscribe(w, func(*ecs.World, unit) { heard++ })
	wt.Equal(t, "the limit is a million or more", events.MaxPosted >= 1_000_000, true)
	for range events.MaxPosted {
		if err := events.Post(w, unit{}); err != nil {
			t.Fatal(err)
		}
	}
	err := events.Post(w, ping{})
	wt.Equal(t, "full", errors.Is(err, events.ErrFull), true)
	wt.Mentions(t, err, "events_test.ping", strconv.Itoa(events.MaxPosted), "tick the world")
	wt.Tick(t, w, 1)
	wt.Equal(t, "heard", heard, events.MaxPosted)
	wt.OK(t, events.Post(w, unit{}))
	wt.OK(t, w.Close())
	wt.Equal(t, "closed", errors.Is(events.Post(w, unit{}), ecs.ErrClosed), true)
}

func TestConcurrentPostsArriveOnceAndInOrderWhileTheWorldTicksAndCloses(t *testing.T) {
	const senders = 4
	type (
		even struct{ sender, n int }
		odd  even
	)
	for range 10 {
		w := wt.New(t)
		var accepted [senders]atomic.Int64
		var heard [senders]int
		var all sync.WaitGroup
		for sender := range senders {
			all.Go(func() {
				for n := 0; ; runtime.Gosched() {
					var err error
					if n%2 == 0 {
						err = events.Post(w, even{sender, n})
					} else {
						err = events.Post(w, odd{sender, n})
					}
					if errors.Is(err, ecs.ErrClosed) {
						return
					} else if err == nil {
						n = int(accepted[sender].Add(1))
					}
				}
			})
		}
		hear := func(_ *ecs.World, ev even) {
			if heard[ev.sender]++; ev.n != heard[ev.sender]-1 {
				t.Errorf("sender %d: got %d after %d others", ev.sender, ev.n, heard[ev.sender]-1)
			}
		}
		events.Subscribe(w, hear)
		events.Subscribe(w, func(w *ecs.World, ev odd) { hear(w, even(ev)) })
		for tick := 0; slices.Min(heard[:]) < 500 && !t.Failed(); tick++ {
			owed := int(accepted[tick%senders].Load())
			if wt.Tick(t, w, 1); heard[tick%senders] < owed {
				t.Errorf("%d were accepted before the tick, and %d delivered", owed, heard[tick%senders])
			}
			runtime.Gosched()
		}
		wt.OK(t, w.Close())
		all.Wait()
	}
}

func TestMemoryIsGivenBackAfterABurst(t *testing.T) {
	for name, send := range map[string]func(w *ecs.World, i int){
		"Enqueue": func(w *ecs.World, i int) { events.Enqueue(w, ping{i}); events.Enqueue(w, pong{i}) },
		"Post":    func(w *ecs.World, i int) { _ = events.Post(w, ping{i}); _ = events.Post(w, pong{i}) },
		"After":   func(w *ecs.World, i int) { events.After(w, time.Duration(i%7), ping{i}) },
	} {
		before, w := wt.Heap(), wt.New(t)
		for i := range wt.Many(400_000) {
			send(w, i)
		}
		peak := wt.Heap() - before
		wt.Tick(t, w, 130)
		if left := wt.Heap() - before; left > peak/20+1<<20 && !race.Enabled {
			t.Errorf("%s: %d bytes are left of %d", name, left, peak)
		}
	}
}
