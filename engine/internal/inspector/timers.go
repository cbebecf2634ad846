package inspector

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tendon/tendon/engine/internal/inspector/widget"
	"github.com/tendon/tendon/internal/core"
)

// timers lists the timers and the tasks, the soonest first.
type timers struct {
	rows    []core.Info
	list    widget.List
	refresh throttle
}

func (t *timers) layout(in *Inspector, r widget.Rect) {
	u, w := &in.ui, in.subject.world
	if t.refresh.due(max(w.Len(), 4*len(t.rows))) {
		t.rows = slices.DeleteFunc((*core.World)(w).Registered(), func(info core.Info) bool { return !info.Waits })
		// Those that wait for something other than time have none left, and go last.
		slices.SortFunc(t.rows, func(a, b core.Info) int {
			if a.Left == b.Left {
				return a.Scope.Entity.Compare(b.Scope.Entity)
			}
			return cmp.Compare(uint64(a.Left-1), uint64(b.Left-1))
		})
	}
	if len(t.rows) == 0 {
		u.Note(r, "This scene has no timers or tasks.")
		return
	}
	const column = 64
	head := r.Top(barHeight).Inset(widget.Pad, 0)
	u.TextRight(&head, "game time left", widget.Faint)
	u.Text(&head, fmt.Sprint(len(t.rows), " waiting"), widget.Faint)
	for i, row := range u.Rows(&t.list, r, len(t.rows)) {
		info := t.rows[i]
		u.Highlight(row, false)
		row = row.Inset(widget.Pad, 0)
		if info.Left > 0 || isTimer(info.Site) {
			u.Column(&row, column, fmt.Sprintf("%.2f s", info.Left.Seconds()), widget.Ink)
		} else {
			u.Column(&row, column, "waits", widget.Faint)
		}
		in.entityColumn(&row, info.Scope.Entity)
		name, sort := describe(info.Site)
		if kind := row.Left(44); isTimer(info.Site) {
			u.Text(&kind, "timer", widget.Amber)
		} else {
			u.Text(&kind, "task", widget.Green)
		}
		u.Label(&row, name, widget.Ink)
		u.Text(&row, sort, widget.Faint)
	}
}
