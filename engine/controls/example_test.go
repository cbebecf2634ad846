package controls_test

import (
	"encoding/json"
	"fmt"
	"log"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/engine/controls"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/input"
)

const (
	Left   input.Action = "left"
	Fire   input.Action = "fire"
	Change input.Action = "change"
)

func ExampleBindings() {
	bindings := controls.Bindings{
		Left: {"A", "ArrowLeft", "PadLeft", "LeftStickLeft"},
		Fire: {"Space", "MouseLeft", "PadA", controls.TouchArea(560, 280, 80, 80)},
	}

	c, err := controls.New(bindings)
	if err != nil {
		log.Fatal(err)
	}
	if err := c.Rebind(0, Left, "J"); err != nil {
		log.Fatal(err)
	}
	settings, _ := json.Marshal(c.Bindings(0))
	fmt.Println(string(settings))
	// Output: {"fire":["Space","MouseLeft","PadA","Touch(560,280,80,80)"],"left":["J","PadLeft","LeftStickLeft"]}
}

func Options(m *systems.Module) {
	events.SubscribeKey(m, Change, func(w *ecs.World, _ input.Pressed) {
		controls.Of(w).Capture()
	})
	events.Subscribe(m, func(w *ecs.World, ev controls.Captured) {
		if ev.Control == "Escape" {
			return
		}
		if err := controls.Of(w).Rebind(0, Fire, ev.Control); err != nil {
			log.Print(err)
		}
	})
}

func ExampleControls_Capture() {
	w := ecs.NewWorld()
	if err := systems.Install(w, "options", Options); err != nil {
		log.Fatal(err)
	}
	events.Publish(w, controls.Captured{Control: "MouseRight"}) // as if the player had clicked
	fmt.Println(controls.Of(w).Bindings(0)[Fire])
	// Output: [MouseRight]
}
