package controls

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tendon/tendon/internal/near"
)

// A Control names something to press or push. Letter case does not count.
//
//	keyboard  the names of ebiten.Key: "A", "Space", "ArrowUp", "Digit1", "Shift", ...
//	mouse     "MouseLeft", "MouseMiddle", "MouseRight", "MouseBack", "MouseForward", "WheelUp", "WheelDown"
//	gamepad   "PadA", "PadB", "PadX", "PadY", "PadUp", "PadDown", "PadLeft", "PadRight",
//	          "PadLB", "PadRB", "PadLT", "PadRT", "PadL3", "PadR3", "PadBack", "PadStart", "PadHome",
//	          "LeftStickUp", "LeftStickDown", "LeftStickLeft", "LeftStickRight", and the same for "RightStick"
//	touch     "Touch" for anywhere, or the result of TouchArea
//
// Keys are named by their place on a US keyboard, and gamepad buttons by their
// place on an Xbox pad.
type Control string

// TouchArea returns the control for a touch inside a rectangle of the screen, in
// logical units. It makes an on-screen button.
func TouchArea(x, y, width, height float64) Control {
	return Control(fmt.Sprintf("Touch(%g,%g,%g,%g)", x, y, width, height))
}

// A Device is a kind of hardware.
type Device uint8

// The devices. The zero Device is none.
const (
	Keyboard Device = iota + 1
	Mouse
	Gamepad
	Touch
)

// Device returns what the control is part of, or 0 for an unknown control.
func (c Control) Device() Device {
	s, _ := c.parse()
	return s.device
}

// A source is a parsed control.
type source struct {
	device Device
	code   int // an ebiten.Key, or an index into mouseNames or padNames
	area   area
}

// An area is a rectangle of the screen. The zero area is everywhere.
type area struct{ x, y, width, height float64 }

func (a area) contains(x, y float64) bool {
	return a == area{} || x >= a.x && x < a.x+a.width && y >= a.y && y < a.y+a.height
}

const (
	mouseButtons  = int(ebiten.MouseButtonMax) + 1
	mouseControls = mouseButtons + 2
	padButtons    = int(ebiten.StandardGamepadButtonMax) + 1
	padControls   = padButtons + 8
)

// mouseNames lists the buttons in Ebitengine's order, then the wheel.
func mouseNames() []string {
	return []string{"MouseLeft", "MouseMiddle", "MouseRight", "MouseBack", "MouseForward", "WheelUp", "WheelDown"}
}

// padNames lists the standard buttons in Ebitengine's order, then the sticks.
func padNames() []string {
	return []string{
		"PadA", "PadB", "PadX", "PadY", "PadLB", "PadRB", "PadLT", "PadRT", "PadBack", "PadStart",
		"PadL3", "PadR3", "PadUp", "PadDown", "PadLeft", "PadRight", "PadHome",
		"LeftStickLeft", "LeftStickRight", "LeftStickUp", "LeftStickDown",
		"RightStickLeft", "RightStickRight", "RightStickUp", "RightStickDown",
	}
}

func (c Control) parse() (source, error) {
	name := strings.ToLower(string(c))
	is := func(s string) bool { return strings.EqualFold(s, name) }
	if i := slices.IndexFunc(mouseNames(), is); i >= 0 {
		return source{device: Mouse, code: i}, nil
	}
	if i := slices.IndexFunc(padNames(), is); i >= 0 {
		return source{device: Gamepad, code: i}, nil
	}
	if name == "touch" {
		return source{device: Touch}, nil
	}
	if strings.HasPrefix(name, "touch(") {
		var a area
		_, err := fmt.Sscanf(name, "touch(%g,%g,%g,%g)", &a.x, &a.y, &a.width, &a.height)
		if err != nil || !a.contains(a.x, a.y) || a == (area{}) {
			return source{}, fmt.Errorf("%q is not a touch area; write Touch(x,y,width,height) with a size above 0", c)
		}
		return source{device: Touch, area: a}, nil
	}
	var key ebiten.Key
	if key.UnmarshalText([]byte(name)) == nil {
		return source{device: Keyboard, code: int(key)}, nil
	}
	names := slices.Concat(mouseNames(), padNames(), []string{"Touch"})
	for k := range ebiten.KeyMax + 1 {
		names = append(names, k.String())
	}
	if match := near.Match(strings.TrimPrefix(name, "key"), names); match != "" {
		return source{}, fmt.Errorf("unknown control %q; did you mean %q?", c, match)
	}
	return source{}, fmt.Errorf("unknown control %q; the documentation of controls.Control lists the names", c)
}
