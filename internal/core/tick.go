package core

import (
	"math"
	"math/bits"
	"time"
)

// Clock is a world's game time.
type Clock struct {
	Now   time.Duration
	Ticks uint64
	Scale float64
	// Pause is the wish, which each tick takes over as Paused when it begins.
	Pause, Paused bool
	// Fraction is the part of a nanosecond that scaling has left over.
	Fraction float64
	// Delta is this tick's game seconds, and RealDelta what Tick was given.
	Delta, RealDelta float64
	// Step is how far this tick moved Now.
	Step time.Duration
}

// Clock returns the world's clock.
func (w *World) Clock() *Clock { return &w.clock }

// Delta returns this tick's game seconds.
func (w *World) Delta() float64 { return w.clock.Delta }

// Later returns the game time d from now, or the end of time.
func (c *Clock) Later(d time.Duration) time.Duration { return c.Now + min(d, math.MaxInt64-c.Now) }

func (c *Clock) advance(dt time.Duration, freeze *Freeze) {
	c.Ticks++
	c.RealDelta, c.Delta, c.Step = dt.Seconds(), 0, 0
	if c.Paused = c.Pause; c.Paused {
		return
	}
	if c.Delta = c.RealDelta * c.Scale; freeze != nil {
		dt = freeze.spend(dt)
		c.Delta = dt.Seconds() * c.Scale
	}
	if c.Scale != 1 {
		// The conversion keeps the compiler from fusing, which differs by platform.
		var whole float64
		whole, c.Fraction = math.Modf(float64(float64(dt)*c.Scale) + c.Fraction)
		dt = time.Duration(min(whole, 1<<62))
	}
	c.Now, c.Step = c.Later(dt), dt
}

// Ticking reports whether a tick is under way.
func (w *World) Ticking() bool { return w.ticking }

// BeginTick advances the clock, and lets the components made so far start.
func (w *World) BeginTick(dt time.Duration) {
	w.ticking, w.ticked = true, true
	w.clock.advance(dt, w.Freeze())
	if len(w.nursery)+len(w.freshStores) == 0 {
		return
	}
	w.version++
	for len(w.nursery) > 0 {
		x := Pop(&w.nursery)
		for ; x.born != 0; x.born &= x.born - 1 {
			w.raise(&x.pages[Lowest(x.born)])
		}
		x.inNursery = false
	}
	for len(w.freshStores) > 0 {
		Pop(&w.freshStores).promote()
	}
}

// raise lets a page's new entities start. Their components count as added where
// a Start system is due, or where they have to wait until they are enabled.
func (w *World) raise(p *page) {
	if held := p.born & p.alive &^ p.active; held != 0 || w.startSystems > 0 {
		for s := range p.stores() {
			if held != 0 || s.hooks.firstSite(Start) != nil {
				s.markFresh(s.column(p.index), p.index, p.born)
			}
		}
	}
	p.born = 0
}

func (s *Store) markFresh(c *column, page uint32, slots uint64) {
	c.fresh |= slots
	s.fresh.set(page - s.first)
	s.listAsFresh()
}

func (s *Store) listAsFresh() {
	if !s.listFresh {
		s.listFresh = true
		s.w.freshStores = append(s.w.freshStores, s)
	}
}

// pageSlots is some slots of one page.
type pageSlots struct {
	mask uint64
	page uint32
}

// promote starts the store's fresh components, but for those that are disabled.
func (s *Store) promote() {
	hasStart := s.hooks.firstSite(Start) != nil
	for i := range s.fresh.all() {
		if !hasStart && s.w.disabled == 0 {
			s.columns[i].fresh = 0
			continue
		}
		c, p := &s.columns[i], s.w.pages[s.first+i]
		if due := c.fresh & c.bits & p.active; hasStart && due != 0 {
			s.due = append(s.due, pageSlots{page: s.first + i, mask: due})
		}
		c.fresh &= c.bits & p.alive &^ p.active
	}
	clear(s.fresh)
	s.listFresh = false
	if len(s.due) > 0 {
		s.w.starting = append(s.w.starting, s)
	}
}

// RunStart calls a Start system on the components that start in this tick. One
// that is disabled before its first Start system is reached waits until it is enabled.
func (h *Hook) RunStart() {
	s, w := h.store, h.store.w
	first := !s.vetted
	s.vetted = len(s.due) > 0
	for _, m := range s.due {
		p := w.pages[m.page]
		for left := m.mask; left != 0; left &= left - 1 {
			e := p.entities[bits.TrailingZeros64(left)]
			switch c := s.column(m.page); {
			case c.bits&^c.fresh&p.alive&left&-left == 0:
			case first && !w.Active(e):
				c.fresh |= e.bit()
			default:
				w.fire(h, e)
			}
		}
	}
}

// EndTick lets the slots that the tick vacated be reused. Loops that are still
// open, in a waiting task or after a panic, stop holding them back.
func (w *World) EndTick() {
	for len(w.starting) > 0 {
		s := Pop(&w.starting)
		s.due, s.vetted = Emptied(s.due), false
	}
	w.ticking = false
	w.parkOpenCursors()
	if w.chores {
		w.settle()
	}
	if w.clock.Ticks%SweepTicks == 0 {
		w.sweep()
	}
}
