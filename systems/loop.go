package systems

import "github.com/tendon/tendon/internal/core"

// loop takes one system over its entities. It guards the whole pass at once,
// and after a panic goes on with the next entity.
type loop struct {
	w      *core.World
	site   *core.Site
	cursor *core.Cursor
	// reg, unless it is nil, ends the loop when it ends.
	reg *core.Reg
	// runs is set if the system takes runs, and untraced if calls are not to
	// be recorded one by one.
	runs, untraced bool
}

// run calls visit for each stretch.
func (l *loop) run(visit func(*core.Cursor)) {
	for !l.resume(visit) {
		l.cursor.End = 0
	}
}

func (l *loop) resume(visit func(*core.Cursor)) (finished bool) {
	w, c := l.w, l.cursor
	defer func() {
		if !finished {
			w.Recovered(l.site, c.Entity(), recover())
		}
	}()
	for {
		if w.BetweenCalls(); w.Abandoned() || l.reg != nil && !l.reg.Live() {
			c.Close()
			return true
		}
		traced := w.Trace() != nil && !l.untraced
		var more bool
		switch {
		case l.runs:
			more = c.NextRun()
		case traced:
			more = c.Step()
		default:
			more = c.Next()
		}
		switch {
		case !more:
			return true
		case traced:
			l.visitTraced(visit)
		default:
			visit(c)
		}
	}
}

func (l *loop) visitTraced(visit func(*core.Cursor)) {
	defer l.w.EndSpan(l.w.BeginSpan(l.site, l.cursor.Entity()))
	visit(l.cursor)
}
