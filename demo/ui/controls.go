package ui

import (
	"regexp"

	"github.com/tendon/tendon/demo/logic"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/engine"
	"github.com/tendon/tendon/engine/controls"
	"github.com/tendon/tendon/systems/input"
)

// Actions outside the cockpit. They cannot be rebound, so no choice of keys locks a player out of the menus.
const (
	Confirm input.Action = "confirm"
	Reload  input.Action = "reload"
	Back    input.Action = "back"
	Click   input.Action = "click"
	Up      input.Action = "menu up"
	Down    input.Action = "menu down"
	Left    input.Action = "menu left"
	Right   input.Action = "menu right"
)

// Controls returns the default controls. The first of each action is the key that the screen names.
func Controls() controls.Bindings {
	return controls.Bindings{
		logic.Up:     {"W", "ArrowUp", "PadUp", "LeftStickUp"},
		logic.Down:   {"S", "ArrowDown", "PadDown", "LeftStickDown"},
		logic.Left:   {"A", "ArrowLeft", "PadLeft", "LeftStickLeft"},
		logic.Right:  {"D", "ArrowRight", "PadRight", "LeftStickRight"},
		logic.Fire:   {"Space", "MouseLeft", "Touch", "PadA", "PadRT"},
		logic.Boost:  {"ShiftLeft", "ShiftRight", "MouseRight", "PadB", "PadLT"},
		logic.Follow: {"MouseLeft", "Touch"},
		logic.Break:  {"Escape", "PadStart"},

		Confirm: {"Enter", "NumpadEnter", "Space", "PadA"},
		Reload:  {"F5"},
		Back:    {"Escape", "PadB", "PadStart"},
		Click:   {"MouseLeft", "Touch"},
		Up:      {"W", "ArrowUp", "PadUp", "LeftStickUp"},
		Down:    {"S", "ArrowDown", "PadDown", "LeftStickDown"},
		Left:    {"A", "ArrowLeft", "PadLeft", "LeftStickLeft"},
		Right:   {"D", "ArrowRight", "PadRight", "LeftStickRight"},
	}
}

// A Legend tells the controls on the screen, with the keys as they are bound.
type Legend struct{ rows [4][5]string }

// NewLegend reads a world's bindings.
func NewLegend(w *ecs.World) *Legend {
	bound := controls.Of(w).Bindings(0)
	key := func(a input.Action) string { return Name(bound[a][0]) }
	fly := key(logic.Up) + " " + key(logic.Left) + " " + key(logic.Down) + " " + key(logic.Right)
	if fly == "W A S D" {
		fly = "WASD or arrows"
	}
	return &Legend{[4][5]string{
		{"", "Fly", "Fire", "Boost", "Pause"},
		{"Keys", fly, key(logic.Fire), key(logic.Boost), key(logic.Break)},
		{"Mouse", "Click, then point", "Left", "Right", ""},
		{"Gamepad", "Left stick", "A", "B", "Start"},
	}}
}

// Draw draws the legend as a table at the foot of the screen.
func (l *Legend) Draw(c *engine.Canvas) {
	const x, y = logic.Width / 2, 640
	Panel(c, x, y, 720, 116, Mist, .2)
	for i, row := range l.rows {
		for j, offset := range [...]float64{-335, -220, 0, 125, 255} {
			rgb := uint32(Paper)
			if i == 0 {
				rgb = Amber
			} else if j == 0 {
				rgb = Mist
			}
			Write(c, x+offset, y-37+25*float64(i), FromLeft, 17, rgb, row[j])
		}
	}
}

// Name spells a control for the screen: ShiftLeft is "Shift Left".
func Name(c controls.Control) string {
	return regexp.MustCompile(`([a-z])([A-Z0-9])`).ReplaceAllString(string(c), "$1 $2")
}
