package logic

import (
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/input"
)

// A Signal is a turn in the game's flow.
type Signal uint8

// The signals.
const (
	NextBattle Signal = iota
	Win
	GameOver
	Pause
	EnergyEmpty
	GameData // something in the Status has changed
)

// Flow is the one event that drives the game. Subscribe to a signal with events.SubscribeKey.
type Flow struct {
	Signal Signal
	Status Status
}

// Key routes the event by its signal.
func (f Flow) Key() Signal { return f.Signal }

// Announce publishes a signal, with the status of the moment.
func Announce(w *ecs.World, s Signal) { events.Publish(w, Flow{s, StatusOf(w)}) }

// A Phase is what a run is busy with.
type Phase uint8

// The phases.
const (
	Fighting Phase = iota
	Refitting
	Won
	Lost
)

// Over reports whether the run has ended.
func (p Phase) Over() bool { return p == Won || p == Lost }

// Run is the progress of one night, and a resource.
type Run struct {
	Battle             int // counted from 1
	Phase              Phase
	Player, City, Boss ecs.Entity
}

// Begin clears the sky and starts a new run.
func Begin(w *ecs.World) {
	w.Clear()
	*ecs.Resource[Score](w) = Score{}
	*ecs.Resource[Run](w) = Run{Battle: 1, Player: spawnPlayer(w), City: spawnCity(w)}
	Announce(w, NextBattle)
}

func flow(m *systems.Module) {
	run := ecs.Resource[Run](m.World())
	end := func(w *ecs.World, phase Phase, s Signal) {
		if !run.Phase.Over() {
			run.Phase = phase
			Announce(w, s)
		}
	}

	events.Subscribe(m, func(w *ecs.World, _ AllClear) {
		if run.Battle >= len(Battles(w)) {
			end(w, Won, Win)
		} else if !run.Phase.Over() { // a last stray shot may have ended the run
			run.Phase = Refitting
			w.Spawn(Offer{})
		}
	})
	events.Subscribe(m, func(w *ecs.World, _ Refitted) {
		run.Battle++
		run.Phase = Fighting
		Announce(w, NextBattle)
	})
	events.Subscribe(m, func(w *ecs.World, ev Killed) {
		if ev.Entity == run.Player || ev.Entity == run.City {
			end(w, Lost, GameOver)
		}
	})
	events.SubscribeKey(m, Break, func(w *ecs.World, _ input.Pressed) {
		if !run.Phase.Over() {
			Announce(w, Pause)
		}
	})
}
