package systems_test

import (
	"fmt"
	"log"
	"time"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
)

type (
	Position struct{ X float64 }
	Velocity struct{ X float64 }
	Burning  struct{}
	Ship     struct{}
	Flame    struct{}
	Blizzard struct{}
)

// check ends an example on an error.
func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func Example_lifecycle() {
	say := func(phase string) func(*ecs.World, ecs.Entity, *Health) {
		return func(*ecs.World, ecs.Entity, *Health) { fmt.Print(phase, " ") }
	}
	w := ecs.NewWorld()
	check(systems.Install(w, "story", func(m *systems.Module) {
		systems.Awake(m, say("awake"))
		systems.Load(m, say("load"))
		systems.Start(m, say("start"))
		systems.Update(m, say("update"))
		systems.LateUpdate(m, say("late"))
		systems.Destroy(m, say("destroy"))
	}))
	orc := w.Spawn(Health{})            // awake, load
	check(systems.Tick(w, time.Second)) // start, update, late
	check(systems.Reload(w))            // load
	w.Destroy(orc)                      // destroy
	// Output: awake load start update late load destroy
}

func ExampleUpdate2() {
	w := ecs.NewWorld()
	systems.Update2(w, func(w *ecs.World, e ecs.Entity, p *Position, v *Velocity) {
		p.X += v.X * w.Delta()
	})
	ship := w.Spawn(Position{}, Velocity{X: 10})
	check(systems.Tick(w, time.Second/2))
	fmt.Println(ecs.Get[Position](w, ship).X)
	// Output: 5
}

func ExampleUpdateRuns2() {
	w := ecs.NewWorld()
	systems.UpdateRuns2(w, func(w *ecs.World, es []ecs.Entity, ps []Position, vs []Velocity) {
		for i := range ps {
			ps[i].X += vs[i].X * w.Delta()
		}
	})
	ship := w.Spawn(Position{}, Velocity{X: 10})
	check(systems.Tick(w, time.Second/2))
	fmt.Println(ecs.Get[Position](w, ship).X)
	// Output: 5
}

func ExampleChange() {
	w := ecs.NewWorld()
	systems.Change(w, func(w *ecs.World, e ecs.Entity, h *Health, old Health) {
		fmt.Println(old.Now, "to", h.Now)
	})
	orc := w.Spawn(Health{Now: 30})
	ecs.Get[Health](w, orc).Now -= 5
	ecs.Get[Health](w, orc).Now -= 5
	check(systems.Tick(w, time.Second))
	// Output: 30 to 20
}

func ExampleOn() {
	w := ecs.NewWorld()
	systems.On(w, func(w *ecs.World, e ecs.Entity, h *Health, d Damage) {
		h.Now -= d.Amount
	}, systems.Bubble())
	ship := w.Spawn(Health{Now: 30})
	wing := w.Spawn(ecs.ChildOf(ship))
	events.Publish(w, Damage{To: wing, Amount: 10})
	fmt.Println(ecs.Get[Health](w, ship).Now)
	// Output: 20
}

func ExampleOnAll() {
	w := ecs.NewWorld()
	systems.OnAll(w, func(w *ecs.World, e ecs.Entity, _ *Burning, _ Blizzard) {
		ecs.Remove[Burning](w, e)
	})
	w.Prefab(Burning{}).SpawnMany(3, nil)
	events.Publish(w, Blizzard{})
	fmt.Println(ecs.NewQuery[Burning](w).Count())
	// Output: 0
}

func ExampleAwake() {
	w := ecs.NewWorld()
	check(systems.Install(w, "combat", Combat))
	// The timer ends with the component, so burning twice does not hurt double.
	systems.Awake(w, func(w *ecs.World, e ecs.Entity, _ *Burning) {
		events.Every(w.Owner(e), time.Second, Damage{To: e, Amount: 1})
	})
	orc := w.Spawn(Health{Max: 30}, Burning{})
	ecs.Add(w, orc, Burning{})
	check(systems.Tick(w, 3*time.Second))
	fmt.Println(ecs.Get[Health](w, orc).Now)
	// Output: 27
}

func ExampleLoad() {
	w, bodies := ecs.NewWorld(), map[ecs.Entity]bool{}
	check(systems.Install(w, "ships", func(m *systems.Module) {
		systems.Load(m, func(w *ecs.World, e ecs.Entity, _ *Ship) {
			w.Spawn(Flame{}, ecs.ChildOf(e))
			bodies[e] = true
			ecs.Defer(w.Owner(e), func() { delete(bodies, e) })
		})
	}))
	w.Spawn(Ship{})
	check(systems.Reload(w))
	fmt.Println(ecs.NewQuery[Flame](w).Count(), len(bodies))
	// Output: 1 1
}

func ExampleReload() {
	w, speed := ecs.NewWorld(), 1.0
	check(systems.Install(w, "drift", func(m *systems.Module) {
		step := speed
		systems.Update(m, func(w *ecs.World, e ecs.Entity, p *Position) { p.X += step })
	}))
	ship := w.Spawn(Position{})
	check(systems.Tick(w, time.Second))
	speed = 10
	check(systems.Reload(w))
	check(systems.Tick(w, time.Second))
	fmt.Println(ecs.Get[Position](w, ship).X)
	// Output: 11
}

func ExampleBefore() {
	w := ecs.NewWorld()
	systems.EachTick(w, func(*ecs.World) { fmt.Println("fire") }, systems.Named("fire"))
	systems.EachTick(w, func(*ecs.World) { fmt.Println("aim") }, systems.Before("fire"))
	check(systems.Tick(w, time.Second))
	// Output:
	// aim
	// fire
}

func ExampleSetPaused() {
	w := ecs.NewWorld()
	systems.EachTick(w, func(*ecs.World) { fmt.Println("battle") })
	systems.EachTick(w, func(*ecs.World) { fmt.Println("menu") }, systems.WhilePaused())
	systems.SetPaused(w, true)
	check(systems.Tick(w, time.Second))
	fmt.Println(systems.Now(w))
	// Output:
	// menu
	// 0s
}

func ExampleTick_faults() {
	w := ecs.NewWorld()
	systems.Update(w, func(w *ecs.World, e ecs.Entity, h *Health) {
		h.Now = 100 / h.Max
	}, systems.Named("heal"))
	w.Prefab(Health{}).SpawnMany(2, nil)
	for _, fault := range ecs.Faults(systems.Tick(w, time.Second)) {
		fmt.Println(fault)
	}
	// Output: Update[systems_test.Health] heal on e64v1: runtime error: integer divide by zero (2 times)
}

func ExampleStartTrace() {
	w := ecs.NewWorld()
	check(systems.Install(w, "combat", Combat))
	orc := w.Spawn(Health{Max: 30})

	trace := systems.StartTrace(w, systems.TraceOptions{})
	events.After(w, time.Second, Damage{To: orc, Amount: 5})
	check(systems.Tick(w, time.Second))
	for r := range trace.Records(0) {
		fmt.Println(r.ID, r.Kind, r.Event, "caused by", r.Cause)
	}
	// Output:
	// 1 After systems_test.Damage caused by 0
	// 2 Publish systems_test.Damage caused by 1
	// 3 On systems_test.Damage caused by 2
}

func ExampleRegistered() {
	w := ecs.NewWorld()
	events.Every(w, 5*time.Second, Blizzard{})
	check(systems.Tick(w, time.Second))
	for _, r := range systems.Registered(w) {
		fmt.Println(r.Site, r.Left)
	}
	// Output: Every[systems_test.Blizzard] 4s
}
