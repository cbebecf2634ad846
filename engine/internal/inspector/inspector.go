// Package inspector is the overlay that shows a running game's entities,
// systems, events, faults and timers, and that pauses and steps it.
//
// It registers nothing on a world and keeps nothing in one, so a save holds no
// sign of it but the edits that were made.
package inspector

import (
	"image"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/engine/internal/inspector/widget"
)

// Key opens and closes the inspector.
const Key = ebiten.KeyF12

// These work while it is open.
const pauseKey, stepKey = ebiten.KeyF9, ebiten.KeyF10

// alwaysTraced is the size of the largest world that is traced while no panel
// shows the trace.
const alwaysTraced = 10_000

// Scene is an open scene, and how the engine draws it.
type Scene interface {
	Name() string
	World() *ecs.World
	// View returns the transform from the world to the screen's pixels, and
	// LayerView the same for one layer.
	View() components.Transform
	LayerView(layer int) components.Transform
	SpriteSize(s *components.Sprite) components.Vec2
	TextSize(t *components.Text) components.Vec2
}

// Frame is what the inspector is told in each update while it is open.
type Frame struct {
	widget.Input
	// Scenes is the stack from the bottom up. It is not empty.
	Scenes []Scene
	// Size is the screen's in pixels, and Density the pixels to a point.
	Size    image.Point
	Density float64
	// Step is the time that a tick stands for, and Draw what the latest frame cost.
	Step, Draw time.Duration
}

func (f *Frame) pointer() components.Vec2 {
	return components.V(float64(f.Pointer.X), float64(f.Pointer.Y))
}

// Inspector is the overlay of one game. The zero value is closed.
type Inspector struct {
	open   bool
	ui     widget.UI
	frame  Frame
	clock  clock
	faults faults

	tab                      tab
	left, picking, colliders bool
	wasPicking               bool // when this update began
	panel                    widget.Rect
	pinned                   Scene // the scene to show, if not the top one
	subject                  *subject
}

// subject is all that is known of the scene that is being inspected.
type subject struct {
	Scene
	world             *ecs.World
	selected, hovered ecs.Entity

	tree     tree
	fields   fields
	recorder recorder
	profile  profile
	log      eventLog
	timers   timers
	picker   picker
	overlay  overlay
}

// Open reports whether the inspector is showing.
func (in *Inspector) Open() bool { return in.open }

// Toggle opens or closes the inspector. Closing it lets the game run at its own
// speed again, and lets go of the scenes.
func (in *Inspector) Toggle() {
	in.open = !in.open
	in.clock, in.picking, in.frame, in.pinned, in.subject = clock{}, false, Frame{}, nil, nil
	in.ui.Blur()
}

// Update acts on the input and lays out the panel. It returns the number of
// ticks to play now, each through [Inspector.Tick].
func (in *Inspector) Update(f Frame) (ticks int) {
	in.frame, in.wasPicking = f, in.picking
	in.follow()
	scale := max(f.Density, float64(f.Size.Y)/tallest)
	in.ui.Begin(f.Input, scale)
	if f.Pressed(pauseKey) {
		in.clock.paused = !in.clock.paused
	}
	if f.Pressed(stepKey) {
		in.clock.step()
	}
	in.subject.fields.commit(&in.ui, in.subject)
	in.layout(widget.Rect{W: int(float64(f.Size.X)/scale + 0.99), H: int(float64(f.Size.Y)/scale + 0.99)})
	return in.clock.due()
}

// follow keeps to the pinned scene while it is open, and otherwise to the top one.
func (in *Inspector) follow() {
	scenes := in.frame.Scenes
	if !slices.Contains(scenes, in.pinned) {
		in.pinned = nil
	}
	scene := in.pinned
	if scene == nil {
		scene = scenes[len(scenes)-1]
	}
	if in.subject == nil || in.subject.Scene != scene {
		in.subject = &subject{Scene: scene, world: scene.World()}
	}
}

// Tick calls play, which plays one tick and returns its cost, and records what
// happens in it.
func (in *Inspector) Tick(play func() time.Duration) {
	s := in.subject
	if s.world.Len() > alwaysTraced && in.tab != systemsTab && in.tab != eventsTab {
		play()
		return
	}
	s.recorder.begin(s.world)
	cost := play()
	spans := s.recorder.end(s.world)
	s.profile.add(spans, cost, in.frame.Draw)
	s.log.add(spans)
}

// Takes reports which devices are the inspector's in this update, and must be
// kept from the game.
func (in *Inspector) Takes() (keyboard, pointer bool) {
	return in.ui.Typing(), in.wasPicking || in.ui.Over(in.panel)
}

// Share turns how far a frame is between two updates into how far it is between
// two ticks.
func (in *Inspector) Share(ofUpdate float64) float64 { return in.clock.share(ofUpdate) }

// Draw draws the outlines and the panel, given the scenes that are open now.
func (in *Inspector) Draw(screen *ebiten.Image, scenes []Scene) {
	s := in.subject
	if s == nil {
		return
	}
	if slices.Contains(scenes, s.Scene) {
		s.overlay.draw(screen, s, in.colliders, &in.frame)
	}
	in.ui.Paint(screen)
}

// choose selects an entity, and shows it in the tree.
func (in *Inspector) choose(e ecs.Entity) {
	in.tab, in.subject.selected = entitiesTab, e
	in.subject.tree.reveal(in.subject.world, e)
}

// link shows an entity's handle, which selects it while it is alive.
func (in *Inspector) link(r *widget.Rect, e ecs.Entity) {
	if !in.subject.world.Alive(e) {
		in.ui.Label(r, e.String(), widget.Faint)
	} else if in.ui.Link(r, e.String()) {
		in.choose(e)
	}
}

// entityColumn cuts a column with a link to e, if there is one, off the right of r.
func (in *Inspector) entityColumn(r *widget.Rect, e ecs.Entity) {
	if !e.IsZero() {
		cell := r.Right(in.ui.Width(e.String()))
		r.Right(widget.Pad)
		in.link(&cell, e)
	}
}
