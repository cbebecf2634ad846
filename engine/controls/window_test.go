package controls_test

import (
	"bufio"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/engine"
	"github.com/tendon/tendon/engine/controls"
	"github.com/tendon/tendon/engine/sound"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/asset"
	"github.com/tendon/tendon/systems/input"
	"github.com/tendon/tendon/systems/scene"
)

// assetsVariable makes the test binary run the game below, on the folder that it names.
const assetsVariable = "TENDON_TEST_WINDOW_ASSETS"

func TestMain(m *testing.M) {
	if dir := os.Getenv(assetsVariable); dir != "" {
		if err := runGame(dir); err != nil {
			log.Fatal(err)
		}
		return
	}
	m.Run()
}

// runGame opens a window with two scenes, which print all that reaches them.
func runGame(dir string) error {
	talking := func(name string, onMenu func(*ecs.World)) engine.Scene {
		return engine.Scene{Name: name, Install: func(w *ecs.World) error {
			return systems.Install(w, name, func(m *systems.Module) {
				Options(m)
				fmt.Println(name, "reads", asset.Must(asset.JSON[int](w, "n.json")))
				events.Subscribe(m, func(_ *ecs.World, ev controls.Captured) { fmt.Println(name, "captured", ev.Control) })
				events.Subscribe(m, func(w *ecs.World, ev input.Pressed) {
					switch fmt.Println(name, ev.Action); ev.Action {
					case "menu":
						onMenu(w)
					case "click":
						x, y := input.Pointer(w).XY()
						fmt.Printf("at %.0f %.0f\n", x, y)
					case "quit":
						events.Publish(w, scene.Quit{})
					case Fire:
						sound.Play(w, "tone.ogg", sound.Volume(0))
					}
				})
				events.After(m, time.Second/10, running{})
				events.Subscribe(m, func(*ecs.World, running) { fmt.Println(name, "runs") })
			})
		}}
	}
	game, err := engine.New(engine.Config{
		Title: "keys", Width: 160, Height: 120, Assets: os.DirFS(dir),
		Controls: []controls.Bindings{{
			Fire: {"Space"}, Change: {"C"}, "menu": {"Enter"}, "boost": {"Shift"},
			"click": {"MouseLeft"}, "zoom": {"WheelUp"}, "quit": {"Q"},
		}},
		Scenes: []engine.Scene{
			talking("game", func(w *ecs.World) { events.Publish(w, scene.Push{Name: "pause"}) }),
			talking("pause", func(w *ecs.World) { events.Publish(w, scene.Pop{}) }),
		},
	})
	if err != nil {
		return err
	}
	return game.Run()
}

type running struct{}

// A window is the game above, on a display of its own so that nothing steals its focus.
type window struct {
	t       *testing.T
	display string
	lines   <-chan string
}

// start runs a command until the test ends, and returns the lines that it prints.
func start(t *testing.T, cmd *exec.Cmd) <-chan string {
	out, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = cmd.Process.Signal(os.Interrupt)
		_ = cmd.Wait()
	})
	lines := make(chan string, 1000)
	go func() {
		defer close(lines)
		for s := bufio.NewScanner(out); s.Scan(); {
			lines <- s.Text()
		}
	}()
	return lines
}

func openWindow(t *testing.T, dir string) *window {
	if runtime.GOOS != "linux" {
		t.Skip("real keys are sent through X11")
	}
	for _, tool := range []string{"Xvfb", "xdotool"} {
		if _, err := exec.LookPath(tool); err != nil && os.Getenv("CI") == "" {
			t.Skip(err)
		}
	}
	w := &window{t: t}
	w.display = "DISPLAY=:" + <-start(t, exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "640x480x24", "-nolisten", "tcp", "-noreset"))
	game := exec.Command(os.Args[0])
	game.Env, game.Stderr = append(os.Environ(), w.display, assetsVariable+"="+dir), t.Output()
	w.lines = start(t, game)
	return w
}

func (w *window) xdotool(args string) {
	w.t.Helper()
	cmd := exec.CommandContext(w.t.Context(), "xdotool", strings.Fields(args)...)
	cmd.Env = append(os.Environ(), w.display)
	if out, err := cmd.CombinedOutput(); err != nil {
		w.t.Fatalf("xdotool %s: %v: %s", args, err, out)
	}
}

// expect checks the game's next lines. A doubled press fails the call after.
func (w *window) expect(want ...string) {
	w.t.Helper()
	var got []string
	for range want {
		select {
		case line := <-w.lines:
			got = append(got, line)
		case <-time.After(30 * time.Second):
			w.t.Fatalf("got only %q, want %q", got, want)
		}
	}
	if !slices.Equal(got, want) {
		w.t.Fatalf("got %q, want %q", got, want)
	}
}

func TestRealKeysAndEditsReachARunningGameOnce(t *testing.T) {
	dir := t.TempDir()
	save := func(name string, data []byte) {
		path := filepath.Join(dir, name)
		if os.WriteFile(path+".new", data, 0o644) != nil || os.Rename(path+".new", path) != nil {
			t.Fatal("cannot write", path)
		}
	}
	tone, err := os.ReadFile("../sound/testdata/tone.ogg")
	if err != nil {
		t.Fatal(err)
	}
	save("tone.ogg", tone)
	save("n.json", []byte("1"))
	w := openWindow(t, dir)
	w.expect("game reads 1", "game runs")
	w.xdotool("search --name ^keys$ windowsize 320 240 windowfocus --sync")

	for range 10 { // down and up with no time between
		w.xdotool("key --delay 0 space")
		w.expect("game fire")
	}
	w.xdotool("keydown space sleep 0.9 keyup space") // long enough for the keyboard to repeat
	w.expect("game fire")
	w.xdotool("key --delay 0 Shift_R")
	w.expect("game boost")
	w.xdotool("search --name ^keys$ mousemove --window %1 200 60 sleep 0.1 click 1")
	w.expect("game click", "at 100 30")
	w.xdotool("click 4")
	w.expect("game zoom")

	for _, keys := range []string{"key --delay 0 Return", "keydown Return sleep 0.2 keyup Return"} {
		w.xdotool(keys)
		w.expect("game menu", "pause reads 1", "pause runs")
		w.xdotool(keys)
		w.expect("pause menu")
	}

	w.xdotool("key c")
	w.expect("game change")
	w.xdotool("key x")
	w.expect("game captured X")
	w.xdotool("key space x")
	w.expect("game fire")

	w.xdotool("key Return")
	w.expect("game menu", "pause reads 1", "pause runs")
	save("n.json", []byte("2"))
	w.expect("game reads 2", "pause reads 2")
}
