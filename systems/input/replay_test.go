package input_test

import (
	"encoding/json"
	"fmt"
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/internal/property"
	"github.com/tendon/tendon/systems/input"
)

func feedAtRandom(t *rapid.T, w *ecs.World) {
	for range rapid.IntRange(0, 3).Draw(t, "feeds") {
		p := input.Player(w, rapid.IntRange(0, 1).Draw(t, "player"))
		a := rapid.SampledFrom([]input.Action{Fire, Left}).Draw(t, "action")
		v := rapid.Float64Range(0, 1).Draw(t, "value")
		switch rapid.IntRange(0, 4).Draw(t, "op") {
		case 0:
			p.Tap(a)
		case 1:
			p.Hold(a, v)
		case 2:
			p.Release(a)
		case 3:
			p.Sense(a, v, v > 0.8)
		case 4:
			input.MovePointer(w, components.V(v*640, 7))
		}
	}
}

func describe(w *ecs.World) string {
	s := fmt.Sprint(input.Pointer(w))
	for n := range 2 {
		for _, a := range []input.Action{Fire, Left} {
			s += fmt.Sprint(" ", flags(input.Player(w, n), a), input.Player(w, n).Value(a))
		}
	}
	return s
}

func TestAReplayReadsTheSameAtEveryTickWhateverElseIsFed(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		w := newWorld(t)
		recording := input.Record(w)
		var want []string
		for range 25 {
			feedAtRandom(t, w)
			tick(t, w)
			want = append(want, describe(w))
		}
		input.StopRecording(w)
		tick(t, w)

		data, err := json.Marshal(recording)
		var stored input.Recording
		if err != nil || json.Unmarshal(data, &stored) != nil {
			t.Fatal("the recording does not survive JSON", err)
		}
		again := newWorld(t)
		if err := input.Replay(again, &stored); err != nil {
			t.Fatal(err)
		}
		for i := range want {
			feedAtRandom(t, again)
			if tick(t, again); describe(again) != want[i] {
				t.Fatalf("tick %d: got %s, want %s", i, describe(again), want[i])
			}
		}
		if tick(t, again); input.Replaying(again) || describe(again) != describe(w) {
			t.Fatalf("after the replay: got %s, want %s", describe(again), describe(w))
		}
	})
}

func TestARecordingGrowsOnlyWhenInputChanges(t *testing.T) {
	w := newWorld(t)
	r := input.Record(w)
	for i := range 1000 {
		input.Player(w, 0).Sense(Left, 1, i == 0)
		tick(t, w)
	}
	if r.Ticks != 1000 || len(r.Frames) != 2 {
		t.Errorf("%d ticks in %d frames, want 1000 in 2", r.Ticks, len(r.Frames))
	}
}

func TestADamagedRecordingIsRefused(t *testing.T) {
	of := func(frames ...input.Frame) *input.Recording { return &input.Recording{Ticks: 5, Frames: frames} }
	for name, r := range map[string]*input.Recording{
		"nil":             nil,
		"past the end":    of(input.Frame{Tick: 5}),
		"out of order":    of(input.Frame{Tick: 2}, input.Frame{Tick: 2}),
		"NaN pointer":     of(input.Frame{X: math.NaN()}),
		"value too great": of(input.Frame{Signals: []input.Signal{{Action: Fire, Held: 2}}}),
		"action twice":    of(input.Frame{Signals: []input.Signal{{Action: Fire}, {Action: Fire}}}),
	} {
		if w := newWorld(t); input.Replay(w, r) == nil || input.Replaying(w) {
			t.Errorf("%s: accepted", name)
		}
	}
}
