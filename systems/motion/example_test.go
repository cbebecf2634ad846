package motion_test

import (
	"fmt"
	"log"
	"time"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/motion"
)

// View is what the player sees of a unit.
type View struct{ X, Y float64 }

// Logic moves the units, and a handler moves the view of those that have one.
func Example() {
	w := ecs.NewWorld()
	defer w.Close()
	if err := systems.Install(w, "motion", motion.Module); err != nil {
		log.Fatal(err)
	}
	systems.On(w, func(w *ecs.World, e ecs.Entity, view *View, moved components.ChangePosition) {
		view.X, view.Y = moved.New.X, moved.New.Y
		fmt.Println("the view follows from", moved.Old, "to", moved.New)
	})

	unit := w.Spawn(components.Position{X: 4}, View{X: 4})
	w.Spawn(components.Position{}, components.Velocity{X: 1}) // moves, but has no view

	ecs.Get[components.Position](w, unit).X += 3
	if err := systems.Tick(w, time.Second/60); err != nil {
		log.Fatal(err)
	}
	// Output: the view follows from {4 0} to {7 0}
}
