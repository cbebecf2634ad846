package engine_test

import (
	"bytes"
	"fmt"
	"os"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/engine"
	"github.com/tendon/tendon/engine/slots"
)

func ExampleGame_Save() {
	folder, _ := os.MkdirTemp("", "saves")
	defer os.RemoveAll(folder)
	saves := slots.OpenDir(folder) // a game calls slots.Open with its name
	config := engine.Config{Headless: true, Ticks: 1, Scenes: []engine.Scene{
		{Name: "title"}, {Name: "battle", Args: engine.Args(Level{})},
	}}

	config.OnQuit = func(g *engine.Game) error {
		var data bytes.Buffer
		if err := g.Save(&data); err != nil {
			return err
		}
		return saves.Write("continue", data.Bytes())
	}
	resume := func(w *ecs.World) { // called by the title's Continue button
		g := engine.Of(w)
		g.Later(func() error {
			data, err := saves.Read("continue")
			if err != nil {
				return err
			}
			return g.Restore(bytes.NewReader(data))
		})
	}

	first, _ := engine.New(config)
	fmt.Println(first.Switch("battle", Level{Number: 3}), first.Run())

	second, _ := engine.New(config)
	defer second.Close()
	_ = second.Switch("title", nil)
	resume(second.World())
	fmt.Println(second.Step(), second.Stack(), *ecs.Resource[Level](second.World()))
	// Output:
	// <nil> <nil>
	// <nil> [battle] {3}
}
