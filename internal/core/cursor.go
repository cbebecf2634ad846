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
// The loop stores each slot of a stretch in At before it visits it, and stops as
// soon as End is zero. A structural change does just that, so the loop tests
// nothing else.
type Cursor struct {
	At, End int
	// Stretch is the one that Next has found.
	Stretch

	q *Query
	// matches was listed at version, and is kept for the query's next loop.
	matches []Stretch
	version uint64
	// cuts is the world's when the loop began. While it is, matches holds.
	cuts uint64
	// The stretch under way is the part of matches[from] that begins offset slots
	// in. Advance may go on to those below stop.
	from, offset, stop int
	runStart           int
	// before holds the handles on the listed pages, for a loop that outlasted a
	// tick and whose slots may since have gone to other entities.
	before map[uint32]*handles
	// pinned keeps the memory behind Entity alive meanwhile.
	pinned Address
	// openAt is the cursor's position in open plus one, or zero.
	openAt int
	armed  bool
	idle   *Cursor
}

// touch is called at each structural change to e. A single loop runs on if the
// change is to the entity that it is visiting, as most are.
func (w *World) touch(e Entity) {
	Inline(func() {
		if w.version++; len(w.open) > 0 && (len(w.open) > 1 || !w.open[0].visits(e)) {
			w.Interrupt()
		}
	})
}

func (c *Cursor) visits(e Entity) bool {
	return c.armed && c.At >= 0 && *At[Entity](c.Handles(), c.At) == e
}

// Interrupt has every loop under way stop its stretch and recheck what is left.
//
//go:noinline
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
		if c.matches = q.list(c.matches[:0]); cap(c.matches) > 256 && len(c.matches) < cap(c.matches)/8 {
			c.matches = append([]Stretch(nil), c.matches...)
		}
		c.version = w.version
	}
	c.from, c.offset, c.At, c.End, c.cuts = 0, 0, -1, 0, w.cuts
	c.hold()
	return c
}

// Next moves to the next stretch. At the end it closes the loop and returns false.
func (c *Cursor) Next() bool {
	w, passed := c.q.w, c.offset+c.End
	if c.End == 0 {
		passed += c.At + 1
	}
	for ; c.from < len(c.matches); c.from, passed = c.from+1, 0 {
		if m := &c.matches[c.from]; passed == 0 && c.cuts == w.cuts {
			c.Stretch, c.offset, c.stop = *m, 0, len(c.matches)
		} else if passed >= int(m.span) || !c.resume(m, passed) {
			continue
		}
		if c.At, c.End = -1, int(c.span); !c.armed {
			c.armed = true
			w.armed = append(w.armed, c)
		}
		return true
	}
	c.Close()
	return false
}

// resume finds the first page of m with slots that are not passed and still match.
func (c *Cursor) resume(m *Stretch, passed int) bool {
	q, w := c.q, c.q.w
	for ; passed < int(m.span); passed = passed&^(pageSize-1) + pageSize {
		page, slots := m.page+uint32(passed>>pageBits), m.slots()&(fullPage<<(uint(passed)%pageSize))
		if slots == 0 {
			continue
		}
		if now := q.match(w.pages[page], &c.Stretch); c.cuts != w.cuts {
			if slots &= now; c.before != nil {
				slots &= c.sameEntities(page)
			}
		}
		if slots != 0 {
			c.setSlots(slots)
			c.offset, c.stop = passed&^(pageSize-1), 0
			return true
		}
	}
	return false
}

// Advance is Next for as long as nothing has to be rechecked, and is short
// enough to lie in the loop. It reports false when the loop has to call Next.
func (c *Cursor) Advance() (*Stretch, bool) {
	i := c.from + 1
	if i >= c.stop || c.End == 0 {
		return nil, false
	}
	m := &c.matches[i]
	c.from, c.End, c.handles = i, int(m.span), m.handles
	return m, true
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
	c.runStart = Lowest(c.Mask)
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
		c.Mask, c.End = fullPage, pageSize
	}
}

// Step is Next for stretches of one entity.
func (c *Cursor) Step() bool {
	if c.End = 0; !c.Next() {
		return false
	}
	c.narrow()
	c.At, c.stop = Lowest(c.Mask), 0
	c.Mask &= -c.Mask
	return true
}

// Entity returns the entity that the loop is visiting.
func (c *Cursor) Entity() Entity {
	if c.At < 0 {
		return Entity{}
	}
	return *At[Entity](c.Handles(), c.At)
}

// Entities runs the loop for its handles alone.
func (c *Cursor) Entities() iter.Seq[Entity] {
	return func(yield func(Entity) bool) {
		for c.NextRun() {
			for i, last := c.runStart, c.At; i <= last && c.End != 0; i++ {
				if c.At = i; !yield(*At[Entity](c.Handles(), i)) {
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
	c.openAt, c.before, c.pinned = 0, nil, nil
	c.idle, q.idle = q.idle, c
	if w.chores {
		w.settle()
	}
}
