package particles_test

import (
	"fmt"
	"log"
	"time"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/particles"
)

func Example() {
	w := ecs.NewWorld()
	defer w.Close()
	if err := systems.Install(w, "particles", particles.Module); err != nil {
		log.Fatal(err)
	}

	sparks := particles.Effect{Color: components.RGB(0xffc040), Blend: components.BlendAdd, Scale: 2, Speed: 120, Drag: 3, Vary: 0.5}
	particles.Burst(w, components.V(160, 90), 40, sparks)

	smoke := particles.Effect{Image: "smoke.png", Life: 2 * time.Second, Velocity: components.V(0, -30), Speed: 8, Grow: 2}
	w.Spawn(components.Position{X: 160, Y: 90}, particles.Emitter{Rate: 20, Effect: smoke})

	if err := systems.Tick(w, time.Second/4); err != nil {
		log.Fatal(err)
	}
	for cloud := range particles.Clouds(w) {
		fmt.Printf("%d of %q\n", cloud.Len(), cloud.Sprite().Image)
	}
	// Output:
	// 40 of ""
	// 5 of "smoke.png"
}
