package scene_test

import (
	"fmt"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/scene"
)

// A request is an ordinary event, so a test of game logic can listen for it in
// place of the engine.
func Example() {
	type Boss struct{}
	type Result struct{ Won bool }

	w := ecs.NewWorld()
	systems.Destroy(w, func(w *ecs.World, _ ecs.Entity, _ *Boss) {
		events.Publish(w, scene.Switch{Name: "result", Args: Result{Won: true}})
	})

	events.Subscribe(w, func(_ *ecs.World, ev scene.Switch) { fmt.Printf("%s %+v\n", ev.Name, ev.Args) })
	w.Destroy(w.Spawn(Boss{}))
	// Output: result {Won:true}
}
