package logic

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/systems/asset"
)

// A Kind names an enemy in the JSON files.
type Kind string

// The kinds of enemy.
const (
	BomberKind  Kind = "bomber"
	HornetKind  Kind = "hornet"
	DiverKind   Kind = "diver"
	RocketKind  Kind = "rocket"
	BombKind    Kind = "bomb"
	TurretKind  Kind = "turret"
	AirshipKind Kind = "airship"
)

// Kinds lists the kinds of enemy.
func Kinds() []Kind {
	return []Kind{BomberKind, HornetKind, DiverKind, RocketKind, BombKind, TurretKind, AirshipKind}
}

// Traits is one line of enemies.json.
type Traits struct {
	Health float64 `json:"health"`
	Speed  float64 `json:"speed"`
	Reload float64 `json:"reload"` // seconds between attacks, or 0 for none
	Damage float64 `json:"damage"` // of a shot, of a collision, and of a bomb that lands
	Score  int     `json:"score"`
	Loot   float64 `json:"loot"` // the chance that it leaves a pick-up
}

// Battle is one entry of waves.json.
type Battle struct {
	Name  string `json:"name"`
	Waves []Wave `json:"waves"`
}

// Wave is a formation of one kind of enemy.
type Wave struct {
	Wait    float64 `json:"wait"` // seconds after the wave before
	Enemy   Kind    `json:"enemy"`
	Count   int     `json:"count"`
	Gap     float64 `json:"gap"`     // seconds between its members
	Y       float64 `json:"y"`       // where the first comes in
	Stagger float64 `json:"stagger"` // how much lower each next one does
}

// Battles returns what waves.json holds now.
func Battles(w *ecs.World) []Battle { return asset.Must(asset.Get(w, "waves.json", readBattles)) }

func traits(w *ecs.World) map[Kind]Traits {
	return asset.Must(asset.Get(w, "enemies.json", readTraits))
}

// The most that the files may ask for.
const (
	maxCount   = 1000
	maxSeconds = 3600
)

func readBattles(f *asset.File) (battles []Battle, err error) {
	if err := f.JSON(&battles); err != nil {
		return nil, err
	}
	if len(battles) == 0 {
		return nil, errors.New("there is no battle; add one")
	}
	for _, b := range battles {
		if len(b.Waves) == 0 {
			return nil, fmt.Errorf("battle %q has no wave; add one", b.Name)
		}
		for i, wave := range b.Waves {
			if err := wave.check(); err != nil {
				return nil, fmt.Errorf("battle %q, wave %d: %w", b.Name, i+1, err)
			}
		}
	}
	return battles, nil
}

func (wave Wave) check() error {
	if !slices.Contains(Kinds(), wave.Enemy) {
		return fmt.Errorf("enemy %q is unknown; use one of %v", wave.Enemy, Kinds())
	}
	if wave.Enemy == TurretKind {
		return errors.New("a turret cannot fly alone; send an airship")
	}
	return cmp.Or(
		within("count", float64(wave.Count), 1, maxCount),
		within("wait", wave.Wait, 0, maxSeconds),
		within("gap", wave.Gap, 0, maxSeconds),
		within("y", wave.Y, 0, Ground),
		within("the last member's y", wave.Y+wave.Stagger*float64(wave.Count-1), 0, Ground),
	)
}

func readTraits(f *asset.File) (all map[Kind]Traits, err error) {
	if err := f.JSON(&all); err != nil {
		return nil, err
	}
	for _, kind := range slices.Sorted(maps.Keys(all)) {
		if !slices.Contains(Kinds(), kind) {
			return nil, fmt.Errorf("enemy %q is unknown; use one of %v", kind, Kinds())
		}
	}
	for _, kind := range Kinds() {
		t, ok := all[kind]
		if !ok {
			return nil, fmt.Errorf("enemy %q is missing; add it", kind)
		}
		if err := t.check(kind); err != nil {
			return nil, fmt.Errorf("enemy %q: %w", kind, err)
		}
	}
	return all, nil
}

func (t Traits) check(kind Kind) error {
	slowest := 10.0 // so that it comes into range
	if kind == TurretKind {
		slowest = 0
	}
	err := cmp.Or(
		within("health", t.Health, 1, 1e6),
		within("speed", t.Speed, slowest, 1e4),
		within("damage", t.Damage, 0, 1e6),
		within("score", float64(t.Score), 0, 1e6),
		within("loot", t.Loot, 0, 1),
	)
	if err == nil && t.Reload != 0 {
		return within("reload, unless 0,", t.Reload, .05, maxSeconds)
	}
	return err
}

func within(name string, v, lo, hi float64) error {
	if v < lo || v > hi {
		return fmt.Errorf("%s is %g; give a value from %g to %g", name, v, lo, hi)
	}
	return nil
}
