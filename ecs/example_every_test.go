package ecs_test

import (
	"cmp"
	"fmt"
	"log"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/systems"
)

func ExampleRequireAll() {
	type Counted struct{}
	type Rock struct{}

	w, live := ecs.NewWorld(), 0
	rocks := w.Prefab(Rock{})
	rocks.Spawn() // before the module
	err := systems.Install(w, "census", func(m *systems.Module) {
		ecs.RequireAll(m, Counted{})
		systems.Awake(m, func(w *ecs.World, e ecs.Entity, _ *Counted) { live++ })
		systems.Destroy(m, func(w *ecs.World, e ecs.Entity, _ *Counted) { live-- })
	})
	if err = cmp.Or(err, systems.Reload(w)); err != nil {
		log.Fatal(err)
	}

	bare := w.Spawn()
	rocks.SpawnMany(3, nil)
	w.Spawn(Counted{})
	fmt.Println(live)
	w.Destroy(bare)
	fmt.Println(live)

	systems.Uninstall(w, "census")
	fmt.Println(ecs.Has[Counted](w, rocks.Spawn()))
	// Output:
	// 5
	// 4
	// false
}

func ExampleFindChild() {
	type Gun struct{ Ammo int }

	w := ecs.NewWorld()
	ship := w.Spawn()
	wing := w.Spawn(ecs.ChildOf(ship))
	first := w.Spawn(Gun{Ammo: 9}, ecs.ChildOf(ship))
	w.Spawn(Gun{Ammo: 2}, ecs.ChildOf(ship))

	e, gun := ecs.FindChild[Gun](w, ship)
	fmt.Println(e == first, gun.Ammo)
	e, gun = ecs.FindChild[Gun](w, wing)
	fmt.Println(e.IsZero(), gun == nil)
	// Output:
	// true 9
	// true true
}

func ExampleWorld_Children() {
	w := ecs.NewWorld()
	ship := w.Spawn(Name("ship"))
	w.Spawn(Name("turret"), ecs.ChildOf(ship))
	w.Spawn(Name("pod"), ecs.ChildOf(ship))

	for child := range w.Children(ship) {
		fmt.Println(*ecs.Get[Name](w, child), "of the", *ecs.Get[Name](w, w.Parent(child)))
	}
	// Output:
	// turret of the ship
	// pod of the ship
}
