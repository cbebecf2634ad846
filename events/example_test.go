package events_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
)

type Scored struct{ Points int }

type Pressed struct{ Button string }

func (p Pressed) Key() string { return p.Button }

type PriceOf struct{ Item string }

type Wave struct{ Number int }

// check ends an example on an error.
func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// play ticks a world for some seconds.
func play(w *ecs.World, seconds int) {
	for range seconds {
		check(systems.Tick(w, time.Second))
	}
}

func ExampleSubscribe() {
	w := ecs.NewWorld()
	sub := events.Subscribe(w, func(w *ecs.World, ev Scored) {
		fmt.Println("scored", ev.Points)
	})
	events.Publish(w, Scored{Points: 50})
	sub.Cancel()
	events.Publish(w, Scored{Points: 10})
	// Output: scored 50
}

func ExampleSubscribeKey() {
	w := ecs.NewWorld()
	events.SubscribeKey(w, "quit", func(w *ecs.World, ev Pressed) {
		fmt.Println("goodbye")
	})
	events.Publish(w, Pressed{Button: "play"})
	events.Publish(w, Pressed{Button: "quit"})
	// Output: goodbye
}

func ExamplePriority() {
	w := ecs.NewWorld()
	events.Subscribe(w, func(*ecs.World, Scored) { fmt.Println("count") })
	events.Subscribe(w, func(*ecs.World, Scored) { fmt.Println("first blood") }, events.Priority(1), events.Once())
	events.Publish(w, Scored{})
	events.Publish(w, Scored{})
	// Output:
	// first blood
	// count
	// count
}

func ExampleEnqueue() {
	w := ecs.NewWorld()
	events.Subscribe(w, func(w *ecs.World, ev Scored) { fmt.Println("delivered") })
	events.Enqueue(w, Scored{Points: 50})
	fmt.Println("queued")
	check(systems.Tick(w, time.Second))
	// Output:
	// queued
	// delivered
}

func ExampleInvoke() {
	w := ecs.NewWorld()
	events.Handle(w, func(w *ecs.World, req PriceOf) (int, error) {
		return 10 * len(req.Item), nil
	})
	price, err := events.Invoke[int](w, PriceOf{Item: "sword"})
	fmt.Println(price, err)
	// Output: 50 <nil>
}

func ExampleEvery() {
	w := ecs.NewWorld()
	events.Subscribe(w, func(w *ecs.World, ev Scored) { fmt.Println(systems.Now(w), ev.Points) })
	interest := events.Every(w, 2*time.Second, Scored{Points: 1})
	events.After(w, 3*time.Second, Scored{Points: 100})
	play(w, 5)
	fmt.Println(interest.Left(w), "left")
	interest.Cancel(w)
	// Output:
	// 2s 1
	// 3s 100
	// 4s 1
	// 1s left
}

func ExampleGo() {
	w := ecs.NewWorld()
	events.Subscribe(w, func(w *ecs.World, ev Wave) { fmt.Println(systems.Now(w), "wave", ev.Number) })
	level := w.Spawn()
	events.Go(w.Owner(level), func(t *events.Task) error {
		defer fmt.Println("no more waves")
		for n := 1; ; n++ {
			t.Sleep(2 * time.Second)
			events.Publish(t.World(), Wave{Number: n})
		}
	})
	play(w, 5)
	w.Destroy(level)
	// Output:
	// 2s wave 1
	// 4s wave 2
	// no more waves
}

func ExampleWaitFor() {
	w := ecs.NewWorld()
	events.Go(w, func(t *events.Task) error {
		ev, ok := events.WaitFor(t, func(ev Scored) bool { return ev.Points >= 100 }, time.Minute)
		fmt.Println(ev.Points, ok)
		return nil
	})
	events.Publish(w, Scored{Points: 5})
	events.Publish(w, Scored{Points: 250})
	// Output: 250 true
}

func ExampleTask_WaitAny() {
	w := ecs.NewWorld()
	runner := func(d time.Duration) *events.Task {
		return events.Go(w, func(t *events.Task) error {
			t.Sleep(d)
			return nil
		})
	}
	events.Go(w, func(t *events.Task) error {
		winner, err := t.WaitAny(runner(3*time.Second), runner(time.Second))
		fmt.Println("runner", winner, "after", systems.Now(w))
		return err
	})
	play(w, 3)
	// Output: runner 1 after 1s
}

func ExampleAwait() {
	w := ecs.NewWorld()
	findPath := func(context.Context) ([]string, error) { return []string{"gate", "keep"}, nil }
	task := events.Go(w, func(t *events.Task) error {
		path, err := events.Await(t, func(ctx context.Context) ([]string, error) {
			return findPath(ctx) // on a goroutine of its own
		})
		fmt.Println(path)
		return err
	})
	for !task.Done() {
		time.Sleep(time.Millisecond)
		play(w, 1)
	}
	// Output: [gate keep]
}

func ExamplePublishAsync() {
	w := ecs.NewWorld()
	events.SubscribeAsync(w, func(t *events.Task, ev Wave) error {
		t.Sleep(2 * time.Second) // show a banner
		return nil
	})
	events.Go(w, func(t *events.Task) error {
		err := t.Wait(events.PublishAsync(w, Wave{Number: 1}))
		fmt.Println("every handler is done at", systems.Now(w))
		return err
	})
	play(w, 3)
	// Output: every handler is done at 2s
}
