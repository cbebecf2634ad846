package tween_test

import (
	"errors"
	"fmt"
	"log"
	"time"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/tween"
)

func Example() {
	w := ecs.NewWorld()
	defer w.Close()
	if err := systems.Install(w, "tween", tween.Module); err != nil {
		log.Fatal(err)
	}
	boss := w.Spawn(components.Sprite{Image: "boss.png"})

	entrance := events.Go(w.Owner(boss), func(t *events.Task) error {
		tween.Start(w, boss, tween.Fade(1, time.Second).From(0))
		tween.Start(w, boss, tween.Move(components.V(0, 80), 2*time.Second).Ease(tween.OutQuad)).Wait(t)
		fmt.Println("the boss has arrived")
		return nil
	})

	for !entrance.Done() {
		fmt.Println(*ecs.Get[components.Position](w, boss))
		if err := systems.Tick(w, time.Second); err != nil {
			log.Fatal(err)
		}
	}
	// Output:
	// {0 0}
	// {0 60}
	// {0 80}
	// the boss has arrived
}

type Gauge struct{ Level float64 }

func Gauges(m *systems.Module) {
	tween.Field(m, "gauge", func(g *Gauge) *float64 { return &g.Level })
}

func ExampleField() {
	w := ecs.NewWorld()
	defer w.Close()
	if err := errors.Join(systems.Install(w, "tween", tween.Module), systems.Install(w, "gauges", Gauges)); err != nil {
		log.Fatal(err)
	}

	fuel := w.Spawn(Gauge{Level: 100}, tween.To("gauge", 20.0, 2*time.Second))

	if err := systems.Tick(w, time.Second); err != nil {
		log.Fatal(err)
	}
	fmt.Println(ecs.Get[Gauge](w, fuel).Level)
	// Output: 60
}
