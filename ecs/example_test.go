package ecs_test

import (
	"cmp"
	"fmt"
	"log"

	"github.com/tendon/tendon/ecs"
)

type (
	Position struct{ X, Y float64 }
	Velocity struct{ X, Y float64 }
	Health   struct{ Now int }
	Name     string
	Enemy    struct{}
	Frozen   struct{}
)

func Example() {
	w := ecs.NewWorld()
	orc := w.Spawn(Position{X: 4}, Health{Now: 30}, Enemy{})

	ecs.Get[Health](w, orc).Now -= 10
	ecs.Add(w, orc, Frozen{})
	ecs.Remove[Enemy](w, orc)
	fmt.Println(*ecs.Get[Health](w, orc), ecs.Has[Enemy](w, orc))

	w.Destroy(orc)
	fmt.Println(w.Alive(orc), ecs.Get[Health](w, orc))
	// Output:
	// {20} false
	// false <nil>
}

func ExampleWorld_Prefab() {
	w := ecs.NewWorld()
	orc := w.Prefab(Enemy{}, Position{}, Health{Now: 30})
	chief := orc.Spawn(Health{Now: 90}, Name("Grum"))
	orc.SpawnMany(100, func(i int, e ecs.Entity) {
		ecs.Get[Position](w, e).X = float64(i)
	})
	fmt.Println(w.Len(), *ecs.Get[Health](w, chief))
	// Output: 101 {90}
}

func ExampleRequire() {
	w := ecs.NewWorld()
	ecs.Require[Enemy](w, Position{}, Health{Now: 30})
	orc := w.Spawn(Enemy{}, Position{X: 4})
	fmt.Println(*ecs.Get[Position](w, orc), *ecs.Get[Health](w, orc))
	// Output: {4 0} {30}
}

func ExampleStoreOf() {
	w := ecs.NewWorld()
	health := ecs.StoreOf[Health](w)
	orc := w.Spawn(Enemy{})
	health.Add(orc, Health{Now: 30})
	fmt.Println(health.Get(orc).Now)
	// Output: 30
}

func ExampleResource() {
	type Score struct{ Points int }
	w := ecs.NewWorld()
	ecs.Resource[Score](w).Points += 50
	fmt.Println(ecs.Resource[Score](w).Points)
	// Output: 50
}

func ExampleNewQuery2() {
	w := ecs.NewWorld()
	w.Spawn(Position{}, Velocity{X: 2})
	w.Spawn(Position{}, Velocity{X: 5}, Frozen{})

	moving := ecs.NewQuery2[Position, Velocity](w, ecs.Without[Frozen]())
	moving.Each(func(e ecs.Entity, p *Position, v *Velocity) {
		p.X += v.X
	})
	moving.Runs(func(es []ecs.Entity, ps []Position, vs []Velocity) {
		for i := range ps {
			ps[i].X += vs[i].X
		}
	})
	for _, row := range moving.All() {
		fmt.Println(*row.A, *row.B)
	}
	// Output: {4 0} {2 0}
}

func ExampleQuery_Each() {
	w := ecs.NewWorld()
	w.Spawn(Health{Now: 8})

	// Each slime splits in two. The halves are not visited by this loop.
	slimes := ecs.NewQuery[Health](w)
	slimes.Each(func(e ecs.Entity, h *Health) {
		w.Spawn(Health{Now: h.Now / 2})
		w.Spawn(Health{Now: h.Now / 2})
		w.Destroy(e)
	})
	_, first := slimes.First()
	fmt.Println(slimes.Count(), *first)
	// Output: 2 {4}
}

func ExampleQuery_Sorted() {
	w := ecs.NewWorld()
	w.Spawn(Name("Zug"))
	w.Spawn(Name("Grum"))
	for _, name := range ecs.NewQuery[Name](w).Sorted(func(a, b *Name) int { return cmp.Compare(*a, *b) }) {
		fmt.Println(*name)
	}
	// Output:
	// Grum
	// Zug
}

func ExampleChildOf() {
	w := ecs.NewWorld()
	ship := w.Spawn(Name("ship"))
	turret := w.Spawn(Name("turret"), ecs.ChildOf(ship))
	pod := w.Spawn(Name("pod"), ecs.ChildOf(ship))

	if err := w.SetParent(pod, ecs.Entity{}); err != nil {
		log.Fatal(err)
	}
	w.Destroy(ship)
	fmt.Println(w.Alive(turret), w.Alive(pod))
	// Output: false true
}

func ExampleWorld_Disable() {
	w := ecs.NewWorld()
	room := w.Spawn()
	w.Spawn(Enemy{}, ecs.ChildOf(room))
	enemies := ecs.NewQuery[Enemy](w)

	w.Disable(room)
	fmt.Println(enemies.Count())
	w.Enable(room)
	fmt.Println(enemies.Count())
	// Output:
	// 0
	// 1
}

func ExampleDefer() {
	w := ecs.NewWorld()
	siren := w.Spawn()
	ecs.Defer(w.Owner(siren), func() { fmt.Println("silence") })
	w.Destroy(siren)
	// Output: silence
}

func ExampleWorld_Stats() {
	w := ecs.NewWorld()
	w.Prefab(Position{}, Enemy{}).SpawnMany(64, nil)
	for _, t := range w.Stats().Types {
		fmt.Println(t.Type, t.Count, t.Bytes)
	}
	// Output:
	// ecs_test.Enemy 64 0
	// ecs_test.Position 64 1024
}
