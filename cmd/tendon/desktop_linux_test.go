package main

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

// A desktop is an X server of the test's own, so that its keys reach nothing else.
type desktop struct {
	t       *testing.T
	display string
	screen  string // a file that the server keeps its pixels in
}

func newDesktop(t *testing.T) *desktop {
	dir := t.TempDir()
	server := exec.Command("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "800x450x24", "-fbdir", dir)
	out, err := server.StdoutPipe()
	must(t, err)
	must(t, server.Start())
	t.Cleanup(func() {
		_ = server.Process.Signal(os.Interrupt)
		_ = server.Wait()
	})
	number, err := bufio.NewReader(out).ReadString('\n')
	must(t, err)
	return &desktop{t, "DISPLAY=:" + strings.TrimSpace(number), filepath.Join(dir, "Xvfb_screen0")}
}

func (d *desktop) xdotool(args ...string) string {
	d.t.Helper()
	return sh(d.t, ".", []string{d.display}, "xdotool", args...)
}

// find returns the bounds of the pixels whose colour matches.
func (d *desktop) find(match func(rgb uint32) bool) (found image.Rectangle) {
	xwd := []byte(read(d.t, d.screen))
	field := func(i int) int { return int(binary.BigEndian.Uint32(xwd[4*i:])) }
	const headerSize, width, height, bytesPerLine, colours = 0, 4, 5, 12, 19
	pixels := xwd[field(headerSize)+12*field(colours):]
	for y := range field(height) {
		row := pixels[y*field(bytesPerLine):]
		for x := range field(width) {
			if match(binary.NativeEndian.Uint32(row[4*x:]) & 0xffffff) {
				found = found.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return found
}

// A terminal collects a program's output.
type terminal struct {
	mu   sync.Mutex
	text []byte
	read int
}

func (t *terminal) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.text = append(t.text, p...)
	return len(p), nil
}

func (t *terminal) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return string(t.text)
}

// next reports whether s has been printed since the last text that was found.
func (t *terminal) next(s string) bool {
	i := strings.Index(t.String()[t.read:], s)
	if i >= 0 {
		t.read += i + len(s)
	}
	return i >= 0
}

// coldBuild allows for an empty build cache on a busy machine.
const coldBuild = 5 * time.Minute

func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	eventuallyWithin(t, time.Minute, what, done)
}

func eventuallyWithin(t *testing.T, limit time.Duration, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(limit); !done(); time.Sleep(30 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("timed out waiting for", what)
		}
	}
}

// processesFrom lists the running programs whose files are in dir.
func processesFrom(dir string) (found []string) {
	links, _ := filepath.Glob("/proc/[0-9]*/exe")
	for _, link := range links {
		if program, _ := os.Readlink(link); strings.HasPrefix(program, dir+"/") {
			found = append(found, fmt.Sprint(link, " ", program))
		}
	}
	return found
}
