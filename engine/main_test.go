package engine

import (
	"fmt"
	"io"
	"log/slog"
	"os"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
)

// display holds Ebitengine inside one Update while the tests run, so that they
// can draw and read pixels. It is nil where there is no display.
var display *heldLoop

type heldLoop struct{ entered, release, finished chan struct{} }

func (l *heldLoop) Update() error {
	l.entered <- struct{}{}
	select {
	case <-l.release:
		return nil
	case <-l.finished:
		return ebiten.Termination
	}
}

func (*heldLoop) Draw(*ebiten.Image)         {}
func (*heldLoop) Layout(_, _ int) (int, int) { return 16, 16 }

// nextFrame lets Ebitengine hand what has been drawn to the GPU.
func (l *heldLoop) nextFrame() {
	l.release <- struct{}{}
	<-l.entered
}

func TestMain(m *testing.M) {
	if name := os.Getenv(programVariable); name != "" {
		if err := programs[name](); err != nil {
			fmt.Println(err)
			os.Exit(1)
		}
		return
	}
	slog.SetDefault(slog.New(slog.NewTextHandler(io.Discard, nil)))

	loop := &heldLoop{make(chan struct{}), make(chan struct{}), make(chan struct{})}
	failed, code := make(chan struct{}), make(chan int)
	go func() {
		select {
		case <-loop.entered:
			display = loop
		case <-failed:
		}
		result := m.Run()
		close(loop.finished)
		code <- result
	}()
	ebiten.SetWindowSize(16, 16)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	ebiten.SetVsyncEnabled(false)
	if ebiten.RunGameWithOptions(loop, &ebiten.RunGameOptions{InitUnfocused: true}) != nil {
		close(failed)
	}
	os.Exit(<-code)
}

// lacks skips the test for want of something that CI always has.
func lacks(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatalf("this test needs %s, and CI must provide it", what)
	}
	t.Skipf("this test needs %s", what)
}

func needDisplay(t testing.TB) {
	t.Helper()
	if display == nil {
		lacks(t, "a display, such as xvfb-run gives")
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newGame(t testing.TB, config Config) *Game {
	t.Helper()
	g, err := New(config)
	must(t, err)
	t.Cleanup(func() { must(t, g.Close()) })
	must(t, g.start())
	return g
}
