package engine_test

import (
	"fmt"
	"log"
	"os"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/engine"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/motion"
	"github.com/tendon/tendon/systems/scene"
)

func ExampleRun() {
	err := engine.Run(engine.Config{
		Title: "Drift", Width: 640, Height: 360,
		Assets: os.DirFS("assets"),
		Scenes: []engine.Scene{{
			Name:    "space",
			Install: func(w *ecs.World) error { return systems.Install(w, "motion", motion.Module) },
			Fill: func(w *ecs.World) error {
				w.Spawn(components.Position{Y: 180}, components.Velocity{X: 60}, components.Sprite{Image: "ship.png"})
				return nil
			},
		}},
	})
	if err != nil {
		log.Fatal(err)
	}
}

type Level struct{ Number int }

func ExampleArgs() {
	battle := engine.Scene{
		Name: "battle",
		Args: engine.Args(Level{Number: 1}),
		Fill: func(w *ecs.World) error {
			fmt.Println("level", ecs.Resource[Level](w).Number)
			return nil
		},
	}
	game, err := engine.New(engine.Config{Scenes: []engine.Scene{battle, {Name: "pause", Overlay: true}}})
	if err != nil {
		log.Fatal(err)
	}
	defer game.Close()
	_ = game.Step()
	w := game.World()

	events.Publish(w, scene.Replace{Name: "battle", Args: Level{Number: 2}})
	events.Publish(w, scene.Push{Name: "pause"})

	_ = game.Step()
	fmt.Println(game.Stack())
	// Output:
	// level 1
	// level 2
	// [battle pause]
}

// An existing Ebitengine game hands one of its screens to a Game.
type oldGame struct{ battle *engine.Game }

func (g *oldGame) Update() error              { return g.battle.Update() }
func (g *oldGame) Draw(screen *ebiten.Image)  { g.battle.Draw(screen) }
func (g *oldGame) Layout(_, _ int) (int, int) { return 1280, 720 }

func ExampleGame() {
	battle, err := engine.New(engine.Config{Scenes: []engine.Scene{{Name: "battle"}}})
	if err != nil {
		log.Fatal(err)
	}
	defer battle.Close()
	if err := ebiten.RunGame(&oldGame{battle}); err != nil {
		log.Print(err)
	}
}
