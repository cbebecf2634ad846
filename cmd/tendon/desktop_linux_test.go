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
	"syscall"
	"testing"
	"time"
)

const screenWidth, screenHeight = 1280, 720

// A desktop is an X server of the test's own, so that its keys reach nothing else.
type desktop struct {
	t       testing.TB
	display string
	pixels  []byte // the server's own
}

func newDesktop(t testing.TB) *desktop {
	dir := t.TempDir()
	server := exec.Command("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", fmt.Sprintf("%dx%dx24", screenWidth, screenHeight), "-fbdir", dir)
	server.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGTERM}
	out, err := server.StdoutPipe()
	must(t, err)
	must(t, server.Start())
	t.Cleanup(func() {
		_ = server.Process.Signal(os.Interrupt)
		_ = server.Wait()
	})
	number, err := bufio.NewReader(out).ReadString('\n')
	must(t, err)

	f, err := os.Open(filepath.Join(dir, "Xvfb_screen0"))
	must(t, err)
	defer f.Close()
	info, err := f.Stat()
	must(t, err)
	file, err := syscall.Mmap(int(f.Fd()), 0, int(info.Size()), syscall.PROT_READ, syscall.MAP_SHARED)
	must(t, err)
	t.Cleanup(func() { _ = syscall.Munmap(file) })
	return &desktop{t, "DISPLAY=:" + strings.TrimSpace(number), file[len(file)-4*screenWidth*screenHeight:]}
}

func (d *desktop) xdotool(args ...string) string {
	d.t.Helper()
	return sh(d.t, ".", []string{d.display}, "xdotool", args...)
}

// find returns the bounds of the pixels whose colour matches.
func (d *desktop) find(match func(rgb uint32) bool) (found image.Rectangle) {
	for y := range screenHeight {
		for x := range screenWidth {
			if match(d.at(x, y)) {
				found = found.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return found
}

func (d *desktop) at(x, y int) (rgb uint32) {
	return binary.NativeEndian.Uint32(d.pixels[4*(y*screenWidth+x):]) & 0xffffff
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

func eventually(t testing.TB, what string, done func() bool) {
	t.Helper()
	eventuallyWithin(t, time.Minute, what, done)
}

func eventuallyWithin(t testing.TB, limit time.Duration, what string, done func() bool) {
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
