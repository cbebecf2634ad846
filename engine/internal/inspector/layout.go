package inspector

import (
	"fmt"
	"slices"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/engine/internal/inspector/widget"
	"github.com/tendon/tendon/systems"
)

// Sizes, in units.
const (
	tallest           = 900 // on a taller screen the units grow instead
	narrowest, widest = 320, 480
	barHeight         = 26
	roomy             = 300 // the height from which a panel shows a list and its details together
)

type tab int

const (
	entitiesTab tab = iota
	systemsTab
	eventsTab
	timersTab
	faultsTab
)

func (in *Inspector) layout(screen widget.Rect) {
	u, s := &in.ui, in.subject
	width := min(max(screen.W*3/8, narrowest), widest)
	if rest := screen; in.left {
		in.panel = rest.Left(width)
	} else {
		in.panel = rest.Right(width)
	}
	if in.picking {
		in.panel.H = barHeight // or it would cover what is to be picked
	}
	in.pick(screen)

	r := in.panel
	u.Fill(r, widget.Ground)
	in.toolbar(r.Top(barHeight))
	if r.H == 0 {
		return
	}
	in.tabs(r.Top(barHeight))
	if r.H > 8*widget.Row {
		in.statusLine(r.Bottom(barHeight))
	}
	switch in.tab {
	case entitiesTab:
		in.entities(r)
	case systemsTab:
		s.profile.layout(u, r, in.frame.Step)
	case eventsTab:
		s.log.layout(in, r)
	case timersTab:
		s.timers.layout(in, r)
	case faultsTab:
		in.faults.layout(u, r)
	}
}

// pick highlights the entity under the pointer, and selects it on a click.
func (in *Inspector) pick(screen widget.Rect) {
	s := in.subject
	if !in.picking || in.ui.Over(in.panel) {
		s.hovered = ecs.Entity{}
		return
	}
	clicked := in.ui.Clicked(screen)
	if s.picker.refresh.due(s.world.Len()) || clicked {
		s.hovered = s.picker.entityAt(s, in.frame.pointer())
	}
	if clicked && !s.hovered.IsZero() {
		in.picking = false
		in.choose(s.hovered)
	}
}

func (in *Inspector) toolbar(r widget.Rect) {
	u, c := &in.ui, &in.clock
	u.Fill(r, widget.Raised)
	r = r.Inset(4, 0)
	if u.Button(&r, "Pause", c.paused) {
		c.paused = !c.paused
	}
	if u.Button(&r, "Step", false) {
		c.step()
	}
	r.Left(max(r.W-220, 0) / 8)
	if u.Button(&r, "−", false) {
		c.shift(-1)
	}
	speed, colour := fmt.Sprintf("%g×", c.speed()), widget.Amber
	if c.power < 0 {
		speed = fmt.Sprintf("1/%g", 1/c.speed())
	} else if c.power == 0 {
		colour = widget.Ink
	}
	cell := r.Left(32)
	cell.Left((cell.W - 3 - u.Width(speed)) / 2)
	u.Text(&cell, speed, colour)
	if u.Button(&r, "+", false) {
		c.shift(+1)
	}
	r = r.Right(u.Width("PickColliders↔") + 3*12 + 2*3 + 2)
	in.picking = in.picking != u.Button(&r, "Pick", in.picking)
	in.colliders = in.colliders != u.Button(&r, "Colliders", in.colliders)
	in.left = in.left != u.Button(&r, "↔", false)
}

func (in *Inspector) tabs(r widget.Rect) {
	u := &in.ui
	u.Fill(r, widget.Raised)
	names := [...]string{"Entities", "Systems", "Events", "Timers", "Faults"}
	for i, name := range names {
		box, colour := r.Left(r.W/(len(names)-i)), widget.Faint
		if u.Clicked(box) {
			in.tab = tab(i)
		}
		u.Highlight(box, false)
		if in.tab == tab(i) {
			colour = widget.Ink
			u.Fill(widget.Rect{X: box.X, Y: box.Y + box.H - 2, W: box.W, H: 2}, widget.Blue)
		}
		if n := len(in.faults.list); tab(i) == faultsTab && n > 0 {
			name, colour = fmt.Sprint(name, " ", n), widget.Red
		}
		box.Left(max(box.W-u.Width(name), 0) / 2)
		u.Text(&box, name, colour)
	}
}

// statusLine names the scene. A click on the name goes down the stack.
func (in *Inspector) statusLine(r widget.Rect) {
	u, s, scenes := &in.ui, in.subject, in.frame.Scenes
	u.Fill(r, widget.Raised)
	r = r.Inset(widget.Pad, 0)
	u.TextRight(&r, fmt.Sprintf("%d entities  ·  tick %d", s.world.Len(), systems.Ticks(s.world)), widget.Faint)
	r.Right(widget.Pad)
	i := slices.Index(scenes, s.Scene)
	if len(scenes) == 1 {
		u.Text(&r, s.Name(), widget.Ink)
	} else if u.Button(&r, fmt.Sprintf("%s  %d/%d", s.Name(), i+1, len(scenes)), false) {
		if in.pinned = nil; i > 0 {
			in.pinned = scenes[i-1]
		}
	}
}

// split shares r between a list and, if shown, the details of its chosen row.
// Where there is no room for both, the details take all of it.
func split(r widget.Rect, shown bool, percent int) (list, details widget.Rect) {
	switch {
	case !shown:
		return r, widget.Rect{}
	case r.H < roomy:
		return widget.Rect{}, r
	}
	list = r.Top(r.H*percent/100/widget.Row*widget.Row + barHeight + 4)
	return list, r
}

// heading cuts the title bar of some details off r. It returns the room for the
// title, and whether the bar's button closed them.
func heading(u *widget.UI, r *widget.Rect) (title widget.Rect, closed bool) {
	title = r.Top(barHeight)
	u.Fill(title, widget.Raised)
	title.Left(widget.Pad)
	button := title.Right(u.Width("×") + 16)
	title.Right(widget.Pad)
	return title, u.Button(&button, "×", false)
}

// searchBar cuts a bar off the top of r, and returns the room inside it.
func searchBar(r *widget.Rect) widget.Rect { return r.Top(barHeight+4).Inset(widget.Pad, 4) }

// throttle spaces out work that grows with the world, so that its mean cost for
// an update does not.
type throttle struct{ wait int }

const entitiesPerUpdate = 4000

// due is asked once in an update. The zero throttle is due.
func (t *throttle) due(entities int) bool {
	if t.wait--; t.wait >= 0 {
		return false
	}
	t.wait = entities / entitiesPerUpdate
	return true
}
