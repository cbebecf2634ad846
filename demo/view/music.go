package view

import (
	"github.com/tendon/tendon/demo/logic"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/engine/sound"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
)

func music(m *systems.Module) {
	systems.Load(m, func(w *ecs.World, _ ecs.Entity, _ *logic.AirRaid) { sound.Music(w, "sounds/battle.wav") })
	events.SubscribeKey(m, logic.Win, func(w *ecs.World, _ logic.Flow) {
		sound.Music(w, "sounds/title.wav")
		sound.Play(w, "sounds/win.wav")
	})
	events.SubscribeKey(m, logic.GameOver, func(w *ecs.World, _ logic.Flow) {
		sound.Music(w, "")
		sound.Play(w, "sounds/lose.wav")
	})
}
