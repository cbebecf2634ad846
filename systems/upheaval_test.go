package systems_test

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/internal/property"
	"github.com/tendon/tendon/systems"
	"pgregory.net/rapid"
)

// upheaval installs, replaces, uninstalls and reloads modules, and closes the
// world, from inside every sort of call, and keeps the books on what is owed.
type upheaval struct {
	w *ecs.World
	// moves is what the next calls do, one each.
	moves    []int
	entities []ecs.Entity
	// owed counts the components, clean-ups and tasks that have begun and not ended.
	owed   int
	broken bool
	log    []string
}

func (u *upheaval) call(name string) {
	if len(u.moves) == 0 {
		return
	}
	w, n := u.w, u.moves[0]
	e, module := u.entities[n/100%len(u.entities)], strconv.Itoa(n/100%2)
	u.moves, u.log = u.moves[1:], append(u.log, fmt.Sprint(name, " {", n%20, " ", e, " ", module))
	defer func() { u.log = append(u.log, "}") }()
	switch n % 20 {
	case 0, 1:
		u.entities = append(u.entities, w.Spawn(body{}))
	case 2:
		w.Destroy(e)
	case 3:
		ecs.Add(w, e, body{n})
	case 4:
		ecs.Remove[body](w, e)
	case 5, 6:
		_ = systems.Install(w, module, u.setup)
	case 7:
		systems.Uninstall(w, module)
	case 8:
		_ = systems.Reload(w)
	case 9:
		u.broken = true
		_ = systems.Install(w, module, u.setup)
		u.broken = false
	case 10:
		events.Publish(w, ping{})
	case 11:
		if n/20%5 == 0 {
			u.check(w.Close())
		}
	}
}

func (u *upheaval) check(err error) {
	for _, fault := range ecs.Faults(err) {
		panic(fault.Error() + "\n" + fault.Stack)
	}
}

// own makes a clean-up and a task, which must each end once.
func (u *upheaval) own(s ecs.Scope) {
	u.owed++
	ecs.Defer(s, func() {
		if u.owed--; !u.broken {
			u.call("defer")
		}
	})
	events.Go(s, func(t *events.Task) error {
		u.owed++
		defer func() { u.owed--; u.call("unwind") }()
		for {
			u.call("task")
			t.NextTick()
		}
	})
}

func (u *upheaval) setup(m *systems.Module) {
	system := func(name string) func(*ecs.World, ecs.Entity, *body) {
		return func(*ecs.World, ecs.Entity, *body) { u.call(name) }
	}
	u.own(m)
	systems.Awake(m, system("awake"))
	systems.Load(m, func(w *ecs.World, e ecs.Entity, _ *body) {
		w.Spawn(view{})
		events.Every(w.Owner(e), time.Second, pong{})
		u.own(w.Owner(e))
	})
	systems.Start(m, system("start"))
	systems.Update(m, system("update"))
	systems.Destroy(m, system("destroy"))
	systems.Change(m, func(*ecs.World, ecs.Entity, *body, body) { u.call("change") })
	events.Subscribe(m, func(*ecs.World, ping) { u.call("handler") })
	if u.broken {
		panic("broken")
	}
}

func TestModulesMayComeAndGoAnywhereAndNothingDoublesOrLeaks(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		u := &upheaval{w: ecs.NewWorld(), entities: []ecs.Entity{{}}}
		w := u.w
		expect := func(what string, got, want int) {
			if got != want {
				t.Fatalf("%s: got %d, want %d, after %v", what, got, want, u.log)
			}
		}
		// These come first in the order, so no other system can get ahead of them.
		systems.Awake(w, func(*ecs.World, ecs.Entity, *body) { u.owed++ })
		systems.Destroy(w, func(*ecs.World, ecs.Entity, *body) { u.owed-- })
		r := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		for range rapid.IntRange(1, 40).Draw(t, "rounds") {
			for range 1 + r.IntN(8) {
				u.moves = append(u.moves, r.IntN(10_000))
			}
			u.call("outside")
			u.check(systems.Tick(w, time.Second))
			u.moves = nil

			modules, timers := 0, 0
			for _, name := range []string{"0", "1"} {
				if systems.Installed(w, name) {
					modules++
				}
			}
			for _, r := range systems.Registered(w) {
				timers += strings.Count(r.Kind, "Every")
			}
			loads := modules * ecs.NewQuery[body](w).Count()
			expect("entities that Load spawned", ecs.NewQuery[view](w).Count(), loads)
			expect("timers that Load set", timers, loads)
		}
		u.check(w.Close())
		expect("owed", u.owed, 0)
		expect("registered", len(systems.Registered(w)), 0)
	})
}
