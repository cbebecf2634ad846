package systems_test

import (
	"fmt"
	"log"
	"time"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
)

type Health struct{ Now, Max int }

type Damage struct {
	To     ecs.Entity
	Amount int
}

func (d Damage) Target() ecs.Entity { return d.To }

func Combat(m *systems.Module) {
	systems.Awake(m, func(w *ecs.World, e ecs.Entity, h *Health) { h.Now = h.Max })
	systems.On(m, func(w *ecs.World, e ecs.Entity, h *Health, d Damage) {
		if h.Now -= d.Amount; h.Now <= 0 {
			w.Destroy(e) // legal anywhere, and immediate
		}
	})
}

func Example() {
	w := ecs.NewWorld()
	if err := systems.Install(w, "combat", Combat); err != nil {
		log.Fatal(err)
	}
	orc := w.Spawn(Health{Max: 30})
	events.After(w, time.Second, Damage{To: orc, Amount: 30})
	fmt.Println(systems.Tick(w, time.Second), w.Alive(orc))
	// Output: <nil> false
}
