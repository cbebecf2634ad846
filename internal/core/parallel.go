package core

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// worthSharing is the least work for which waking other cores pays.
	worthSharing = 100 * time.Microsecond
	// timedEvery is how often a loop that was too light to share is timed again.
	timedEvery = 64
	// sharesPerCore keeps the cores busy to the end when work is uneven.
	sharesPerCore = 16
)

// Team runs a loop on every core. Structural changes are refused meanwhile, so
// an entity's result cannot depend on how they were shared out, or whether they were.
type Team struct {
	workers []*worker
	// perPage is the work that one listed page took when last timed.
	perPage time.Duration
	untimed int

	visit   Visitor
	runs    bool
	matches []Stretch
	// Positions count the slots of the listed pages, up to end. A share is size of them.
	end, size int
	next      atomic.Int64
	busy      atomic.Int64
	done      sync.WaitGroup
}

type worker struct {
	cursor Cursor
	// base is the position of the stretch that the cursor's from names.
	base  int
	start func()
	// Padding keeps two workers' cursors out of one cache line.
	_ [64]byte
}

type failure struct {
	entity Entity
	value  any
	stack  string
}

// Run takes p, which must not trace its calls, over q's matches.
func (t *Team) Run(q *Query, p *Pass) {
	w, c := q.w, q.Begin()
	w.Enter()
	w.restrict(&w.parallel, +1)
	t.end = 0
	for i := range c.matches {
		t.end += c.matches[i].Span()
	}
	switch pages := time.Duration(t.end >> pageBits); {
	case pages > 0 && (t.perPage == 0 || t.perPage*pages >= worthSharing):
		t.visit, t.runs, t.matches = p.Visit, p.Runs, c.matches
		t.perPage = 1 + t.share(q)/pages
		for _, k := range t.workers {
			c.failures, k.cursor.failures = append(c.failures, k.cursor.failures...), nil
		}
		t.visit, t.matches = nil, nil
		c.Close()
	case pages > 0 && t.untimed == timedEvery:
		began := time.Now()
		p.Run(c)
		t.perPage, t.untimed = 1+time.Since(began)/pages, 0
	default:
		p.Run(c)
		t.untimed = min(t.untimed+1, timedEvery)
	}
	w.restrict(&w.parallel, -1)
	if len(c.failures) > 0 {
		c.report(p.Site)
	}
	w.Leave()
}

func (t *Team) hire(q *Query, n int) {
	for len(t.workers) < n {
		k := &worker{cursor: Cursor{q: q}}
		k.start = func() {
			defer t.done.Done()
			k.takeShares(t)
		}
		t.workers = append(t.workers, k)
	}
}

// share shares the loop out, and returns the time that the workers spent on it.
func (t *Team) share(q *Query) time.Duration {
	cores := runtime.GOMAXPROCS(0)
	t.hire(q, cores)
	t.size = max(1, t.end/(cores*sharesPerCore))
	t.next.Store(0)
	t.busy.Store(0)
	t.done.Add(cores - 1)
	for _, k := range t.workers[1:cores] {
		go k.start()
	}
	t.workers[0].takeShares(t)
	t.done.Wait()
	return time.Duration(t.busy.Load())
}

func (k *worker) takeShares(t *Team) {
	began := time.Now()
	k.cursor.from, k.base = 0, 0
	for from := int(t.next.Add(1)-1) * t.size; from < t.end; from = int(t.next.Add(1)-1) * t.size {
		for to := min(from+t.size, t.end); from < to; {
			from = k.resume(t, from, to)
		}
	}
	t.busy.Add(int64(time.Since(began)))
}

// resume visits the listed slots from one position up to another, and returns
// where to go on after a panic.
func (k *worker) resume(t *Team, from, to int) (next int) {
	c := &k.cursor
	defer func() {
		if next < to {
			c.fail(recover())
			next = next&^(pageSize-1) + c.At + 1
		}
	}()
	for next = from; next < to; next = next&^(pageSize-1) + pageSize {
		for ; next >= k.base+t.matches[c.from].Span(); c.from++ {
			k.base += t.matches[c.from].Span()
		}
		m := &t.matches[c.from]
		slots := m.slots() & (fullPage << (next % pageSize)) & (fullPage >> max(0, next&^(pageSize-1)+pageSize-to))
		if slots == 0 {
			continue
		}
		c.piece[0].point(c.q, c.q.w.pages[int(m.page)+(next-k.base)>>pageBits])
		if c.takePiece(slots); !t.runs {
			t.visit(c, &c.piece[0])
			continue
		}
		for c.left = slots; c.left != 0 && c.NextRun(); {
			t.visit(c, &c.piece[0])
		}
	}
	return to
}

func (c *Cursor) fail(value any) {
	if value == nil {
		return
	}
	f := failure{entity: c.Entity(), value: value}
	if len(c.failures) == 0 {
		f.stack = stack()
	}
	c.failures = append(c.failures, f)
}

// report turns the failures into faults, in the order of a serial loop. That
// must wait until the world is serial again, since the log's handler may use it.
func (c *Cursor) report(site *Site) {
	all := c.failures
	c.failures = nil
	slices.SortFunc(all, func(a, b failure) int { return a.entity.Compare(b.entity) })
	for _, f := range all {
		c.q.w.Report(site, f.entity, f.value, f.stack)
	}
}
