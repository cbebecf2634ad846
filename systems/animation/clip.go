package animation

import (
	"fmt"
	"slices"
	"time"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/internal/named"
)

// Clip is a series of frames of a sheet.
type Clip struct {
	// Image names the sheet. If it is empty the Sprite keeps its own, so one
	// clip can serve many sheets that are laid out alike.
	Image string
	// Frames are the cells to show. Repeat one to hold it for longer.
	Frames []int
	// FPS is the number of frames shown per second, from 0.001 to a million.
	FPS float64
	// Loop starts the clip over at its end.
	Loop bool
	// Next names the clip that follows. Without one, the last frame stays.
	Next string
}

// library is the resource that holds a world's clips.
type library struct {
	_     struct{} `save:"-"`
	clips named.Table[timed]
	// Neighbours tend to play the same clip, so the last one skips the table.
	lastName string
	last     *named.Slot[timed]
}

// timed is a clip with its times worked out.
type timed struct {
	Clip
	frameTime, length time.Duration
}

// find returns the clip with that name, or nil.
func (l *library) find(name string) *timed {
	if l.last == nil || name != l.lastName {
		l.lastName, l.last = name, l.clips.Slot(name)
	}
	return l.last.Value()
}

// Define gives a clip its name until s ends. Call it in a module's setup, or in
// a Load system for clips that come from a file. Of two clips with one name, the
// later is used. It panics on a clip that cannot be played.
func Define(s ecs.Scope, name string, clip Clip) {
	if problem := clip.problem(); problem != "" {
		panic(fmt.Sprintf("animation: clip %q %s", name, problem))
	}
	clip.Frames = slices.Clone(clip.Frames)
	each := time.Duration(float64(time.Second) / clip.FPS)
	ecs.Resource[library](ecs.WorldOf(s)).clips.Add(s, name, timed{clip, each, each * time.Duration(len(clip.Frames))})
}

// Span returns the frames from first to last, both included. They run
// backwards if last is the smaller.
func Span(first, last int) []int {
	var frames []int
	for frame := min(first, last); frame <= max(first, last); frame++ {
		frames = append(frames, frame)
	}
	if last < first {
		slices.Reverse(frames)
	}
	return frames
}

func (c *Clip) problem() string {
	switch {
	case len(c.Frames) == 0:
		return "has no frames; list them in Frames, for example with Span"
	case slices.Min(c.Frames) < 0:
		return fmt.Sprintf("has the frame %d; count frames from 0", slices.Min(c.Frames))
	case !(c.FPS >= 1e-3 && c.FPS <= 1e6):
		return fmt.Sprintf("has the FPS %v; set it between 0.001 and a million", c.FPS)
	case c.Loop && c.Next != "":
		return fmt.Sprintf("loops, so %q would never follow; drop Loop or Next", c.Next)
	}
	return ""
}
