package controls

import (
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/tendon/tendon/systems/input"
)

const (
	// deadZone is how far a worn stick may rest from its centre.
	deadZone = 0.2
	// anyPad stands for all gamepads, in place of a player's number.
	anyPad = -1
)

// A reading is the state of one control at one poll.
type reading struct {
	value   float64
	pressed bool // since the poll before, even if it has been let go again
}

func (r reading) or(other reading) reading {
	return reading{max(r.value, other.value), r.pressed || other.pressed}
}

func button(down, pressed bool) reading {
	if down {
		return reading{1, pressed}
	}
	return reading{0, pressed}
}

// devices is the state of all hardware at the last poll.
type devices struct {
	keys    [ebiten.KeyMax + 1]reading
	mouse   [mouseControls]reading
	pads    []pad // by player
	touches []touch
	pointer pointer
	cursor  pointer

	padIDs               []ebiten.GamepadID
	touchIDs, oldTouches []ebiten.TouchID
}

type pad struct {
	id        ebiten.GamepadID
	connected bool
	controls  [padControls]reading
	pushed    [padControls]bool
}

type touch struct {
	x, y  float64
	fresh bool
}

func keyControl(code int) Control { return Control(ebiten.Key(code).String()) }

func (d *devices) reading(s source, player int) (r reading) {
	switch s.device {
	case Keyboard:
		return d.keys[s.code]
	case Mouse:
		return d.mouse[s.code]
	case Gamepad:
		for n := range d.pads {
			if player == n || player == anyPad {
				r = r.or(d.pads[n].controls[s.code])
			}
		}
	case Touch:
		for _, t := range d.touches {
			if s.area.contains(t.x, t.y) {
				r = r.or(reading{1, t.fresh})
			}
		}
	}
	return r
}

func (d *devices) read(toLogical func(x, y float64) (float64, float64)) {
	if toLogical == nil {
		toLogical = func(x, y float64) (float64, float64) { return x, y }
	}
	d.readKeys()
	d.readMouse(toLogical)
	d.readTouches(toLogical)
	d.readPads()
}

func (d *devices) readKeys() {
	for k := range ebiten.KeyMax + 1 {
		down := ebiten.IsKeyPressed(k) // also true for a key pressed and let go since the last poll
		d.keys[k] = button(down, down && inpututil.IsKeyJustPressed(k))
	}
	// Ebitengine reports no press for a key that stands for a left and a right one.
	d.keys[ebiten.KeyAlt] = d.keys[ebiten.KeyAltLeft].or(d.keys[ebiten.KeyAltRight])
	d.keys[ebiten.KeyControl] = d.keys[ebiten.KeyControlLeft].or(d.keys[ebiten.KeyControlRight])
	d.keys[ebiten.KeyMeta] = d.keys[ebiten.KeyMetaLeft].or(d.keys[ebiten.KeyMetaRight])
	d.keys[ebiten.KeyShift] = d.keys[ebiten.KeyShiftLeft].or(d.keys[ebiten.KeyShiftRight])
}

func (d *devices) readMouse(toLogical func(x, y float64) (float64, float64)) {
	for b := range ebiten.MouseButtonMax + 1 {
		d.mouse[b] = button(ebiten.IsMouseButtonPressed(b), inpututil.IsMouseButtonJustPressed(b))
	}
	_, wheel := ebiten.Wheel()
	d.mouse[mouseButtons] = button(wheel > 0, wheel > 0)
	d.mouse[mouseButtons+1] = button(wheel < 0, wheel < 0)

	// The pointer follows the cursor only when that moves, so it stays where a touch left it.
	x, y := toLogical(ebiten.CursorPositionF())
	if at := (pointer{x, y, true}); at != d.cursor {
		d.cursor, d.pointer = at, at
	}
}

func (d *devices) readTouches(toLogical func(x, y float64) (float64, float64)) {
	d.oldTouches, d.touchIDs = d.touchIDs, ebiten.AppendTouchIDs(d.oldTouches[:0])
	slices.Sort(d.touchIDs)
	d.touches = d.touches[:0]
	for _, id := range d.touchIDs {
		x, y := toLogical(ebiten.TouchPositionF(id))
		d.touches = append(d.touches, touch{x, y, !slices.Contains(d.oldTouches, id)})
	}
	if len(d.touches) > 0 {
		d.pointer = pointer{d.touches[0].x, d.touches[0].y, true}
	}
}

func (d *devices) readPads() {
	d.padIDs = slices.DeleteFunc(ebiten.AppendGamepadIDs(d.padIDs[:0]), func(id ebiten.GamepadID) bool {
		return !ebiten.IsStandardGamepadLayoutAvailable(id)
	})
	d.seatPads(d.padIDs)
	for n := range d.pads {
		p := &d.pads[n]
		if !p.connected {
			continue
		}
		for b := range ebiten.StandardGamepadButtonMax + 1 {
			p.set(int(b), ebiten.StandardGamepadButtonValue(p.id, b))
		}
		axis := func(a ebiten.StandardGamepadAxis) float64 { return ebiten.StandardGamepadAxisValue(p.id, a) }
		p.setStick(0, axis(ebiten.StandardGamepadAxisLeftStickHorizontal), axis(ebiten.StandardGamepadAxisLeftStickVertical))
		p.setStick(1, axis(ebiten.StandardGamepadAxisRightStickHorizontal), axis(ebiten.StandardGamepadAxisRightStickVertical))
	}
}

// seatPads frees the seats of pads that have gone, and gives each new one the first free seat.
func (d *devices) seatPads(ids []ebiten.GamepadID) {
	for n := range d.pads {
		if !slices.Contains(ids, d.pads[n].id) {
			d.pads[n] = pad{}
		}
	}
	for _, id := range ids {
		if slices.ContainsFunc(d.pads, func(p pad) bool { return p.connected && p.id == id }) {
			continue
		}
		n := slices.IndexFunc(d.pads, func(p pad) bool { return !p.connected })
		if n < 0 {
			n, d.pads = len(d.pads), append(d.pads, pad{})
		}
		d.pads[n] = pad{id: id, connected: true}
	}
}

func (p *pad) set(code int, value float64) {
	pushed := input.Pushed(value, p.pushed[code])
	p.controls[code] = reading{value, pushed && !p.pushed[code]}
	p.pushed[code] = pushed
}

// setStick applies a round dead zone, and stretches the rest of the travel from 0 to 1.
func (p *pad) setStick(stick int, x, y float64) {
	scale := 0.0
	if length := math.Hypot(x, y); length > deadZone {
		scale = (min(length, 1) - deadZone) / (1 - deadZone) / length
	}
	for i, v := range [...]float64{-x, x, -y, y} {
		p.set(padButtons+4*stick+i, max(v*scale, 0))
	}
}
