package systems_test

import (
	"fmt"
	"log"
	"time"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/systems"
)

// Freeze is how many real seconds game time still stands.
type Freeze struct{ Left float64 }

func HitStop(m *systems.Module) {
	systems.EachTick(m, func(w *ecs.World) {
		if f := ecs.Resource[Freeze](w); f.Left > 0 && w.Delta() == 0 {
			if f.Left -= systems.RealDelta(w); f.Left <= 0 {
				systems.SetTimeScale(w, 1)
			}
		}
	})
}

func ExampleSetTimeScale() {
	w := ecs.NewWorld()
	if err := systems.Install(w, "hit stop", HitStop); err != nil {
		log.Fatal(err)
	}

	ecs.Resource[Freeze](w).Left = 0.5
	systems.SetTimeScale(w, 0)

	for range 3 {
		if err := systems.Tick(w, time.Second/4); err != nil {
			log.Fatal(err)
		}
		fmt.Println(systems.Now(w), systems.TimeScale(w))
	}
	// Output:
	// 0s 0
	// 0s 1
	// 250ms 1
}
