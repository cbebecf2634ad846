package controls

import (
	"encoding/json"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/internal/race"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/input"
)

var (
	pressed = reading{1, true}
	held    = reading{1, false}
	let     = reading{}
)

// A rig is a world with controls whose devices the test sets by hand.
type rig struct {
	*Controls
	t   *testing.T
	w   *ecs.World
	log []string
}

func newRig(t *testing.T, players ...Bindings) *rig {
	c, err := New(players...)
	if err != nil {
		t.Fatal(err)
	}
	r := &rig{Controls: c, t: t}
	r.newScene()
	return r
}

func (r *rig) newScene() {
	r.w = ecs.NewWorld()
	r.Attach(r.w)
	r.must(systems.Install(r.w, "input", input.Module))
	events.Subscribe(r.w, func(_ *ecs.World, ev input.Pressed) { r.log = append(r.log, "+"+string(ev.Action)) })
	events.Subscribe(r.w, func(_ *ecs.World, ev input.Released) { r.log = append(r.log, "-"+string(ev.Action)) })
	events.Subscribe(r.w, func(_ *ecs.World, ev Captured) { r.log = append(r.log, "="+string(ev.Control)) })
}

func (r *rig) must(err error) {
	if r.t.Helper(); err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) tick() {
	r.Feed(r.w)
	r.must(systems.Tick(r.w, time.Second/60))
}

func (r *rig) step() { r.apply(); r.tick() }

// key takes one step for each state of a key.
func (r *rig) key(k ebiten.Key, states ...reading) {
	for _, s := range states {
		r.devices.keys[k] = s
		r.step()
	}
}

func (r *rig) want(log ...string) {
	if r.t.Helper(); !slices.Equal(r.log, log) {
		r.t.Errorf("got %q, want %q", r.log, log)
	}
	r.log = nil
}

func (r *rig) down(a input.Action) bool { return input.Player(r.w, 0).Down(a) }

func TestAPressIsFedOnceHoweverManyTicksAPollHas(t *testing.T) {
	for _, ticks := range []int{0, 1, 3} {
		r := newRig(t, Bindings{"fire": {"Space", "space"}})
		r.devices.keys[ebiten.KeySpace] = pressed
		r.apply()
		for range ticks {
			r.tick()
		}
		r.key(ebiten.KeySpace, let, let)
		r.want("+fire", "-fire")
	}
}

func TestAPressDoesNotCarryIntoTheNextScene(t *testing.T) {
	r := newRig(t, Bindings{"go": {"Enter"}})
	r.key(ebiten.KeyEnter, pressed)
	r.want("+go")
	under := r.w
	r.newScene()
	if r.key(ebiten.KeyEnter, held); !r.down("go") {
		t.Error("a held key is not down in the new scene")
	}
	r.key(ebiten.KeyEnter, let)
	r.want()
	r.w = under
	r.step()
	r.want("-go")
}

func TestWithheldDevicesDoNotReachTheGame(t *testing.T) {
	r := newRig(t, Bindings{"key": {"A"}, "click": {"MouseLeft"}, "pad": {"PadA"}})
	r.devices.pointer = pointer{1, 2, true}
	r.key(ebiten.KeyA, pressed)
	r.Withhold(true, true)
	r.devices.pointer, r.devices.mouse[0] = pointer{8, 9, true}, pressed
	r.devices.seatPads([]ebiten.GamepadID{0})
	r.devices.pads[0].set(0, 1)
	r.key(ebiten.KeyA, pressed)
	r.want("+key", "-key", "+pad")
	if x, y := input.Pointer(r.w).XY(); x != 1 || y != 2 {
		t.Errorf("the pointer moved to (%v, %v)", x, y)
	}
	r.Withhold(false, false)
	r.devices.mouse[0] = held
	r.devices.pads[0].set(0, 1)
	if r.key(ebiten.KeyA, held); r.down("key") || r.down("click") {
		t.Error("what was pressed for the overlay reached the game")
	}
	r.key(ebiten.KeyA, let, pressed)
	r.want("+key")
}

func TestACapturedPressReachesNoAction(t *testing.T) {
	r := newRig(t, Bindings{"confirm": {"Enter"}, "back": {"ShiftLeft"}, "fire": {"Space", "PadA", "Z"}})
	r.key(ebiten.KeyEnter, pressed)
	r.Capture()
	r.key(ebiten.KeyEnter, held, let)
	r.devices.keys[ebiten.KeyShift] = pressed
	r.key(ebiten.KeyShiftLeft, pressed)
	r.want("+confirm", "-confirm", "=ShiftLeft")

	r.must(r.Rebind(0, "fire", "ShiftLeft"))
	if r.key(ebiten.KeyShiftLeft, held); r.Capturing() || r.down("fire") || r.down("back") {
		t.Error("the captured key acts while it is still held")
	}
	r.key(ebiten.KeySpace, pressed, let)
	r.key(ebiten.KeyShiftLeft, let, pressed)
	r.want("+back", "+fire")
	if got := r.Bindings(0)["fire"]; !slices.Equal(got, []Control{"ShiftLeft", "PadA"}) {
		t.Errorf("fire is bound to %q", got)
	}
}

func TestRebindingLeavesOtherHeldActionsHeld(t *testing.T) {
	r := newRig(t, Bindings{"left": {"A"}, "fire": {"Space"}})
	r.key(ebiten.KeyA, pressed)
	r.must(r.Rebind(0, "fire", "X"))
	r.key(ebiten.KeyA, held)
	r.want("+left")
}

