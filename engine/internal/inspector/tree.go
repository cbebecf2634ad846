package inspector

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/engine/internal/inspector/widget"
)

// tree is the list of entities: the roots and what is unfolded or, during a
// search, the matches.
type tree struct {
	query   string
	open    map[ecs.Entity]bool
	rows    []branch
	pending []branch
	list    widget.List
	refresh throttle
	sought  ecs.Entity // to scroll to
}

type branch struct {
	entity ecs.Entity
	depth  int
}

func (t *tree) searching() bool { return strings.TrimSpace(t.query) != "" }

func (t *tree) unfold(e ecs.Entity, open bool) {
	if t.open == nil {
		t.open = map[ecs.Entity]bool{}
	}
	t.open[e], t.refresh = open, throttle{}
}

func (t *tree) reveal(w *ecs.World, e ecs.Entity) {
	for parent := w.Parent(e); !parent.IsZero(); parent = w.Parent(parent) {
		t.unfold(parent, true)
	}
	t.sought, t.refresh = e, throttle{}
}

func (t *tree) rebuild(w *ecs.World) {
	t.rows = t.rows[:0]
	searching, matches := t.searching(), search(w, t.query)
	for e := range w.Entities(ecs.IncludeDisabled()) {
		switch {
		case searching:
			if matches(e) {
				t.rows = append(t.rows, branch{entity: e})
			}
		case w.Parent(e).IsZero():
			t.addRoot(w, e)
		}
	}
}

func (t *tree) addRoot(w *ecs.World, root ecs.Entity) {
	for t.pending = append(t.pending, branch{entity: root}); len(t.pending) > 0; {
		rest := len(t.pending) - 1
		b := t.pending[rest]
		t.rows, t.pending = append(t.rows, b), t.pending[:rest]
		if w.HasChildren(b.entity) && t.open[b.entity] {
			for child := range w.Children(b.entity) {
				t.pending = append(t.pending, branch{child, b.depth + 1})
			}
			slices.Reverse(t.pending[rest:])
		}
	}
}

func (in *Inspector) entities(r widget.Rect) {
	s := in.subject
	list, details := split(r, !s.selected.IsZero(), 30)
	if list.H > 0 {
		s.tree.layout(&in.ui, list, s)
	}
	if details.H > 0 {
		s.fields.layout(in, details)
	}
}

func (t *tree) layout(u *widget.UI, r widget.Rect, s *subject) {
	bar := searchBar(&r)
	if t.searching() {
		u.TextRight(&bar, fmt.Sprint(len(t.rows), " found"), widget.Faint)
		bar.Right(widget.Pad)
	}
	if u.Search(bar, "Search by component, text or handle", &t.query) {
		t.list, t.refresh = widget.List{}, throttle{}
	}
	if t.refresh.due(s.world.Len()) {
		t.rebuild(s.world)
	}
	if !t.sought.IsZero() {
		t.list.Show(r, slices.IndexFunc(t.rows, func(b branch) bool { return b.entity == t.sought }))
		t.sought = ecs.Entity{}
	}
	if len(t.rows) == 0 && t.searching() {
		u.Note(r, "No entity matches.")
	} else if len(t.rows) == 0 {
		u.Note(r, "This scene has no entities.")
	}
	for i, row := range u.Rows(&t.list, r, len(t.rows)) {
		t.row(u, row, s, t.rows[i])
	}
}

func (t *tree) row(u *widget.UI, row widget.Rect, s *subject, b branch) {
	e, r := b.entity, row.Inset(widget.Pad, 0)
	u.Highlight(row, e == s.selected)
	r.Left(min(b.depth*widget.ArrowWidth, r.W/2))
	if s.world.HasChildren(e) && !t.searching() {
		if u.Clicked(widget.Rect{X: row.X, Y: r.Y, W: r.X - row.X + widget.ArrowWidth, H: r.H}) {
			t.unfold(e, !t.open[e])
		}
		u.Arrow(&r, t.open[e])
	} else {
		r.Left(widget.ArrowWidth)
	}
	if u.Over(row) {
		s.hovered = e
	}
	if u.Clicked(row) {
		s.selected, t.sought = e, e // the list is about to shrink
	}
	u.TextRight(&r, e.String(), widget.Faint)
	r.Right(widget.Pad)
	summarise(u, r, s.world, e)
}

// summarise names an entity by its components.
func summarise(u *widget.UI, r widget.Rect, w *ecs.World, e ecs.Entity) {
	if !w.Alive(e) {
		u.Text(&r, "destroyed", widget.Red)
		return
	}
	if !w.Enabled(e) {
		u.Label(&r, "disabled", widget.Amber)
	}
	var own, others []string
	for i, c := range componentsOf(w, e) {
		if i == 0 || originOf(c.Type()) == ofGame {
			own = append(own, typeName(c.Type()))
		} else {
			others = append(others, typeName(c.Type()))
		}
	}
	if own == nil {
		others = []string{"no components"}
	}
	u.Text(&r, strings.Join(own, "  "), widget.Ink)
	r.Left(widget.Pad)
	u.Text(&r, strings.Join(others, "  "), widget.Faint)
}
