package logic

import (
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/systems"
)

// Status is all that the HUD shows. Its gauges run from 0 to 1.
type Status struct {
	Battle                   int
	Phase                    Phase
	Score, Chain             int
	Hull, Energy, City, Boss float64
	Stalled                  bool
}

// StatusOf sums up the run.
func StatusOf(w *ecs.World) Status {
	run, score := ecs.Resource[Run](w), ecs.Resource[Score](w)
	s := Status{
		Battle: run.Battle, Phase: run.Phase, Score: score.Points, Chain: score.Multiplier(),
		Hull: condition(w, run.Player), City: condition(w, run.City), Boss: condition(w, run.Boss),
	}
	if tank := ecs.Get[Energy](w, run.Player); tank != nil {
		s.Energy, s.Stalled = tank.Level/stat(w, run.Player, Capacity), tank.Stalled
	}
	return s
}

// status announces GameData at the end of each tick that changed something.
func status(m *systems.Module) {
	var last Status
	systems.EachTick(m, func(w *ecs.World) {
		if now := StatusOf(w); now != last {
			last = now
			Announce(w, GameData)
		}
	}, systems.Late())

	// A game that is read from a save, or reloaded, may stand still behind a menu for a while.
	systems.Load(m, func(w *ecs.World, _ ecs.Entity, _ *Player) { Announce(w, GameData) })
}
