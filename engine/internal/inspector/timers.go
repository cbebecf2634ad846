package inspector

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/tendon/tendon/engine/internal/inspector/widget"
	"github.com/tendon/tendon/internal/core"
)

// timers lists the timers and the tasks, the soonest first.
type timers struct {
	// rows describes the first of total, down to a little past those in sight.
	rows          []core.Info
	total, lowest int
	list          widget.List
	refresh       throttle
}

// waiter is a timer or a task.
type waiter interface {
	Left() time.Duration
	Info() core.Info
}

// read counts the timers and tasks, but sorts and describes only the first.
func (t *timers) read(w *core.World) {
	type ranked struct {
		waiter
		rank uint64
	}
	var first []ranked
	limit, bound := 2*t.lowest+100, uint64(0)
	cut := func() {
		slices.SortStableFunc(first, func(a, b ranked) int { return cmp.Compare(a.rank, b.rank) })
		first = first[:min(len(first), limit)]
	}
	t.total, t.rows = 0, nil
	w.EachItem(func(item core.Item) {
		if one, ok := item.(waiter); ok {
			// Those that wait for something other than time have none left, and go last.
			if rank := uint64(one.Left() - 1); t.total < 2*limit || rank < bound {
				first = append(first, ranked{one, rank})
			}
			if t.total++; len(first) == 2*limit {
				cut()
				bound = first[limit-1].rank
			}
		}
	})
	cut()
	for _, one := range first {
		t.rows = append(t.rows, one.Info())
	}
}

func (t *timers) layout(in *Inspector, r widget.Rect) {
	u, w := &in.ui, (*core.World)(in.subject.world)
	if t.refresh.due(max(w.Len(), t.total)) {
		t.read(w)
	}
	if t.total == 0 {
		u.Note(r, "This scene has no timers or tasks.")
		return
	}
	const column = 64
	head := r.Top(barHeight).Inset(widget.Pad, 0)
	u.TextRight(&head, "game time left", widget.Faint)
	u.Text(&head, fmt.Sprint(t.total, " waiting"), widget.Faint)
	for i, row := range u.Rows(&t.list, r, t.total) {
		if t.lowest = i; i >= len(t.rows) {
			if t.read(w); i >= t.total {
				break
			}
		}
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
