package collision_test

import (
	"fmt"
	"log"
	"time"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/collision"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func ExampleModule() {
	const (
		Enemies components.Layers = 1 << iota
		Shots
	)
	type Bullet struct{}

	w := ecs.NewWorld()
	check(systems.Install(w, "collision", collision.Module))
	check(systems.Install(w, "bullets", func(m *systems.Module) {
		systems.Update2(m, func(w *ecs.World, e ecs.Entity, _ *Bullet, p *components.Position) {
			p.X += 30000 * w.Delta()
		})
		systems.On(m, func(w *ecs.World, e ecs.Entity, _ *Bullet, hit components.CollisionEnter) {
			fmt.Printf("hit at x = %.0f\n", hit.Point.X)
			w.Destroy(hit.Other)
			w.Destroy(e)
		})
	}))

	w.Spawn(components.Position{X: 200}, components.Collider{Size: components.V(2, 40), Layer: Enemies})
	w.Spawn(Bullet{}, components.Position{}, components.Collider{Radius: 1, Layer: Shots, Mask: Enemies, Fast: true})
	check(systems.Tick(w, time.Second/60))
	// Output: hit at x = 199
}

func Example_platformer() {
	w := ecs.NewWorld()
	check(systems.Install(w, "collision", collision.Module))

	w.Spawn(components.Position{Y: 100}, components.Collider{Size: components.V(400, 20), Solid: true})
	hero := w.Spawn(components.Collider{Size: components.V(12, 20)}, components.Body{Gravity: 900})

	jump := false
	systems.Update(w, func(w *ecs.World, e ecs.Entity, body *components.Body) {
		body.Velocity.X = 60
		if jump && body.OnFloor {
			body.Velocity.Y = -300
		}
	})

	for range 60 {
		check(systems.Tick(w, time.Second/60))
	}
	at := ecs.Get[components.Position](w, hero)
	fmt.Printf("%.0f, %.0f, on the floor: %v\n", at.X, at.Y, ecs.Get[components.Body](w, hero).OnFloor)
	// Output: 60, 80, on the floor: true
}

func ExampleSpace() {
	w := ecs.NewWorld()
	check(systems.Install(w, "collision", collision.Module))
	guard := w.Spawn(components.Position{}, components.Collider{Radius: 8})
	w.Spawn(components.Position{X: 50}, components.Collider{Size: components.V(20, 100), Solid: true})
	eye, player := components.V(0, 0), components.V(100, 0)

	space, others := collision.Of(w), collision.Filter{Ignore: guard}
	if hit, ok := space.Raycast(eye, player, others); ok {
		fmt.Printf("the view ends after %.0f\n", hit.Distance)
	}
	inBlast := space.InArea(nil, components.Collider{Radius: 45}, eye, others)

	underCursor := space.AtPoint(nil, components.V(3, 3), collision.Filter{})
	nearest, _ := space.Nearest(player, 500, collision.Filter{})
	fmt.Println(len(inBlast), underCursor[0] == guard, nearest.Point)
	// Output:
	// the view ends after 40
	// 1 true (60, 0)
}

func ExampleSpace_Outlines() {
	w := ecs.NewWorld()
	check(systems.Install(w, "collision", collision.Module))
	w.Spawn(components.Position{X: 50, Y: 50}, components.Collider{Size: components.V(20, 10)})

	for _, outline := range collision.Of(w).Outlines(nil, components.V(0, 0), components.V(640, 360)) {
		fmt.Println(outline.Points)
	}
	// Output: [(40, 45) (60, 45) (60, 55) (40, 55)]
}

func ExampleSpace_Cast() {
	w := ecs.NewWorld()
	check(systems.Install(w, "collision", collision.Module))
	w.Spawn(components.Position{X: 50}, components.Collider{Size: components.V(20, 100)})

	ball := components.Collider{Radius: 5}
	if hit, ok := collision.Of(w).Cast(ball, components.V(0, 0), components.V(100, 0), collision.Filter{}); ok {
		fmt.Printf("it rolls %.0f\n", hit.Distance)
	}
	// Output: it rolls 35
}
