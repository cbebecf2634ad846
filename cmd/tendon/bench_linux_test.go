package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// BenchmarkReload edits the demo's HUD. Bare is the time that go build then takes
// with nothing else running. Tendon is the time until the edit is on the screen,
// while the pilot plays a battle.
func BenchmarkReload(b *testing.B) {
	runsPrograms(b, "Xvfb", "xdotool")
	dir := newGameIn(b, "raid")
	must(b, os.CopyFS(filepath.Join(dir, "demo"), os.DirFS("../../demo")))
	for _, pattern := range []string{"demo/*.go", "demo/*/*.go"} {
		files, _ := filepath.Glob(filepath.Join(dir, pattern))
		for _, file := range files {
			write(b, file, strings.ReplaceAll(read(b, file), tendonModule+"/demo", "example.com/raid/demo"))
		}
	}

	hud := filepath.Join(dir, "demo/view/hud.go")
	const draw = "draw(c *engine.Canvas) {"
	before, after, found := strings.Cut(read(b, hud), draw)
	if !found {
		b.Fatalf("%s has no %q", hud, draw)
	}
	before = strings.Replace(before, "import (", fmt.Sprintf("import (\n\tmark %q", tendonModule+"/components"), 1)
	edits := uint32(0)
	// Each edit is new to the build cache, and paints the middle of the screen.
	edit := func() (colour uint32) {
		edits++
		colour = 0xff00ff ^ edits&1*0xffffff
		write(b, hud, fmt.Sprintf("%s%s\n\tc.Shape(c.Size().Scale(0.5), mark.Shape{Radius: 9.%d, Color: mark.RGB(%#x)})%s",
			before, draw, time.Now().UnixNano(), colour, after))
		return colour
	}

	b.Run("bare", func(b *testing.B) {
		build := func() {
			edit()
			sh(b, dir, nil, "go", "build", "-o", "raid", "./demo")
		}
		build()
		for b.Loop() {
			build()
		}
	})
	b.Run("tendon", func(b *testing.B) {
		bench := newWorkbench(b, dir, "./demo", "--", "-seed", "1", "-ticks", "1000000")
		time.Sleep(time.Second)
		for b.Loop() {
			for colour, began := edit(), time.Now(); bench.at(screenWidth/2, screenHeight/2) != colour; time.Sleep(2 * time.Millisecond) {
				if time.Since(began) > time.Minute {
					b.Fatal("the edit did not reach the screen")
				}
			}
			b.StopTimer()
			time.Sleep(time.Second)
			b.StartTimer()
		}
		if testing.Verbose() {
			b.Log(bench.out.String())
		}
	})
}
