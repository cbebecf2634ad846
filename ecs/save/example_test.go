package save_test

import (
	"bytes"
	"cmp"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/ecs/save"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
)

type Banner struct {
	Text  string
	upper string `save:"-"`
}

func banners(m *systems.Module) {
	systems.Load(m, func(w *ecs.World, e ecs.Entity, b *Banner) { b.upper = strings.ToUpper(b.Text) })
}

func newGame(modules ...func(*systems.Module)) *ecs.World {
	w := ecs.NewWorld()
	for i, setup := range modules {
		if err := systems.Install(w, fmt.Sprint("module ", i), setup); err != nil {
			log.Fatal(err)
		}
	}
	return w
}

func Example() {
	w := newGame(banners)
	sign := w.Spawn(Banner{Text: "all clear"})

	var file bytes.Buffer
	if err := save.Write(w, &file); err != nil {
		log.Fatal(err)
	}

	again := newGame(banners)
	if err := save.Read(again, &file); err != nil {
		log.Fatal(err)
	}
	fmt.Println(ecs.Get[Banner](again, sign).upper)
	// Output: ALL CLEAR
}

func ExampleWrite_unsavable() {
	type Button struct{ OnClick func() }
	w := ecs.NewWorld()
	w.Spawn(Button{})
	fmt.Println(save.Write(w, new(bytes.Buffer)))
	// Output: save: cannot write the world: save_test.Button.OnClick: a func() cannot be saved; tag the field `save:"-"` and rebuild it in Load
}

func ExampleWrite_optOut() {
	type drawList struct {
		_     struct{} `save:"-"`
		calls []func()
	}
	w := ecs.NewWorld()
	ecs.Resource[drawList](w).calls = []func(){func() {}}
	fmt.Println(save.Write(w, new(bytes.Buffer)))
	// Output: <nil>
}

func ExampleWhenIdle() {
	w := ecs.NewWorld()
	systems.EachTick(w, func(w *ecs.World) {
		_ = save.WhenIdle(w, func() error {
			var checkpoint bytes.Buffer
			err := save.Write(w, &checkpoint)
			fmt.Println("saved:", checkpoint.Len() > 0)
			return err
		})
		fmt.Println("the tick goes on")
	})
	fmt.Println(systems.Tick(w, time.Second))
	// Output:
	// the tick goes on
	// saved: true
	// <nil>
}

func ExampleBeforeWrite() {
	type Music struct{ At time.Duration }
	position := func() time.Duration { return 90 * time.Second }
	w := newGame(func(m *systems.Module) {
		events.Subscribe(m, func(w *ecs.World, _ save.BeforeWrite) { ecs.Resource[Music](w).At = position() })
	})
	fmt.Println(save.Write(w, new(bytes.Buffer)), ecs.Resource[Music](w).At)
	// Output: <nil> 1m30s
}

func ExampleHash() {
	a, b := ecs.NewWorld(), ecs.NewWorld()
	a.Spawn(Banner{Text: "north"})
	b.Spawn(Banner{Text: "north"})
	first, _ := save.Hash(a)
	second, _ := save.Hash(b)
	fmt.Println(first == second)
	// Output: true
}

func ExampleDump() {
	type Follow struct{ Leader ecs.Entity }
	w := ecs.NewWorld()
	leader := w.Spawn(Banner{Text: "lead"})
	w.Spawn(Follow{leader}, ecs.ChildOf(leader))
	events.After(w.Owner(leader), 3*time.Second, "siren")
	if err := systems.Tick(w, time.Second); err != nil {
		log.Fatal(err)
	}
	if err := save.Dump(w, os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output:
	// {
	//   "clock": {"now": "1s", "ticks": 1, "scale": 1, "paused": false},
	//   "resources": {},
	//   "entities": {
	//     "e64v1": {
	//       "github.com/tendon/tendon/ecs/save_test.Banner": {"Text": "lead"},
	//       "children": [
	//         "e128v1"
	//       ]
	//     },
	//     "e128v1": {
	//       "github.com/tendon/tendon/ecs/save_test.Follow": {"Leader": "e64v1"},
	//       "parent": "e64v1"
	//     }
	//   },
	//   "timers": [
	//     {"id": 16777216, "due": "3s", "period": "0s", "scope": "e64v1", "event": {"string": "siren"}}
	//   ],
	//   "posted": [],
	//   "queued": []
	// }
}

func Example_migrations() {
	type Ship struct{ HP, Crew, ReloadMillis int }
	old := ecs.NewWorld()
	e := old.Spawn(Ship{HP: 30, Crew: 4, ReloadMillis: 1500})
	var file bytes.Buffer
	if err := save.Write(old, &file); err != nil {
		log.Fatal(err)
	}

	const oldName = "github.com/tendon/tendon/ecs/save_test.Ship"
	type Hull struct {
		Health int
		Reload time.Duration
	}
	w := newGame(func(m *systems.Module) {
		save.RenameType[Hull](m, oldName)
		save.RenameField[Hull](m, "HP", "Health")
		save.DropField[Hull](m, "Crew")
		save.ConvertField(m, "ReloadMillis", func(ms int, h *Hull) { h.Reload = time.Duration(ms) * time.Millisecond })
	})
	if err := save.Read(w, &file); err != nil {
		log.Fatal(err)
	}
	fmt.Println(*ecs.Get[Hull](w, e))
	// Output: {30 1.5s}
}

func ExampleWriteFile() {
	dir, err := os.MkdirTemp("", "saves")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "quick.sav")

	w, loaded := newGame(banners), newGame(banners)
	e := w.Spawn(Banner{Text: "to arms"})
	if err := cmp.Or(save.WriteFile(w, path), save.ReadFile(loaded, path)); err != nil {
		log.Print(err)
		return
	}
	fmt.Println(*ecs.Get[Banner](loaded, e))
	// Output: {to arms TO ARMS}
}
