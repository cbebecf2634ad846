package components

import (
	"time"

	"github.com/tendon/tendon/ecs"
)

// Animation has the animation module play a named clip on the entity's [Sprite].
type Animation struct {
	// Clip names what to play. Writing another name starts that clip, and
	// writing the same name changes nothing. The empty name plays nothing.
	Clip string
	// Speed multiplies the clip's rate. Zero means 1.
	Speed float64
	// Paused holds the current frame.
	Paused bool

	// Time is how far the clip has played. Set it at spawn to start part-way.
	Time time.Duration
	// Playing is the clip that Time and Done belong to. The module sets it.
	Playing string
	// Done says that the clip has ended and rests on its last frame.
	Done bool
}

// Restart plays Clip from its first frame.
func (a *Animation) Restart() { a.Playing, a.Time, a.Done = a.Clip, 0, false }

// AnimationEnded is published once when a clip that does not loop has shown
// its last frame for its full time.
type AnimationEnded struct {
	Entity ecs.Entity
	Clip   string
}

// Target returns the animated entity.
func (a AnimationEnded) Target() ecs.Entity { return a.Entity }

// Key returns the clip's name.
func (a AnimationEnded) Key() string { return a.Clip }

// AnimationLooped is published in each tick in which a looping clip starts over.
type AnimationLooped struct {
	Entity ecs.Entity
	Clip   string
}

// Target returns the animated entity.
func (a AnimationLooped) Target() ecs.Entity { return a.Entity }

// Key returns the clip's name.
func (a AnimationLooped) Key() string { return a.Clip }