func TestStoredBindingsAreLaidOverTheDefaults(t *testing.T) {
	old := newRig(t, Bindings{"fire": {"Space"}, "bomb": {"B"}})
	old.must(old.SetBindings(0, Bindings{"fire": {"X", TouchArea(1, 2, 3.5, 4)}, "bomb": nil}))
	data, err := json.Marshal(old.Bindings(0))
	old.must(err)

	defaults := Bindings{"fire": {"Space"}, "bomb": {"B"}, "boost": {"Shift"}}
	r := newRig(t, defaults)
	var stored Bindings
	r.must(json.Unmarshal(data, &stored))
	r.must(r.SetBindings(0, stored))
	if want := (Bindings{"fire": {"X", "Touch(1,2,3.5,4)"}, "bomb": {}, "boost": {"Shift"}}); !reflect.DeepEqual(r.Bindings(0), want) {
		t.Errorf("got %v, want %v", r.Bindings(0), want)
	}
	if r.must(r.SetBindings(0, nil)); !reflect.DeepEqual(r.Bindings(0), defaults) {
		t.Errorf("after a reset: %v", r.Bindings(0))
	}
}

func TestABadBindingIsExplainedAndChangesNothing(t *testing.T) {
	r := newRig(t, Bindings{"fire": {"Space"}})
	for control, want := range map[Control]string{
		"Spaec ":           "unknown control",
		"Spac":             `did you mean "Space"?`,
		"KeyW":             `did you mean "W"?`,
		"":                 "unknown control",
		"Touch(1,2)":       "not a touch area",
		"Touch(0,0,0,0)":   "not a touch area",
		"Touch(0,0,NaN,1)": "not a touch area",
	} {
		if err := r.Rebind(0, "fire", control); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), `"fire"`) {
			t.Errorf("%q: got %v, want %q", control, err, want)
		}
	}
	if r.Rebind(1, "fire", "X") == nil || r.Bindings(-1) != nil {
		t.Error("a player who does not exist has bindings")
	}
	r.key(ebiten.KeySpace, pressed)
	r.want("+fire")
}

func TestEveryNameThatCaptureGivesCanBeBound(t *testing.T) {
	for k := range ebiten.KeyMax + 1 {
		if s, err := keyControl(int(k)).parse(); err != nil || s.code != int(k) {
			t.Errorf("key %d: got %+v, %v", k, s, err)
		}
	}
	if len(mouseNames()) != mouseControls || len(padNames()) != padControls {
		t.Error("the names do not cover Ebitengine's buttons")
	}
}

func TestAPlayerKeepsItsPadWhenAnotherIsUnplugged(t *testing.T) {
	r := newRig(t, Bindings{"one": {"PadA"}}, Bindings{"two": {"PadA"}})
	r.devices.seatPads([]ebiten.GamepadID{0, 1})
	r.devices.pads[0].set(0, 1)
	r.step()
	r.devices.seatPads([]ebiten.GamepadID{1})
	r.devices.pads[1].set(0, 1)
	r.step()
	r.want("+one", "-one", "+two")
	if r.devices.seatPads([]ebiten.GamepadID{1, 5}); r.devices.pads[0].id != 5 || r.devices.pads[1].id != 1 {
		t.Errorf("seats: %v and %v", r.devices.pads[0].id, r.devices.pads[1].id)
	}
}

func TestAStickHasARoundDeadZone(t *testing.T) {
	r := newRig(t, Bindings{"l": {"LeftStickLeft"}, "r": {"LeftStickRight"}, "u": {"LeftStickUp"}, "d": {"LeftStickDown"}})
	r.devices.seatPads([]ebiten.GamepadID{3, 4}) // a lone player may pick up either
	for _, c := range [][4]float64{{0.1, -0.1, 0, 0}, {-0.6, 0, -0.5, 0}, {0.6, -0.8, 0.6, -0.8}, {math.NaN(), 0, 0, 0}} {
		r.devices.pads[1].setStick(0, c[0], c[1])
		r.step()
		if x, y := input.Player(r.w, 0).Vector("l", "r", "u", "d").XY(); !(math.Hypot(x-c[2], y-c[3]) < 1e-9) {
			t.Errorf("stick at %v gives (%v, %v)", c, x, y)
		}
	}
}

func TestATouchPressesTheAreaThatItLandsIn(t *testing.T) {
	r := newRig(t, Bindings{"any": {"Touch"}, "left": {TouchArea(0, 0, 100, 50)}, "right": {TouchArea(100, 0, 100, 50)}})
	r.devices.touches = []touch{{100, 10, true}}
	r.step()
	r.want("+any", "+right")
	r.devices.touches = []touch{{99, 10, false}}
	if r.step(); !r.down("left") || r.down("right") {
		t.Error("a finger that slides does not move to the next button")
	}
}

func TestAMouseAtRestLeavesAPilotsPointerAlone(t *testing.T) {
	r := newRig(t)
	r.devices.pointer = pointer{5, 5, true}
	r.step()
	input.MovePointer(r.w, components.V(70, 0))
	r.step()
	if x, _ := input.Pointer(r.w).XY(); x != 70 {
		t.Errorf("x is %v, want 70", x)
	}
	r.newScene()
	r.step()
	if x, _ := input.Pointer(r.w).XY(); x != 5 {
		t.Errorf("in a new scene x is %v, want 5", x)
	}
}

func TestPollAndFeedAllocateNothing(t *testing.T) {
	if race.Enabled {
		t.Skip("the race detector allocates")
	}
	r := newRig(t, Bindings{"fire": {"Space", "MouseLeft", "PadA", "Touch"}})
	r.Capture()
	if n := testing.AllocsPerRun(100, func() { r.Poll(nil); r.Feed(r.w) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
