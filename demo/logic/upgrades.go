package logic

import (
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/numeric"
	"github.com/tendon/tendon/systems/random"
)

// An Upgrade is a modifier that lasts for the rest of the run.
type Upgrade struct {
	Name, Effect string
	Stat         Stat
	Modifier     numeric.Modifier
}

// Upgrades lists all that can be offered.
func Upgrades() []Upgrade {
	return []Upgrade{
		{"Extra gun", "+1 shot in each volley", Barrels, numeric.Modifier{Flat: 1}},
		{"Rapid fire", "+35% rate of fire", FireRate, numeric.Modifier{Percent: 35}},
		{"Heavy rounds", "+50% damage", Firepower, numeric.Modifier{Percent: 50}},
		{"Supercharger", "+25% speed", Speed, numeric.Modifier{Percent: 25}},
		{"Long tank", "+60% energy", Capacity, numeric.Modifier{Percent: 60}},
		{"Armour plate", "+50 hull", Hull, numeric.Modifier{Flat: 50}},
	}
}

// Offer is the choice between two battles, as places in Upgrades.
type Offer struct{ Choices [3]int }

// Choose takes one of an offer's choices, counted from 0.
type Choose struct{ Choice int }

// Refitted says that the plane is ready for the next battle.
type Refitted struct{}

const hullRepair = 30 // between two battles

func upgrades(m *systems.Module) {
	// There is always a weapon, a way to last longer, and one of the rest.
	systems.Awake(m, func(w *ecs.World, _ ecs.Entity, o *Offer) {
		dice := random.Of(w)
		weapon, other := dice.IntN(3), dice.IntN(3)
		o.Choices = [3]int{weapon, 3 + other, [2]int{(weapon + 1) % 3, 3 + (other+1)%3}[dice.IntN(2)]}
	})
	systems.OnAll(m, func(w *ecs.World, e ecs.Entity, o *Offer, ev Choose) {
		upgrade, plane := Upgrades()[o.Choices[ev.Choice]], ecs.Resource[Run](w).Player
		numeric.Add(w, plane, upgrade.Stat, upgrade.Modifier)
		ecs.Get[Health](w, plane).Heal(hullRepair)
		w.Destroy(e)
		events.Publish(w, Refitted{})
	})
	systems.On(m, func(w *ecs.World, e ecs.Entity, stats *numeric.Stats[Stat], _ numeric.Changed[Stat]) {
		ecs.Get[Health](w, e).resize(stats.Get(Hull))
	})
}
