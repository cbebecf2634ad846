package logic

import (
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/systems/numeric"
)

// A Stat is a number of the player's plane that upgrades and pick-ups modify.
type Stat uint8

// The stats.
const (
	Hull      Stat = iota
	Capacity       // of the energy tank
	Recharge       // energy per second
	Speed          // units per second
	FireRate       // volleys per second
	Firepower      // damage per shot
	Barrels        // shots per volley
	ShotCost       // energy per volley
)

const baseHull = 100

func baseStats() numeric.Stats[Stat] {
	return numeric.NewStats(map[Stat]float64{
		Hull: baseHull, Capacity: 100, Recharge: 36, Speed: 340,
		FireRate: 8, Firepower: 1, Barrels: 1, ShotCost: 1.6,
	})
}

func stat(w *ecs.World, e ecs.Entity, s Stat) float64 { return numeric.Get(w, e, s) }
