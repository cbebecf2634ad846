package input_test

import (
	"math"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/internal/property"
	"github.com/tendon/tendon/internal/race"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/input"
)

type fataler interface{ Fatal(...any) }

func newWorld(t fataler) *ecs.World {
	w := ecs.NewWorld()
	if err := systems.Install(w, "input", input.Module); err != nil {
		t.Fatal(err)
	}
	return w
}

func tick(t fataler, w *ecs.World) {
	if err := systems.Tick(w, time.Second/60); err != nil {
		t.Fatal(err)
	}
}

// flags spells an action's state as P for pressed, D for down and R for released.
func flags(p input.Controller, a input.Action) (s string) {
	for i, on := range []bool{p.Pressed(a), p.Down(a), p.Released(a)} {
		if on {
			s += "PDR"[i : i+1]
		}
	}
	return s
}

func TestStateFollowsWhatIsFed(t *testing.T) {
	type feed = func(input.Controller)
	hold := func(v float64) feed { return func(p input.Controller) { p.Hold(Fire, v) } }
	sense := func(pressed bool) feed { return func(p input.Controller) { p.Sense(Fire, 1, pressed) } }
	tap, rest := func(p input.Controller) { p.Tap(Fire) }, func(input.Controller) {}
	both := func(a, b feed) feed { return func(p input.Controller) { a(p); b(p) } }
	for name, c := range map[string]struct {
		feeds []feed
		want  []string
	}{
		"a tap":                       {[]feed{tap, rest, rest}, []string{"PD", "R", ""}},
		"two taps in a tick":          {[]feed{both(tap, tap), rest, rest}, []string{"PD", "PDR", "R"}},
		"a hold":                      {[]feed{hold(1), hold(1), rest, hold(0)}, []string{"PD", "D", "D", "R"}},
		"hold and release in a tick":  {[]feed{both(hold(1), hold(0)), rest}, []string{"PD", "R"}},
		"release and hold in a tick":  {[]feed{hold(1), both(hold(0), hold(1)), rest}, []string{"PD", "PDR", "D"}},
		"a stick at the threshold":    {[]feed{hold(.45), hold(.5), hold(.45), hold(.5), hold(.3)}, []string{"", "PD", "D", "D", "R"}},
		"a device that goes away":     {[]feed{sense(true), sense(false), rest}, []string{"PD", "D", "R"}},
		"a key from the scene before": {[]feed{sense(false), rest}, []string{"D", ""}},
		"a device beside a pilot":     {[]feed{hold(1), sense(false), rest}, []string{"PD", "D", "D"}},
		"values out of range":         {[]feed{hold(math.NaN()), hold(-3), hold(math.Inf(1))}, []string{"", "", "PD"}},
	} {
		w := newWorld(t)
		p := input.Player(w, 0)
		var got []string
		for _, f := range c.feeds {
			f(p)
			tick(t, w)
			got = append(got, flags(p, Fire))
			if v := p.Value(Fire); !(v >= 0 && v <= 1) {
				t.Errorf("%s: value %v", name, v)
			}
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestEveryPressArrivesOnceAndIsReleasedOnce(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		w := newWorld(t)
		fed, seen, published := map[input.Pressed]int{}, map[input.Pressed]int{}, map[input.Pressed]int{}
		held, open := map[input.Pressed]bool{}, map[input.Pressed]bool{}
		events.Subscribe(w, func(_ *ecs.World, ev input.Pressed) {
			if open[ev] {
				t.Fatal("pressed twice with no release", ev)
			}
			open[ev] = true
			published[ev]++
		})
		events.Subscribe(w, func(_ *ecs.World, ev input.Released) {
			if !open[input.Pressed(ev)] {
				t.Fatal("released with no press", ev)
			}
			delete(open, input.Pressed(ev))
		})
		all := []input.Pressed{{0, Fire}, {0, Left}, {1, Fire}, {1, Right}}
		step := func() {
			tick(t, w)
			for _, k := range all {
				if input.Player(w, k.Player).Pressed(k.Action) {
					seen[k]++
				}
			}
		}
		for range 60 {
			k := rapid.SampledFrom(all).Draw(t, "action")
			switch p := input.Player(w, k.Player); rapid.IntRange(0, 4).Draw(t, "op") {
			case 0:
				p.Tap(k.Action)
				fed[k]++
			case 1:
				if p.Hold(k.Action, 1); !held[k] {
					fed[k]++
				}
				held[k] = true
			case 2:
				p.Release(k.Action)
				held[k] = false
			case 3:
				systems.SetPaused(w, !systems.Paused(w))
			default:
				step()
			}
		}
		for _, k := range all {
			input.Player(w, k.Player).Release(k.Action)
		}
		for range 61 {
			step()
		}
		for _, k := range all {
			if seen[k] != fed[k] || published[k] != fed[k] || open[k] {
				t.Fatalf("%v: fed %d, seen %d, published %d, unreleased %v", k, fed[k], seen[k], published[k], open[k])
			}
		}
	})
}

func TestADiagonalIsNoFasterThanAStraightLine(t *testing.T) {
	w := newWorld(t)
	p := input.Player(w, 0)
	p.Hold(Left, 1)
	p.Hold(Up, 0.75)
	tick(t, w)
	if x, y := p.Vector(Left, Right, Up, Down).XY(); x != -0.8 || y != -0.6 {
		t.Errorf("got (%v, %v), want (-0.8, -0.6)", x, y)
	}
}

func TestThePointerMovesAtTheTickAndStaysFinite(t *testing.T) {
	w := newWorld(t)
	input.MovePointer(w, components.V(3, 4))
	input.MovePointer(w, components.V(math.NaN(), 9))
	if x, _ := input.Pointer(w).XY(); x != 0 {
		t.Error("the pointer moved before the tick")
	}
	tick(t, w)
	if x, y := input.Pointer(w).XY(); x != 3 || y != 4 {
		t.Errorf("got (%v, %v), want (3, 4)", x, y)
	}
}

func TestReloadNeitherLosesNorRepeatsAPress(t *testing.T) {
	w := newWorld(t)
	p := input.Player(w, 0)
	p.Hold(Fire, 1)
	for _, want := range []string{"PD", "D"} {
		if err := systems.Reload(w); err != nil {
			t.Fatal(err)
		}
		if tick(t, w); flags(p, Fire) != want {
			t.Errorf("got %q, want %q", flags(p, Fire), want)
		}
	}
}

func TestASteadyTickAllocatesNothing(t *testing.T) {
	if race.Enabled {
		t.Skip("the race detector allocates")
	}
	w := newWorld(t)
	events.SubscribeKey(w, Fire, func(*ecs.World, input.Pressed) {})
	if n := testing.AllocsPerRun(100, func() {
		p := input.Player(w, 0)
		p.Tap(Fire)
		p.Sense(Left, 0.7, false)
		tick(t, w)
		tick(t, w)
		p.Vector(Left, Right, Up, Down)
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
