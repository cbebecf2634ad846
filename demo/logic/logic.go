// Package logic is the rules of Night Raid. It imports nothing of Ebitengine and knows nothing of the view,
// so it runs just the same in a window, in a test and with no display.
//
// Each feature is one module in one file. Start with flow.go, then raid.go.
package logic

import (
	"errors"
	"time"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/collision"
	"github.com/tendon/tendon/systems/lifetime"
	"github.com/tendon/tendon/systems/motion"
)

// The sky, in the units of the screen. Bombs go off at Ground.
const (
	Width  = 1280
	Height = 720
	Ground = 650
)

// Install adds the rules to a world that has input and assets. Begin then starts a run.
func Install(w *ecs.World) error {
	return errors.Join(
		systems.Install(w, "flow", flow),
		systems.Install(w, "raid", raid),
		systems.Install(w, "player", player),
		systems.Install(w, "energy", energy),
		systems.Install(w, "gun", gun),
		systems.Install(w, "enemies", enemies),
		systems.Install(w, "bombers", bombers),
		systems.Install(w, "hornets", hornets),
		systems.Install(w, "divers", divers),
		systems.Install(w, "rockets", rockets),
		systems.Install(w, "airship", airship),
		systems.Install(w, "shots", shots),
		systems.Install(w, "health", health),
		systems.Install(w, "city", city),
		systems.Install(w, "pickups", pickups),
		systems.Install(w, "upgrades", upgrades),
		systems.Install(w, "score", score),
		systems.Install(w, "status", status),
		systems.Install(w, "motion", motion.Module),
		systems.Install(w, "collision", collision.Module),
		systems.Install(w, "lifetime", lifetime.Module),
	)
}

// Collision layers.
const (
	playerLayer components.Layers = 1 << iota
	tracerLayer
	enemyLayer
	hazardLayer // touches the player, and cannot be shot
)

// launch spawns from a prefab with a place and a velocity, without allocating.
func launch(w *ecs.World, prefab *ecs.Prefab, at, velocity components.Vec2) (e ecs.Entity) {
	prefab.SpawnMany(1, func(_ int, spawned ecs.Entity) {
		e = spawned
		*ecs.Get[components.Position](w, e) = components.Position(at)
		*ecs.Get[components.Velocity](w, e) = components.Velocity(velocity)
	})
	return e
}

func seconds(s float64) time.Duration { return time.Duration(s * float64(time.Second)) }
