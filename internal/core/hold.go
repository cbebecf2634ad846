package core

// Hold pauses slot reuse until Release, for a loop that goes by handle.
func (w *World) Hold() *Cursor {
	if w.ticking || w.parallel > 0 {
		return nil
	}
	return w.nothing.Begin()
}

// Release ends a Hold.
func (c *Cursor) Release() {
	if c != nil {
		c.Close()
	}
}

func (c *Cursor) hold() {
	w := c.q.w
	w.open = append(w.open, c)
	c.openAt = len(w.open)
}

// parkOpenCursors lets slots be reused although some loops have not ended.
// Those loops go on by handle.
func (w *World) parkOpenCursors() {
	if len(w.open) == 0 {
		return
	}
	w.Interrupt()
	before := map[uint32]*handles{}
	for _, c := range w.open {
		if c.At >= 0 {
			c.pinned = c.Stretch().Handles()
		}
		if c.openAt = 0; c.before != nil {
			continue
		}
		c.before = before
		for _, m := range c.matches[c.from:] {
			for page := m.page; page < m.page+uint32(m.span>>pageBits); page++ {
				if before[page] == nil {
					before[page] = new(*w.pages[page].entities)
				}
			}
		}
	}
	w.open = nil
}

// sameEntities returns the slots of a page that have not changed hands since
// the loop was parked. The loop is running again, so it holds back reuse again.
func (c *Cursor) sameEntities(page uint32) (mask uint64) {
	if c.openAt == 0 {
		c.hold()
	}
	before := c.before[page]
	for i, e := range c.q.w.pages[page].entities {
		if e == before[i] {
			mask |= 1 << i
		}
	}
	return mask
}
