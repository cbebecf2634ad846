package engine

import (
	"context"
	"errors"
	"fmt"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/engine/controls"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/input"
	"github.com/tendon/tendon/systems/motion"
	"github.com/tendon/tendon/systems/scene"
)

const programVariable = "TENDON_TEST_PROGRAM"

// programs run in main, each in a process of its own, since a process can start
// Ebitengine only once.
var programs = map[string]func() error{
	"tasks":      tasksAcrossThreads,
	"screenshot": screenshotAfterTicks,
	"keys":       waitForKeys,
	"inspector":  typeIntoInspector,
}

func program(t *testing.T, name string, env ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, os.Args[0])
	cmd.Env = append(append(os.Environ(), env...), programVariable+"="+name)
	return cmd
}

func wantOutput(t *testing.T, cmd *exec.Cmd, want string) {
	t.Helper()
	var problems strings.Builder
	cmd.Stderr = &problems
	if got, err := cmd.Output(); string(got) != want {
		t.Fatalf("the program printed %q, want %q (%v)\n%s", got, want, err, &problems)
	}
}

type bareGame struct {
	heldLoop
	world *ecs.World
}

func (g *bareGame) Update() error {
	if systems.Ticks(g.world) == 3 {
		return ebiten.Termination
	}
	return systems.Tick(g.world, time.Second/60)
}

func tasksAcrossThreads() error {
	w := ecs.NewWorld()
	count := func(t *events.Task, name string) error {
		defer fmt.Print(name, " unwound ")
		for i := 0; ; i++ {
			fmt.Print(name, i, " ")
			t.NextTick()
		}
	}
	events.Go(w, func(t *events.Task) error { return count(t, "a") })
	type later struct{}
	events.SubscribeAsync(w, func(t *events.Task, _ later) error {
		defer fmt.Print("b unwound ")
		t.Sleep(time.Hour)
		return nil
	})
	events.Enqueue(w, later{})
	return errors.Join(ebiten.RunGame(&bareGame{world: w}), w.Close())
}

func TestAWorldMadeInMainTickedInUpdateAndClosedInMainRunsItsTasks(t *testing.T) {
	needDisplay(t)
	out, err := program(t, "tasks").CombinedOutput()
	for _, want := range []string{"a0 a1 a2 a3 ", "a unwound", "b unwound"} {
		if err != nil || strings.Count(string(out), want) != 1 {
			t.Fatalf("the program printed %q (%v), want %q once", out, err, want)
		}
	}
}

func screenshotAfterTicks() error {
	err := Run(Config{
		Width: 64, Height: 32, TPS: 100, Ticks: 10, Screenshot: os.Getenv("SHOT"),
		OnQuit: func(g *Game) error { fmt.Println("quit at", systems.Ticks(g.World())); return nil },
		Scenes: []Scene{{
			Name:    "main",
			Install: func(w *ecs.World) error { return systems.Install(w, "motion", motion.Module) },
			Fill: func(w *ecs.World) error {
				e := w.Spawn(at(8, 16), components.Velocity{X: 400}, components.Shape{Size: components.V(4, 4), Color: red})
				ecs.Defer(w.Owner(e), func() { fmt.Println("closed") })
				return nil
			},
		}},
	})
	if errors.Is(err, ErrNoDisplay) {
		fmt.Println("no display")
		return nil
	}
	return err
}

func TestRunPlaysTheGivenTicksAndWritesTheLastFrame(t *testing.T) {
	needDisplay(t)
	path := filepath.Join(t.TempDir(), "last frame.png")
	wantOutput(t, program(t, "screenshot", "SHOT="+path), "quit at 10\nclosed\n")
	file, err := os.Open(path)
	must(t, err)
	defer file.Close()
	shot, err := png.Decode(file)
	must(t, err)
	if size := shot.Bounds().Size(); size.X != 64 || size.Y != 32 {
		t.Errorf("the screenshot is %v, want the logical size", size)
	}
	picture{t, shot}.want(red, 46, 16, 49, 16).want(black, 45, 16, 50, 16)
}

func TestAScreenshotThatCannotBeWrittenStillLetsTheGameSave(t *testing.T) {
	needDisplay(t)
	path := filepath.Join(t.TempDir(), "missing", "shot.png")
	out, err := program(t, "screenshot", "SHOT="+path).Output()
	if err == nil || !strings.HasPrefix(string(out), "quit at 10\nclosed\n") || !strings.Contains(string(out), path) {
		t.Errorf("the program printed %q (%v), want OnQuit, then an error with the path", out, err)
	}
}

func TestRunWithNoDisplayReturnsErrNoDisplayAndSkipsOnQuit(t *testing.T) {
	if _, err := os.Stat("/dev/fb0"); runtime.GOOS != "linux" || err == nil {
		t.Skip("the display cannot be hidden from a program here")
	}
	wantOutput(t, program(t, "screenshot", "DISPLAY=", "WAYLAND_DISPLAY="), "closed\nno display\n")
}

func waitForKeys() error {
	const pause input.Action = "pause"
	onPause := func(request any) func(*ecs.World) error {
		return func(w *ecs.World) error {
			events.SubscribeKey(w, pause, func(w *ecs.World, _ input.Pressed) {
				fmt.Println(Of(w).Stack())
				events.Publish(w, request)
			})
			return nil
		}
	}
	awaitPointer := func(w *ecs.World) error {
		events.Go(w, func(t *events.Task) error {
			for !input.Pointer(w).Near(components.V(100, 30), 0.6) {
				fmt.Println("waiting")
				t.Sleep(time.Second / 4)
			}
			fmt.Println("pointer")
			return nil
		})
		return nil
	}
	return Run(Config{
		Title: "keys", Width: 160, Height: 90,
		Controls: []controls.Bindings{{pause: {"P"}}},
		Scenes: []Scene{
			{Name: "game", Install: onPause(scene.Push{Name: "menu"}), Fill: awaitPointer},
			{Name: "menu", Install: onPause(scene.Quit{})},
		},
	})
}

// screen is the arguments of a test's own Xvfb. Without -noreset it restarts
// when its last client leaves, and refuses the next one meanwhile.
const screen = "-screen 0 640x480x24 -noreset"

func TestRealKeysReachTheTopSceneAndThePointerFollowsAResize(t *testing.T) {
	needDisplay(t)
	if _, err := exec.LookPath("xdotool"); err != nil {
		lacks(t, "xdotool")
	}
	if _, err := exec.LookPath("xvfb-run"); err != nil {
		lacks(t, "xvfb-run")
	}
	// The picture is 320 pixels wide in the 400, so it starts at 40.
	const script = `"$0" | while read -r line; do
		case $line in
		waiting) xdotool search --name keys windowsize 400 180 windowfocus mousemove --window %1 240 60 ;;
		*) echo "$line"; xdotool key p ;;
		esac
	done`
	// A screen of its own keeps other tests' windows from taking the keys.
	cmd := program(t, "keys")
	cmd.Path, _ = exec.LookPath("xvfb-run")
	cmd.Args = []string{"xvfb-run", "-a", "-s", screen, "timeout", "30", "sh", "-c", script, os.Args[0]}
	wantOutput(t, cmd, "pointer\n[game]\n[game menu]\n")
}
