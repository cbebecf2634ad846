package core

// Pass takes one system over its entities. It guards the whole loop at once,
// and after a panic goes on with the next entity.
type Pass struct {
	Site *Site
	// Visit takes stretches or, if Runs is set, one run.
	Visit func(*Cursor)
	Runs  bool
	// Untraced is set if calls are not to be recorded one by one.
	Untraced bool
	// Reg, unless it is nil, ends the loop when it ends.
	Reg *Reg
}

// Run runs a loop that has just begun, and closes it.
func (p *Pass) Run(c *Cursor) {
	for !p.resume(c) {
		c.End = 0
	}
}

func (p *Pass) resume(c *Cursor) (finished bool) {
	w := c.q.w
	defer func() {
		if !finished {
			w.Recovered(p.Site, c.Entity(), recover())
		}
	}()
	for {
		if w.BetweenCalls(); w.Abandoned() || p.Reg != nil && !p.Reg.Live() {
			c.Close()
			return true
		}
		traced := w.trace != nil && !p.Untraced
		var more bool
		switch {
		case p.Runs:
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
			p.visitTraced(c)
		default:
			p.Visit(c)
		}
	}
}

func (p *Pass) visitTraced(c *Cursor) {
	w := c.q.w
	defer w.EndSpan(w.BeginSpan(p.Site, c.Entity()))
	p.Visit(c)
}
