package main

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/exp/vmhost"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
)

// devices is what one guest has been told of the keyboard, mouse, touch screen and
// gamepads. A new guest knows nothing, so a key held through a reload is pressed
// for it too.
type devices struct {
	keys    [ebiten.KeyMax + 1]bool
	buttons [ebiten.MouseButtonMax + 1]bool
	x, y    float64
	touches []ebiten.TouchID
	pads    int
}

func (d *devices) forward(to *vmhost.GuestSession) {
	d.forwardKeys(to)
	d.forwardMouse(to)
	d.forwardTouches(to)
	ids := ebiten.AppendGamepadIDs(nil)
	if len(ids) > 0 || d.pads > 0 {
		var pads []vmhost.GamepadState
		for _, id := range ids {
			pads = append(pads, gamepad(id))
		}
		to.UpdateGamepads(pads)
	}
	d.pads = len(ids)
}

// follow reports a key's or button's changes. One that was let go and pressed
// again within a tick gets both.
func follow[T any](told *bool, down, justPressed bool, what T, press, release func(T)) {
	if *told && (!down || justPressed) {
		*told = false
		release(what)
	}
	if down && !*told {
		*told = true
		press(what)
	}
}

func (d *devices) forwardKeys(to *vmhost.GuestSession) {
	for key := range ebiten.KeyMax + 1 {
		switch key {
		case afreshKey, fullscreenKey:
		case ebiten.KeyAlt, ebiten.KeyControl, ebiten.KeyShift, ebiten.KeyMeta: // these follow from left and right
		default:
			follow(&d.keys[key], ebiten.IsKeyPressed(key), inpututil.IsKeyJustPressed(key), key, to.PressKey, to.ReleaseKey)
		}
	}
	for _, r := range ebiten.AppendInputChars(nil) {
		to.TypeRune(r)
	}
}

func (d *devices) forwardMouse(to *vmhost.GuestSession) {
	if x, y := independent(ebiten.CursorPosition()); x != d.x || y != d.y {
		d.x, d.y = x, y
		to.MoveCursor(x, y)
	}
	for b := range ebiten.MouseButtonMax + 1 {
		follow(&d.buttons[b], ebiten.IsMouseButtonPressed(b), inpututil.IsMouseButtonJustPressed(b), b, to.PressMouseButton, to.ReleaseMouseButton)
	}
	if x, y := ebiten.Wheel(); x != 0 || y != 0 {
		to.ScrollWheel(x, y)
	}
}

func (d *devices) forwardTouches(to *vmhost.GuestSession) {
	now := ebiten.AppendTouchIDs(nil)
	for _, id := range d.touches {
		if !slices.Contains(now, id) {
			to.ReleaseTouch(id)
		}
	}
	for _, id := range now {
		if x, y := independent(ebiten.TouchPosition(id)); slices.Contains(d.touches, id) {
			to.MoveTouch(id, x, y)
		} else {
			to.PressTouch(id, x, y)
		}
	}
	d.touches = now
}

// independent turns the display's pixels into the units that a guest takes.
func independent(x, y int) (float64, float64) {
	k := density()
	return float64(x) / k, float64(y) / k
}

func gamepad(id ebiten.GamepadID) vmhost.GamepadState {
	pad := vmhost.GamepadState{
		ID: id, SDLID: ebiten.GamepadSDLID(id), Name: ebiten.GamepadName(id),
		StandardAxes:    map[ebiten.StandardGamepadAxis]float64{},
		StandardButtons: map[ebiten.StandardGamepadButton]vmhost.GamepadStandardButtonState{},
	}
	for axis := range ebiten.GamepadAxisCount(id) {
		pad.Axes = append(pad.Axes, ebiten.GamepadAxisValue(id, axis))
	}
	for button := range ebiten.GamepadButton(ebiten.GamepadButtonCount(id)) {
		pad.Buttons = append(pad.Buttons, ebiten.IsGamepadButtonPressed(id, button))
	}
	for axis := range ebiten.StandardGamepadAxisMax + 1 {
		if ebiten.IsStandardGamepadAxisAvailable(id, axis) {
			pad.StandardAxes[axis] = ebiten.StandardGamepadAxisValue(id, axis)
		}
	}
	for button := range ebiten.StandardGamepadButtonMax + 1 {
		if ebiten.IsStandardGamepadButtonAvailable(id, button) {
			pad.StandardButtons[button] = vmhost.GamepadStandardButtonState{
				Pressed: ebiten.IsStandardGamepadButtonPressed(id, button),
				Value:   ebiten.StandardGamepadButtonValue(id, button),
			}
		}
	}
	return pad
}

func vibrate(v vmhost.GamepadVibration) {
	ebiten.VibrateGamepad(v.GamepadID, &ebiten.VibrateGamepadOptions{
		Duration: v.Duration, StrongMagnitude: v.StrongMagnitude, WeakMagnitude: v.WeakMagnitude,
	})
}
