package core

import "iter"

// NextRun is Next for runs of adjacent slots.
func (c *Cursor) NextRun() bool {
	if c.End == 0 || c.left == 0 {
		if !c.Next() {
			return false
		}
		if c.left = c.Stretch().Mask; c.left == 0 && !c.q.boxed {
			c.runStart, c.At = 0, c.End-1
			return true
		}
		c.left, c.End = c.Stretch().slots(), pageSize
	}
	c.takeRun()
	return true
}

// takeRun begins the first run of what is left of a page.
func (c *Cursor) takeRun() {
	Inline(func() {
		// Adding the lowest slot carries into the first one after the run.
		first := c.left & -c.left
		after := c.left + first
		if c.q.boxed {
			after = c.left&^first | first<<1
		}
		c.runStart, c.At = Lowest(first), (Lowest(after)-1)&(pageSize-1)
		c.left &= after
	})
}

// Run returns where in the stretch the run starts, and its length.
func (c *Cursor) Run() (start, n int) { return c.runStart, c.At + 1 - c.runStart }

// Entities runs the loop for its handles alone.
func (c *Cursor) Entities() iter.Seq[Entity] {
	return func(yield func(Entity) bool) {
		for c.NextRun() {
			for i, last := c.runStart, c.At; i <= last && c.End != 0; i++ {
				if c.At = i; !yield(c.Entity()) {
					c.Break()
				}
			}
		}
	}
}
