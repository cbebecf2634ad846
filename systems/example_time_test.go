package systems_test

import (
	"fmt"
	"log"
	"time"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/systems"
)

func ExampleSetTimeScale() {
	w := ecs.NewWorld()
	systems.SetTimeScale(w, 0.25)

	if err := systems.Tick(w, time.Second); err != nil {
		log.Fatal(err)
	}
	fmt.Println(systems.Now(w), w.Delta(), systems.RealDelta(w))
	// Output: 250ms 0.25 1
}

func ExampleFreeze() {
	w := ecs.NewWorld()
	systems.Freeze(w, 30*time.Millisecond)

	for range 3 {
		if err := systems.Tick(w, 20*time.Millisecond); err != nil {
			log.Fatal(err)
		}
		fmt.Println(systems.Now(w), systems.FreezeLeft(w))
	}
	// Output:
	// 0s 10ms
	// 10ms 0s
	// 30ms 0s
}
