package input

import (
	"errors"
	"fmt"
	"slices"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
)

// A Recording is the input of a run of ticks. It is plain data, to be stored as
// JSON or in any other way.
type Recording struct {
	Ticks  int     `json:"ticks"`
	Frames []Frame `json:"frames"` // one for each tick whose input differs from the tick before
}

// A Frame is the input from one tick of a recording until the next frame.
type Frame struct {
	Tick    int      `json:"tick"`
	X       float64  `json:"x,omitzero"` // the pointer
	Y       float64  `json:"y,omitzero"`
	Signals []Signal `json:"signals,omitempty"` // sorted by player, then action
}

// A Signal is what had been fed to one action when a tick began.
type Signal struct {
	Player  int     `json:"player,omitzero"`
	Action  Action  `json:"action"`
	Held    float64 `json:"held,omitzero"`    // by [Controller.Hold]
	Pushed  bool    `json:"pushed,omitzero"`  // whether Held counts as down
	Sensed  float64 `json:"sensed,omitzero"`  // by [Controller.Sense]
	Presses int     `json:"presses,omitzero"` // those not yet delivered
}

func (s Signal) idle() bool { return s.Held == 0 && s.Sensed == 0 && s.Presses == 0 }

// Record starts recording at the next tick, in place of any recording under way.
// The result grows as the world ticks, until [StopRecording].
func Record(w *ecs.World) *Recording {
	r := new(Recording)
	ecs.Resource[state](w).recording = r
	return r
}

// StopRecording ends the recording, if there is one.
func StopRecording(w *ecs.World) { ecs.Resource[state](w).recording = nil }

// Replay plays r from the next tick on, and ignores all other input until it
// ends. A world that starts as the recorded one did, and is ticked with the same
// steps, reaches the same state. An empty recording stops a replay. An action
// that the recording leaves held stays held, as it did in the recorded world.
func Replay(w *ecs.World, r *Recording) error {
	if r == nil {
		return errors.New("input: Replay got a nil recording; pass the result of Record")
	}
	frames := slices.Clone(r.Frames)
	for i := range frames {
		f := &frames[i]
		if f.Tick < 0 || f.Tick >= r.Ticks || i > 0 && f.Tick <= frames[i-1].Tick {
			return fmt.Errorf("input: frame %d of the recording is at tick %d; frames must rise from 0 and stay below its %d ticks", i, f.Tick, r.Ticks)
		}
		if !f.valid() {
			return fmt.Errorf("input: frame %d of the recording is damaged; it needs a finite pointer, values from 0 to 1, and signals sorted by player and action", i)
		}
		f.Signals = slices.Clone(f.Signals)
	}
	s := ecs.Resource[state](w)
	if s.replay = (playback{}); r.Ticks > 0 {
		s.replay = playback{frames: frames, ticks: r.Ticks}
	}
	return nil
}

// Replaying reports whether a replay has ticks left.
func Replaying(w *ecs.World) bool { return ecs.Resource[state](w).replaying() }

func (f *Frame) valid() bool {
	for i, s := range f.Signals {
		if s.Held != unit(s.Held) || s.Sensed != unit(s.Sensed) || s.Presses < 0 {
			return false
		}
		if i > 0 && order(f.Signals[i-1].Player, f.Signals[i-1].Action, s.Player, s.Action) >= 0 {
			return false
		}
	}
	return components.V(f.X, f.Y).IsFinite()
}

// playback is a replay under way. It is saved, so that it goes on after a load.
type playback struct {
	frames      []Frame
	begun       int // the number of frames that have been reached
	tick, ticks int
}

func (s *state) replaying() bool { return s.replay.ticks > 0 }

func (s *state) replayTick() {
	if !s.replaying() {
		return
	}
	p := &s.replay
	if p.begun < len(p.frames) && p.frames[p.begun].Tick == p.tick {
		p.begun++
	}
	var f Frame
	if p.begun > 0 {
		f = p.frames[p.begun-1]
	}
	s.next = Frame{X: f.X, Y: f.Y, Signals: append(s.next.Signals[:0], f.Signals...)}
	if p.tick++; p.tick == p.ticks {
		*p = playback{}
	}
}

func (s *state) recordTick() {
	r := s.recording
	if r == nil {
		return
	}
	s.next.Signals = slices.DeleteFunc(s.next.Signals, Signal.idle)
	var last Frame
	if n := len(r.Frames); n > 0 {
		last = r.Frames[n-1]
	}
	if last.X != s.next.X || last.Y != s.next.Y || !slices.Equal(last.Signals, s.next.Signals) {
		r.Frames = append(r.Frames, Frame{r.Ticks, s.next.X, s.next.Y, slices.Clone(s.next.Signals)})
	}
	r.Ticks++
}
