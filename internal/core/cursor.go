package core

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
// hands them out in batches, rechecking them only after a structural change.
//
// For each stretch of Batch, the loop stores its position in Nth and its span in
// End. It stores each slot in At before it visits it, and stops as soon as End
// is zero. A structural change does just that, so the loop tests nothing else.
type Cursor struct {
	At, End, Nth int
	// Batch is the rest of matches, or else piece.
	Batch []Stretch

	q *Query
	// matches was listed at version, and is kept for the query's next loop.
	matches []Stretch
	version uint64
	// cuts is the world's when the loop began. While it is, matches holds.
	cuts uint64
	// The batch begins offset slots into matches[from].
	from, offset int
	// piece is a part of one listed page.
	piece [1]Stretch
	// The run under way begins at runStart, and its page has the slots in left after it.
	runStart int
	left     uint64
	// before holds the handles on the listed pages, for a loop that outlasted a
	// tick and whose slots may since have gone to other entities.
	before map[uint32]*handles
	// pinned keeps the memory behind Entity alive meanwhile.
	pinned Values[Entity]
	// openAt is the cursor's position in open plus one, or zero.
	openAt int
	armed  bool
	idle   *Cursor
	// failures holds the panics of a parallel loop until it has ended.
	failures []failure
}

// touch is called at each structural change to e. A single loop runs on if the
// change is to the entity that it is visiting, as most are.
func (w *World) touch(e Entity) {
	Inline(func() {
		if w.version++; len(w.open) > 0 && (len(w.open) > 1 || !w.open[0].armed || w.open[0].Entity() != e) {
			w.Interrupt()
		}
	})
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
			c.matches, c.Batch = append([]Stretch(nil), c.matches...), nil
		}
		c.version = w.version
	}
	c.from, c.offset, c.At, c.End, c.Nth, c.cuts = 0, 0, -1, 0, 0, w.cuts
	c.hold()
	return c
}

// Next moves to the next batch. At the end it closes the loop and returns false.
func (c *Cursor) Next() bool {
	w, passed := c.q.w, c.offset+c.End
	if c.End == 0 {
		passed += c.At + 1
	}
	for c.from, c.Nth = c.from+c.Nth, 0; c.from < len(c.matches); c.from, passed = c.from+1, 0 {
		if m := &c.matches[c.from]; passed == 0 && c.cuts == w.cuts {
			c.Batch, c.offset = c.matches[c.from:], 0
		} else if passed >= m.Span() || !c.resume(m, passed) {
			continue
		}
		if c.At, c.End = -1, c.Batch[0].Span(); !c.armed {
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
	for ; passed < m.Span(); passed = passed&^(pageSize-1) + pageSize {
		page, slots := m.page+uint32(passed>>pageBits), m.slots()&(fullPage<<(uint(passed)%pageSize))
		// A save that was read while the loop was parked may have fewer pages.
		if slots == 0 || uint(page) >= uint(len(w.pages)) {
			continue
		}
		if now := q.match(w.pages[page], &c.piece[0]); c.cuts != w.cuts {
			if slots &= now; c.before != nil {
				slots &= c.sameEntities(page)
			}
		}
		if slots != 0 {
			c.offset = passed &^ (pageSize - 1)
			c.takePiece(slots)
			return true
		}
	}
	return false
}

// takePiece makes the batch some slots of the page that piece points to.
func (c *Cursor) takePiece(slots uint64) {
	c.piece[0].setSlots(slots)
	c.Batch, c.Nth, c.End = c.piece[:], 0, pageSize
}

// Take begins a stretch of the batch.
func (c *Cursor) Take(batch []Stretch, nth int) *Stretch {
	c.Nth, c.End = nth, int(batch[nth].span)
	return &batch[nth]
}

// Stretch returns the stretch under way.
func (c *Cursor) Stretch() *Stretch { return &c.Batch[c.Nth] }

// Entity returns the entity that the loop is visiting.
func (c *Cursor) Entity() Entity {
	if c.At < 0 {
		return Entity{}
	}
	return *c.Batch[c.Nth].Handles().At(c.At)
}

// Step is Next for batches of one entity.
func (c *Cursor) Step() bool {
	if c.End = 0; !c.Next() {
		return false
	}
	c.piece[0] = *c.Stretch()
	c.piece[0].span = pageSize
	c.At = Lowest(c.piece[0].slots())
	c.takePiece(1 << c.At)
	return true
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
	c.openAt, c.before, c.pinned = 0, nil, Values[Entity]{}
	c.idle, q.idle = q.idle, c
	if w.chores {
		w.settle()
	}
}
