package numeric_test

import (
	"fmt"
	"log"
	"time"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/numeric"
)

type Stat int

const (
	Speed Stat = iota
	Damage
)

func Example() {
	w := ecs.NewWorld()
	defer w.Close()

	events.SubscribeKey(w, Speed, func(w *ecs.World, c numeric.Changed[Stat]) {
		fmt.Println("speed:", c.Old, "to", c.New)
	})
	ship := w.Spawn(numeric.NewStats(map[Stat]float64{Speed: 100, Damage: 5}))

	boost := numeric.Add(w, ship, Speed, numeric.Modifier{Percent: 50})
	numeric.Add(w, ship, Speed, numeric.Modifier{Flat: 20, Source: "engine"})
	numeric.Remove(w, boost)
	fmt.Println(numeric.Get(w, ship, Speed))
	// Output:
	// speed: 100 to 150
	// speed: 150 to 180
	// speed: 180 to 120
	// 120
}

// BoostOver carries the modifier that a timer takes off.
type BoostOver struct{ Boost numeric.Handle[Stat] }

func ExampleRemove() {
	w := ecs.NewWorld()
	defer w.Close()
	ship := w.Spawn(numeric.NewStats(map[Stat]float64{Speed: 100}))

	events.Subscribe(w, func(w *ecs.World, over BoostOver) { numeric.Remove(w, over.Boost) })

	boost := numeric.Add(w, ship, Speed, numeric.Modifier{Percent: 50})
	events.After(w.Owner(ship), 2*time.Second, BoostOver{boost})

	for range 2 {
		if err := systems.Tick(w, time.Second); err != nil {
			log.Fatal(err)
		}
		fmt.Println(numeric.Get(w, ship, Speed))
	}
	// Output:
	// 150
	// 100
}
