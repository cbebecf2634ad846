package transform_test

import (
	"fmt"
	"log"
	"math"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/systems/transform"
)

func Example() {
	w := ecs.NewWorld()
	defer w.Close()
	ship := w.Spawn(components.Position{X: 100, Y: 50}, components.Rotation{Angle: math.Pi / 2}, components.Uniform(2))
	gun := w.Spawn(components.Position{X: 10}, ecs.ChildOf(ship))

	muzzle := transform.Of(w, gun).Apply(components.V(3, 0))
	fmt.Println(transform.Position(w, gun), muzzle)
	// Output: (100, 70) (100, 76)
}

func ExampleReparent() {
	w := ecs.NewWorld()
	defer w.Close()
	ship := w.Spawn(components.Position{X: 100, Y: 50})
	wing := w.Spawn(components.Position{X: 10}, ecs.ChildOf(ship))

	if err := transform.Reparent(w, wing, ecs.Entity{}); err != nil {
		log.Fatal(err)
	}
	w.Destroy(ship) // the wing stays where it was
	fmt.Println(transform.Position(w, wing))
	// Output: (110, 50)
}

func ExampleReader() {
	w := ecs.NewWorld()
	defer w.Close()
	ship := w.Spawn(components.Position{X: 100})
	w.Spawn(components.Position{X: 10}, components.Sprite{Image: "gun.png"}, ecs.ChildOf(ship))

	// In setup:
	sprites, places := ecs.NewQuery[components.Sprite](w), transform.NewReader(w)

	// In each pass:
	places.Reset()
	for e, sprite := range sprites.All() {
		fmt.Println(sprite.Image, places.Of(e).Position())
	}
	// Output: gun.png (110, 0)
}

func ExampleSetPosition() {
	w := ecs.NewWorld()
	defer w.Close()
	tank := w.Spawn(components.Position{X: 100}, components.Uniform(2))
	turret := w.Spawn(ecs.ChildOf(tank))

	transform.SetPosition(w, turret, components.V(110, 0))
	fmt.Println(*ecs.Get[components.Position](w, turret))
	// Output: {5 0}
}

func ExampleLookAt() {
	w := ecs.NewWorld()
	defer w.Close()
	turret := w.Spawn(components.Position{X: 100})

	transform.LookAt(w, turret, components.V(100, 50))
	fmt.Printf("%.0f°\n", components.Degrees(transform.Rotation(w, turret)))
	// Output: 90°
}
