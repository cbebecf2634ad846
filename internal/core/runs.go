package core

import (
	"iter"
	"math/bits"
)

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
	c.runStart = Lowest(c.left)
	if c.At = c.runStart; !c.q.boxed {
		c.At += bits.TrailingZeros64(^(c.left >> c.runStart)) - 1
	}
	c.left &= fullPage << (c.At + 1)
	return true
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
