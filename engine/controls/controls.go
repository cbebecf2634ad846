package controls

import (
	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems/input"
)

// maxPresses bounds the presses of one action that wait while no world ticks.
const maxPresses = 4

// Controls reads the devices for a whole game, across its scenes. Use it from
// the goroutine that runs the game.
type Controls struct {
	players []player
	devices devices

	noKeyboard, noPointer bool
	capturing             bool
	captured              Control
	pointer               pointer
}

type pointer struct {
	x, y  float64
	known bool
}

// link ties a world to the controls of the program that runs it.
type link struct {
	_        struct{} `save:"-"`
	controls *Controls
	pointer  pointer // as last fed, so that a mouse at rest does not undo a pilot's moves
}

// New returns controls with the default bindings of each player. There is always
// at least one player. A lone player can use any gamepad. Several get one each,
// in the order connected, and keep theirs when another is unplugged.
func New(players ...Bindings) (*Controls, error) {
	c := &Controls{players: make([]player, max(len(players), 1))}
	for n, b := range players {
		c.players[n].defaults = b.clone()
		if err := c.SetBindings(n, nil); err != nil {
			return nil, err
		}
	}
	return c, nil
}

// Attach makes c the result of [Of] for w. The engine does so in every scene.
func (c *Controls) Attach(w *ecs.World) { ecs.Resource[link](w).controls = c }

// Of returns the controls of w. A world that was given none has some with no bindings.
func Of(w *ecs.World) *Controls {
	k := ecs.Resource[link](w)
	if k.controls == nil {
		k.controls = &Controls{players: make([]player, 1)}
	}
	return k.controls
}

// Withhold keeps the keyboard, or the mouse and touches, from the game until it
// is called again. Their actions are released, and the pointer stays where it
// was. What is still held when a device is given back is ignored until let go.
func (c *Controls) Withhold(keyboard, pointer bool) { c.noKeyboard, c.noPointer = keyboard, pointer }

// Withheld returns what [Controls.Withhold] was last given.
func (c *Controls) Withheld() (keyboard, pointer bool) { return c.noKeyboard, c.noPointer }

// Captured is published in the top scene when a [Controls.Capture] gets its press.
type Captured struct{ Control Control }

// Capture waits for the next press of any control, and publishes it as [Captured].
// No action sees that press, or any control meanwhile.
func (c *Controls) Capture() { c.capturing = true }

// CancelCapture stops waiting for a press.
func (c *Controls) CancelCapture() { c.capturing, c.captured = false, "" }

// Capturing reports whether a [Controls.Capture] is waiting.
func (c *Controls) Capturing() bool { return c.capturing }

// Poll reads the devices. The engine calls it once in each of Ebitengine's
// updates. toLogical turns Ebitengine's cursor positions into the game's logical
// units, and may be nil if they are the same.
func (c *Controls) Poll(toLogical func(x, y float64) (float64, float64)) {
	c.devices.read(toLogical)
	c.apply()
}

// Feed gives w the input for its next tick. The engine calls it before each tick
// of the top scene. A press is kept until it is fed, and is fed once, however
// many ticks there are to a Poll. A world that is not fed sees nothing held.
func (c *Controls) Feed(w *ecs.World) {
	for n := range c.players {
		to := input.Player(w, n)
		for i := range c.players[n].actions {
			a := &c.players[n].actions[i]
			to.Sense(a.name, a.value, a.presses > 0)
			a.presses = max(a.presses-1, 0)
		}
	}
	if k := ecs.Resource[link](w); k.pointer != c.pointer && !input.Replaying(w) {
		k.pointer = c.pointer
		input.MovePointer(w, components.V(c.pointer.x, c.pointer.y))
	}
	if c.captured != "" {
		events.Enqueue(w, Captured{c.captured})
		c.captured = ""
	}
}

// apply brings the actions up to date with the devices.
func (c *Controls) apply() {
	if !c.noPointer {
		c.pointer = c.devices.pointer
	}
	for n := range c.players {
		for i := range c.players[n].actions {
			c.update(&c.players[n].actions[i], n)
		}
	}
	if c.capturing {
		c.captured = c.firstPress()
		c.capturing = c.captured == ""
	}
}

func (c *Controls) update(a *action, player int) {
	if len(c.players) == 1 {
		player = anyPad
	}
	var sum reading
	for i := range a.bound {
		b := &a.bound[i]
		r := c.devices.reading(b.source, player)
		b.muted = c.capturing || c.withheld(b.device) || b.muted && r.value > 0 && !r.pressed
		if !b.muted {
			sum = sum.or(r)
		}
	}
	if a.value = sum.value; sum.pressed {
		a.presses = min(a.presses+1, maxPresses)
	}
}

func (c *Controls) withheld(d Device) bool {
	return d == Keyboard && c.noKeyboard || (d == Mouse || d == Touch) && c.noPointer
}

// firstPress names a control that was pressed at this poll, or returns "".
func (c *Controls) firstPress() Control {
	pressed := func(d Device, code int) bool {
		return !c.withheld(d) && c.devices.reading(source{device: d, code: code}, anyPad).pressed
	}
	for code := range c.devices.keys {
		if pressed(Keyboard, code) {
			return keyControl(code)
		}
	}
	for code, name := range mouseNames() {
		if pressed(Mouse, code) {
			return Control(name)
		}
	}
	for code, name := range padNames() {
		if pressed(Gamepad, code) {
			return Control(name)
		}
	}
	if pressed(Touch, 0) {
		return "Touch"
	}
	return ""
}
