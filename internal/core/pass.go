package core

// Visitor runs a loop's body over one stretch, or one run of it. For a body that
// is called indirectly, so small a function is faster than the whole loop in one.
type Visitor func(*Cursor, *Stretch)

// Pass takes one system over its entities. It guards the whole loop at once,
// and after a panic goes on with the next entity.
type Pass struct {
	Site  *Site
	Visit Visitor
	// Runs is set if Visit takes runs.
	Runs bool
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
		switch {
		case finished:
		case w.parallel > 0:
			c.fail(recover())
		default:
			w.Recovered(p.Site, c.Entity(), recover())
		}
	}()
	for {
		// A parallel loop cannot prolong a chain, and does not stop when it is shared out.
		if w.BetweenCalls(); w.Abandoned() && w.parallel == 0 || p.Reg != nil && !p.Reg.Live() {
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
		case p.Runs:
			stretch := c.Stretch()
			for p.Visit(c, stretch); c.End != 0 && c.left != 0; p.Visit(c, stretch) {
				c.takeRun()
			}
		default:
			for nth, batch := 0, c.Batch; nth < len(batch) && c.End != 0; nth++ {
				p.Visit(c, c.Take(batch, nth))
			}
		}
	}
}

func (p *Pass) visitTraced(c *Cursor) {
	w := c.q.w
	defer w.EndSpan(w.BeginSpan(p.Site, c.Entity()))
	p.Visit(c, c.Stretch())
}
