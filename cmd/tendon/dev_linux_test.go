package main

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// The player's colours, in the order that the test paints them.
const blue, green, pink, white = 0x4fc3f7, 0x00ff00, 0xff00ff, 0xfefdfc

func (b *workbench) paint(from, to uint32) {
	b.edit("player.go", fmt.Sprintf("0x%06x", from), fmt.Sprintf("0x%06x", to))
}

func (b *workbench) findPlayer(colour uint32) image.Rectangle {
	return b.find(func(rgb uint32) bool { return rgb == colour })
}

// player waits until the player has the colour and stands still.
func (b *workbench) player(colour uint32) (at image.Rectangle) {
	b.t.Helper()
	still := 0
	eventually(b.t, fmt.Sprintf("a player of colour %06x", colour), func() bool {
		if now := b.findPlayer(colour); now != at || now.Empty() {
			at, still = now, 0
		}
		still++
		return still > 8
	})
	return at
}

func (b *workbench) wantPlayer(colour uint32, want image.Rectangle) {
	b.t.Helper()
	if got := b.player(colour); got != want {
		b.t.Fatalf("the player is at %v, want %v", got, want)
	}
}

// walk holds a key until the player has moved, and returns where it stops.
func (b *workbench) walk(colour uint32, key string) image.Rectangle {
	b.t.Helper()
	from := b.player(colour)
	b.xdotool("keydown", key)
	eventually(b.t, "the player to move", func() bool { return !b.findPlayer(colour).Overlaps(from) })
	b.xdotool("keyup", key)
	return b.player(colour)
}

func (b *workbench) awaitPanel(shown bool) {
	b.t.Helper()
	red := func(rgb uint32) bool { return rgb&0xf0e0e0 == 0x400000 }
	eventually(b.t, fmt.Sprint("the error panel to be shown: ", shown), func() bool { return b.find(red).Dx() > 500 == shown })
}

func TestTheSameGameGoesOnThroughEditsAndMistakes(t *testing.T) {
	runsPrograms(t, "Xvfb", "xdotool")
	b := newWorkbench(t, newGameIn(t, `my "game" ñ`))
	window, start := b.window(), b.player(blue)
	at := b.walk(blue, "Right")
	if at.Min.X <= start.Min.X {
		t.Fatalf("the right arrow took the player from %v to %v", start, at)
	}

	t.Log("a changed system and a new field, with a key held throughout")
	b.xdotool("keydown", "space")
	b.edit("player.go", "step := input", `if p := input.Player(w, 0); p.Pressed(Start) || p.Released(Start) {
		println("space is down:", p.Down(Start))
	}
	step := input`)
	b.edit("player.go", "at.X+step.X", "at.X-step.X")
	b.edit("player.go", "type Player struct {", "type Player struct {\n\tLives int")
	b.paint(blue, green)
	b.wantPlayer(green, at)
	b.xdotool("keyup", "space")
	b.await("space is down: false")
	if strings.Contains(b.out.String(), "space is down: true") {
		t.Error("the reload pressed a held key again")
	}
	if strings.Contains(b.out.String(), "has not used yet") {
		t.Error("the reload logged a type of the starter as unused")
	}
	from := at
	if at = b.walk(green, "Right"); at.Min.X >= from.Min.X {
		t.Fatalf("with the new code the right arrow took the player from %v to %v", from, at)
	}

	t.Log("a compile error, through which the old game goes on")
	b.edit("player.go", "p.Speed = tuning.Speed", "p.Speed = tuning.Sped")
	b.await("The build has failed", "player.go", "tuning.Sped")
	b.awaitPanel(true)
	at = b.walk(green, "Down")

	t.Log("a crash")
	b.edit("main.go", "func main() {", "func init() { panic(`ouch`) }\n\nfunc main() {")
	b.edit("player.go", "tuning.Sped", "tuning.Speed")
	b.await("panic: ouch", "The game has crashed", "The snapshot is kept")

	t.Log("a snapshot that cannot be read")
	b.edit("scenes.go", `Name: "play"`, `Name: "other"`)
	b.edit("main.go", "panic(`ouch`)", "")
	b.await("cannot read the snapshot", `"play"`, "The snapshot is kept")
	b.awaitPanel(true)

	t.Log("mended")
	b.paint(green, pink)
	b.edit("scenes.go", `Name: "other"`, `Name: "play"`)
	b.wantPlayer(pink, at)
	b.awaitPanel(false)

	t.Log("a new folder, and a field that cannot be saved")
	look := func(colour uint32) {
		write(t, filepath.Join(b.dir, "art", "look", "look.go"), fmt.Sprintf("package look\n\nconst Player = %#x\n", colour))
	}
	look(green)
	b.edit("player.go", "import (", "import (\n\t\"example.com/my-game/art/look\"")
	b.edit("player.go", "0xff00ff", "look.Player")
	b.edit("player.go", "Lives int", "Hat any")
	b.edit("player.go", "p.Speed = tuning.Speed", "p.Speed, p.Hat = tuning.Speed, make(chan int)")
	b.wantPlayer(green, at)
	look(pink)
	b.await("The snapshot cannot be written", "Player.Hat")
	b.awaitPanel(true)
	b.walk(green, "Down")

	t.Log("the inspector")
	b.xdotool("key", "F12")
	eventually(t, "the inspector's toolbar", func() bool { return b.find(func(rgb uint32) bool { return rgb == 0x1e2532 }).Dx() >= 320 })

	t.Log("afresh")
	b.xdotool("key", "F8")
	b.wantPlayer(pink, start)
	if got := b.window(); got != window {
		t.Errorf("the window is %s, want it to be %s still", got, window)
	}

	t.Log("Ctrl-C in the middle of a build")
	folders, _ := filepath.Glob(b.temp + "/*")
	if info, err := os.Stat(folders[0]); len(folders) != 1 || err != nil || info.Mode().Perm() != 0o700 {
		t.Errorf("want one private folder, got %v: %v, %v", folders, info.Mode(), err)
	}
	if running := processesFrom(b.temp); len(running) != 2 {
		t.Errorf("want the host and one game, got %q", running)
	}
	look(white)
	eventually(t, "a build", func() bool {
		work, _ := filepath.Glob(b.temp + "/*/build*/go-build*")
		return len(work) > 0
	})
	must(t, syscall.Kill(-b.cmd.Process.Pid, syscall.SIGINT))
	must(t, b.cmd.Wait())
	files, _ := filepath.Glob(b.temp + "/*")
	if left := append(files, processesFrom(b.temp)...); len(left) > 0 {
		t.Errorf("left behind: %q", left)
	}
}
