package core

import (
	"iter"
	"math/bits"
)

// loops tracks the loops that are under way.
type loops struct {
	// version counts structural changes, and cuts those of them that may have
	// taken a match from a loop under way.
	version, cuts uint64
	// open lists the cursors that hold back slot reuse, and armed those that
	// are in a stretch which a structural change must cut short.
	open, armed []*Cursor
	// nothing is a query that never matches.
	nothing Query
}

// Cursor is one loop over a query. It lists the matches when it begins, and
// hands them out in stretches, rechecking them only after a structural change.
//
// A stretch is the slots in Mask or, if that is zero, all from 0 up to End. The
// loop stores each slot in At before it visits it, and stops as soon as End is
// zero. A structural change does just that, so the loop tests nothing else.
type Cursor struct {
	At, End int
	Mask    uint64
	// Handles and Data are where the stretch's entities and terms begin.
	Handles Address
	Data    [MaxTerms]Address

	q *Query
	// matches was listed at version, and is kept for the query's next loop.
	matches []match
	version uint64
	// cuts is the world's when the loop began. While it is, matches holds.
	cuts uint64
	// from and next are the positions in matches of this stretch and the next.
	from, next int
	runStart   int
	// before holds the handles on the listed pages, for a loop that outlasted a
	// tick and whose slots may since have gone to other entities.
	before map[uint32]*[pageSize]Entity
	// openAt is the cursor's position in open plus one, or zero.
	openAt int
	armed  bool
	idle   *Cursor
}

// touch is called before each structural change to e.
func (w *World) touch(e Entity) {
	if w.version++; len(w.open) > 0 {
		w.touchInLoop(e)
	}
}

// touchInLoop lets a single loop run on if the change is to the entity that it
// is visiting, as most are.
func (w *World) touchInLoop(e Entity) {
	if c := w.open[0]; len(w.open) > 1 || !c.armed || c.Entity() != e {
		w.Interrupt()
	}
}

// Interrupt has every loop under way stop its stretch and recheck what is left.
func (w *World) Interrupt() {
	w.cuts++
	for i, c := range w.armed {
		c.End, c.armed, w.armed[i] = 0, false, nil
	}
	w.armed = w.armed[:0]
}

// Begin starts a loop.
func (q *Query) Begin() *Cursor {
	w := q.w
	w.MustBeSerial("a nested loop")
	c := q.idle
	if c == nil {
		c = &Cursor{q: q, version: w.version - 1}
	}
	q.idle = c.idle
	if c.version != w.version {
		if c.matches = q.list(c.matches[:0]); cap(c.matches) > 1024 && len(c.matches) < cap(c.matches)/8 {
			c.matches = append([]match(nil), c.matches...)
		}
		c.version = w.version
	}
	c.from, c.next, c.At, c.End, c.cuts = 0, 0, -1, 0, w.cuts
	c.hold()
	return c
}

// Next moves to the next stretch. At the end it closes the loop and returns false.
func (c *Cursor) Next() bool {
	// A sparse loop comes here once per few entities, so its case is kept short.
	if i := c.next; c.End != 0 && c.cuts == c.q.w.cuts && uint(i) < uint(len(c.matches)) {
		if m := &c.matches[i]; m.mask != fullPage {
			c.from, c.next, c.At, c.End, c.Mask = i, i+1, -1, pageSize, m.mask
			c.point(m.page)
			return true
		}
	}
	return c.seek()
}

func (c *Cursor) seek() bool {
	q, w := c.q, c.q.w
	i, unseen := c.next, fullPage
	if c.End == 0 {
		i, unseen = c.from+(c.At+1)>>pageBits, fullPage<<(uint(c.At+1)%pageSize)
	}
	for ; i < len(c.matches); i, unseen = i+1, fullPage {
		m := &c.matches[i]
		mask, pages := m.mask&unseen, 1
		if c.cuts != w.cuts && mask != 0 {
			if mask &= q.match(w.pages[m.page]); c.before != nil {
				mask &= c.sameEntities(m.page)
			}
		}
		if mask == 0 {
			continue
		}
		if mask == fullPage {
			mask = 0
			for c.cuts == w.cuts && i+pages < len(c.matches) && c.matches[i+pages].joined {
				pages++
			}
		}
		c.from, c.next, c.At, c.End, c.Mask = i, i+pages, -1, pages*pageSize, mask
		c.point(m.page)
		if !c.armed {
			c.armed = true
			w.armed = append(w.armed, c)
		}
		return true
	}
	c.Close()
	return false
}

// point has the stretch begin at a page.
func (c *Cursor) point(page uint32) {
	Inline(func() {
		var column *column
		for t, s := range c.q.all[:c.q.terms] {
			column = &s.columns[page-s.first]
			c.Data[t] = column.data
		}
		if column != nil {
			c.Handles = Address(column.entities)
		} else {
			c.Handles = Address(c.q.w.pages[page].entities)
		}
	})
}

// NextRun is Next for runs of adjacent slots.
func (c *Cursor) NextRun() bool {
	if c.End == 0 || c.Mask == 0 {
		if !c.Next() {
			return false
		}
		if c.Mask == 0 && !c.q.boxed {
			c.runStart, c.At = 0, c.End-1
			return true
		}
		c.narrow()
	}
	c.runStart = bits.TrailingZeros64(c.Mask)
	if c.At = c.runStart; !c.q.boxed {
		c.At += bits.TrailingZeros64(^(c.Mask >> c.runStart)) - 1
	}
	c.Mask &= fullPage << (c.At + 1)
	return true
}

// Run returns where in the stretch the run starts, and its length.
func (c *Cursor) Run() (start, n int) { return c.runStart, c.At + 1 - c.runStart }

// narrow turns a stretch of whole pages into a mask of its first page.
func (c *Cursor) narrow() {
	if c.Mask == 0 {
		c.Mask, c.End, c.next = fullPage, pageSize, c.from+1
	}
}

// Step is Next for stretches of one entity.
func (c *Cursor) Step() bool {
	if c.End = 0; !c.Next() {
		return false
	}
	c.narrow()
	c.At = bits.TrailingZeros64(c.Mask)
	c.Mask &= -c.Mask
	return true
}

// Entity returns the entity that the loop is visiting.
func (c *Cursor) Entity() Entity {
	if c.At < 0 {
		return Entity{}
	}
	return *At[Entity](c.Handles, c.At)
}

// Entities runs the loop for its handles alone.
func (c *Cursor) Entities() iter.Seq[Entity] {
	return func(yield func(Entity) bool) {
		for c.NextRun() {
			for i, last := c.runStart, c.At; i <= last && c.End != 0; i++ {
				if c.At = i; !yield(*At[Entity](c.Handles, i)) {
					c.Break()
				}
			}
		}
	}
}

// Break makes this the loop's last visit.
func (c *Cursor) Break() { c.End, c.from = 0, len(c.matches) }

// Close ends the loop.
func (c *Cursor) Close() {
	q, w := c.q, c.q.w
	if c.armed {
		if last := len(w.armed) - 1; w.armed[last] == c {
			c.armed, w.armed[last], w.armed = false, nil, w.armed[:last]
		} else {
			w.Interrupt()
		}
	}
	if c.openAt != 0 {
		if last := Pop(&w.open); last != c {
			w.open[c.openAt-1], last.openAt = last, c.openAt
		}
	}
	c.openAt, c.before, c.Handles, c.Data = 0, nil, nil, [MaxTerms]Address{}
	c.idle, q.idle = q.idle, c
	if w.chores {
		w.settle()
	}
}
