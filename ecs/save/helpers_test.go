package save_test

import (
	"bytes"
	"log/slog"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/ecs/save"
	"github.com/tendon/tendon/systems"
)

func TestMain(m *testing.M) {
	slog.SetDefault(slog.New(slog.DiscardHandler))
	os.Exit(m.Run())
}

// tester is a testing.TB or a rapid.T.
type tester interface {
	Helper()
	Fatalf(format string, args ...any)
}

func must(t tester, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

func equal[T comparable](t tester, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("got %+v, want %+v", got, want)
	}
}

func mentions(t tester, err error, words ...string) {
	t.Helper()
	for _, word := range words {
		if err == nil || !strings.Contains(err.Error(), word) {
			t.Fatalf("got the error %v; want %q in it", err, word)
		}
	}
}

func written(t tester, w *ecs.World) []byte {
	t.Helper()
	var data bytes.Buffer
	must(t, save.Write(w, &data))
	return data.Bytes()
}

func dumped(t tester, w *ecs.World) string {
	t.Helper()
	var text strings.Builder
	must(t, save.Dump(w, &text))
	return text.String()
}

func hash(t tester, w *ecs.World) uint64 {
	t.Helper()
	h, err := save.Hash(w)
	must(t, err)
	return h
}

// restored returns a new world with the modules, read from a save of w.
func restored(t tester, w *ecs.World, modules ...func(*systems.Module)) *ecs.World {
	t.Helper()
	again := newGame(modules...)
	must(t, save.Read(again, bytes.NewReader(written(t, w))))
	return again
}

func tick(t tester, w *ecs.World, dt time.Duration) {
	t.Helper()
	must(t, systems.Tick(w, dt))
}
