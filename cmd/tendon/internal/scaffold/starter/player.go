package main

import (
	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/engine/controls"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/asset"
	"github.com/tendon/tendon/systems/input"
)

// What the player can do.
const (
	Left  input.Action = "left"
	Right input.Action = "right"
	Up    input.Action = "up"
	Down  input.Action = "down"
	Start input.Action = "start"
)

func bindings() controls.Bindings {
	return controls.Bindings{
		Left:  {"ArrowLeft", "A", "PadLeft", "LeftStickLeft"},
		Right: {"ArrowRight", "D", "PadRight", "LeftStickRight"},
		Up:    {"ArrowUp", "W", "PadUp", "LeftStickUp"},
		Down:  {"ArrowDown", "S", "PadDown", "LeftStickDown"},
		Start: {"Space", "Enter", "PadA"},
	}
}

// Player is a component. Any Go type can be one.
type Player struct {
	Speed float64
}

// Tuning is the content of assets/tuning.json.
type Tuning struct {
	Speed  float64
	Radius float64
}

// Players is a module: the systems of one feature.
func Players(m *systems.Module) {
	// Awake runs once, when the component is made.
	systems.Awake(m, func(w *ecs.World, e ecs.Entity, _ *Player) {
		ecs.Add(w, e, components.Position{X: width / 2, Y: height / 2})
	})

	// Load runs after Awake, and again whenever the code or an asset has changed.
	systems.Load(m, func(w *ecs.World, e ecs.Entity, p *Player) {
		tuning := asset.Must(asset.JSON[Tuning](w, "tuning.json"))
		p.Speed = tuning.Speed
		ecs.Add(w, e, components.Collider{Radius: tuning.Radius})
		ecs.Add(w, e, components.Shape{Radius: tuning.Radius, Color: components.RGB(0x4fc3f7)})
	})

	// Update runs on every tick.
	systems.Update2(m, func(w *ecs.World, _ ecs.Entity, p *Player, at *components.Position) {
		step := input.Player(w, 0).Vector(Left, Right, Up, Down).Scale(p.Speed * w.Delta())
		at.X = min(max(at.X+step.X, 0), width)
		at.Y = min(max(at.Y+step.Y, 0), height)
	})
}
