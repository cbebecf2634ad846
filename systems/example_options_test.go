package systems_test

import (
	"cmp"
	"fmt"
	"log"
	"time"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/systems"
)

func ExampleWhere() {
	type (
		Dog    struct{ Name string }
		Asleep struct{}
		Night  bool
	)
	w := ecs.NewWorld()
	systems.Update(w, func(_ *ecs.World, _ ecs.Entity, d *Dog) { fmt.Println(d.Name, "barks") },
		systems.Where(ecs.Without[Asleep]()),
		systems.If(func(w *ecs.World) bool { return bool(*ecs.Resource[Night](w)) }))
	w.Spawn(Dog{"Rex"})
	w.Spawn(Dog{"Fido"}, Asleep{})

	for _, night := range []Night{false, true} {
		*ecs.Resource[Night](w) = night
		if err := systems.Tick(w, time.Second); err != nil {
			log.Fatal(err)
		}
	}
	// Output: Rex barks
}

func ExampleUninstall() {
	w := ecs.NewWorld()
	rain := func(m *systems.Module) { systems.EachTick(m, func(*ecs.World) { fmt.Println("drip") }) }
	if err := cmp.Or(systems.Install(w, "rain", rain), systems.Tick(w, time.Second)); err != nil {
		log.Fatal(err)
	}

	systems.Uninstall(w, "rain")
	fmt.Println(systems.Tick(w, time.Second))
	// Output:
	// drip
	// <nil>
}
