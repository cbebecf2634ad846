package main

import (
	"errors"
	"math/rand/v2"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/engine"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/collision"
	"github.com/tendon/tendon/systems/random"
)

// scenes lists the screens of the game. It starts on the first.
func scenes() []engine.Scene {
	return []engine.Scene{
		{Name: "play", Install: installPlay, Fill: fillPlay},
	}
}

// installPlay gives a world its code. It runs again for each new build.
func installPlay(w *ecs.World) error {
	return errors.Join(
		systems.Install(w, "player", Players),
		systems.Install(w, "coins", Coins),
		systems.Install(w, "score", Scoring),
		systems.Install(w, "collision", collision.Module),
	)
}

// fillPlay gives a world its entities. It runs only when the scene starts afresh.
func fillPlay(w *ecs.World) error {
	random.Seed(w, rand.Uint64())
	w.Spawn(Player{})
	for range 5 {
		w.Spawn(Coin{Value: 1})
	}
	return nil
}
