package systems_test

import (
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/internal/worldtest"
	"github.com/tendon/tendon/systems"
)

type (
	unit  struct{ Name string }
	body  struct{ N int }
	view  struct{ N int }
	burn  struct{}
	loot  struct{}
	ping  struct{ N int }
	pong  struct{}
	hit   struct{ To ecs.Entity }
	calls = worldtest.Calls
)

func (h hit) Target() ecs.Entity { return h.To }

// record registers an Awake, Load, Start and Destroy system that record the value.
func record[T any](s ecs.Scope, c *calls) {
	system := func(phase string) func(*ecs.World, ecs.Entity, *T) {
		return func(_ *ecs.World, _ ecs.Entity, v *T) { c.Add(phase, *v) }
	}
	systems.Awake(s, system("awake"))
	systems.Load(s, system("load"))
	systems.Start(s, system("start"))
	systems.Destroy(s, system("destroy"))
}

// each returns an EachTick system that records its name.
func each(c *calls, name string) func(*ecs.World) { return func(*ecs.World) { c.Add(name) } }
