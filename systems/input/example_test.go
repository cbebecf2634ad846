package input_test

import (
	"fmt"
	"log"
	"time"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/input"
)

const (
	Left  input.Action = "left"
	Right input.Action = "right"
	Up    input.Action = "up"
	Down  input.Action = "down"
	Fire  input.Action = "fire"
)

type Ship struct{ X, Y float64 }

func Flight(m *systems.Module) {
	systems.Update(m, func(w *ecs.World, e ecs.Entity, s *Ship) {
		stick := input.Player(w, 0).Vector(Left, Right, Up, Down)
		s.X += stick.X * 100 * w.Delta()
		s.Y += stick.Y * 100 * w.Delta()
	})
	events.SubscribeKey(m, Fire, func(w *ecs.World, ev input.Pressed) {
		fmt.Println("player", ev.Player, "fires")
	})
}

func newGame() (*ecs.World, *Ship) {
	w := ecs.NewWorld()
	check(systems.Install(w, "input", input.Module))
	check(systems.Install(w, "flight", Flight))
	return w, ecs.Get[Ship](w, w.Spawn(Ship{}))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func Example() {
	w, ship := newGame()

	player := input.Player(w, 0)
	player.Hold(Right, 1)
	player.Tap(Fire)
	check(systems.Tick(w, time.Second/4))
	check(systems.Tick(w, time.Second/4))

	fmt.Println(*ship)
	// Output:
	// player 0 fires
	// {50 0}
}

func ExampleReplay() {
	w, ship := newGame()
	recording := input.Record(w)
	input.Player(w, 0).Hold(Up, 0.5)
	check(systems.Tick(w, time.Second/4))
	input.StopRecording(w)

	again, ghost := newGame()
	check(input.Replay(again, recording))
	for input.Replaying(again) {
		check(systems.Tick(again, time.Second/4))
	}
	fmt.Println(*ship, *ghost)
	// Output: {0 -12.5} {0 -12.5}
}
