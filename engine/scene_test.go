package engine

import (
	"testing"

	"github.com/tendon/tendon/ecs"
)

func TestASceneCannotChangeItsDefaultArguments(t *testing.T) {
	type kit struct{ Items map[string]int }
	g := newGame(t, Config{Scenes: []Scene{{Name: "a", Args: Args(kit{map[string]int{"bombs": 3}})}}})
	ecs.Resource[kit](g.World()).Items["bombs"]--
	must(t, g.Switch("a", nil))
	if got := ecs.Resource[kit](g.World()).Items["bombs"]; got != 3 {
		t.Errorf("the scene starts again with %d bombs, want 3", got)
	}
}
