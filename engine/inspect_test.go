package engine

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/engine/controls"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/internal/core"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/input"
	"github.com/tendon/tendon/systems/scene"
)

// typeIntoInspector is a game that works its own window through the X server,
// and prints what reaches its systems.
func typeIntoInspector() error {
	type lives struct{ Left int }
	const entityRow, valueOfLeft = "400 92", "500 258"
	script := []string{
		"key 7", "key F12", "mousemove --window %1 " + entityRow + " click 1", "mousemove --window %1 " + valueOfLeft + " click 1",
		"key 7 7", "key BackSpace", "key 2", "key Return", "key 7", "mousemove --window %1 100 100 click 1", "key F12",
	}
	frames := 0
	person := func(t *events.Task) error {
		defer events.Publish(t.World(), scene.Quit{})
		for _, action := range append([]string{"windowfocus --sync"}, script...) {
			if !strings.HasPrefix(action, "key") {
				action = "search --sync --onlyvisible --name inspected " + action
			}
			if _, err := events.Await(t, func(ctx context.Context) ([]byte, error) {
				return exec.CommandContext(ctx, "xdotool", strings.Fields(action)...).Output()
			}); err != nil {
				return err
			}
			until := frames + 5
			t.Until(func() bool { return frames >= until })
		}
		fmt.Println("traced:", (*core.World)(t.World()).Trace() != nil)
		return nil
	}
	return Run(Config{
		Title: "inspected", Width: 640, Height: 480, Inspector: true,
		Controls: []controls.Bindings{{"seven": {"Digit7"}, "enter": {"Enter"}, "click": {"MouseLeft"}}},
		Scenes: []Scene{{Name: "main", Fill: func(w *ecs.World) error {
			w.Spawn(lives{3})
			systems.Change(w, func(_ *ecs.World, _ ecs.Entity, now *lives, old lives) { fmt.Println("change", old, *now) })
			events.Subscribe(w, func(_ *ecs.World, ev input.Pressed) { fmt.Println(ev.Action) })
			EachFrame(w, 0, func(*Canvas) { frames++ })
			events.Go(w, person)
			return nil
		}}},
	})
}

func TestARealEditFiresChangeAndItsKeysAndClicksDoNotReachTheGame(t *testing.T) {
	for _, tool := range []string{"xdotool", "xvfb-run"} {
		if _, err := exec.LookPath(tool); err != nil {
			lacks(t, tool)
		}
	}
	cmd := program(t, "inspector")
	cmd.Path, _ = exec.LookPath("xvfb-run")
	cmd.Args = []string{"xvfb-run", "-a", "-s", screen, "timeout", "50", os.Args[0]}
	wantOutput(t, cmd, "seven\nchange {3} {72}\nseven\nclick\ntraced: false\n")
}

// BenchmarkClosedInspector is an update of an empty scene, without the option and
// with it.
func BenchmarkClosedInspector(b *testing.B) {
	for _, name := range []string{"bare", "tendon"} {
		b.Run(name, func(b *testing.B) {
			g := newGame(b, Config{Inspector: name == "tendon", Scenes: []Scene{{Name: "main"}}})
			g.window.opened = true // leaves the sound device alone
			b.ReportAllocs()
			for b.Loop() {
				if err := g.Update(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
