package engine

import (
	"strings"
	"testing"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/systems"
)

func TestAMistakeInTheOrderOfSystemsIsReported(t *testing.T) {
	g := newGame(t, Config{Scenes: []Scene{{Name: "a"}}})
	systems.EachTick(g.World(), func(*ecs.World) {}, systems.After("nobody"))
	if err := g.Step(); err == nil || !strings.Contains(err.Error(), "nobody") {
		t.Errorf("got %v, want the unknown name", err)
	}
}

func TestAReloadThatASystemAskedForReportsItsFailure(t *testing.T) {
	g := newGame(t, Config{Scenes: []Scene{{Name: "a"}}})
	var options []systems.Option
	must(t, systems.Install(g.World(), "reloader", func(m *systems.Module) {
		systems.EachTick(m, func(w *ecs.World) { must(t, systems.Reload(w)) }, options...)
	}))
	options = append(options, systems.After("nobody"))
	if err := g.Step(); err == nil || !strings.Contains(err.Error(), "nobody") {
		t.Errorf("got %v, want the unknown name", err)
	}
}
