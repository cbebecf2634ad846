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
// the result cannot depend on how the entities were shared out, or whether they were.
type Team struct {
	workers []*worker
	// perPage is the work that one listed page took when last timed.
	perPage time.Duration
	untimed int

	visit   func(*Cursor)
	runs    bool
	matches []match
	// A share is slots slots, counting 64 to each listed page.
	slots int
	next  atomic.Int64
	busy  atomic.Int64
	done  sync.WaitGroup
}

type worker struct {
	cursor   Cursor
	start    func()
	failures []failure
	// Padding keeps two workers' cursors out of one cache line.
	_ [64]byte
}

type failure struct {
	entity Entity
	value  any
	stack  string
}

// Run calls visit for each stretch of q's matches or, with runs, for each run.
// A panic becomes a fault at site.
func (t *Team) Run(q *Query, site *Site, runs bool, visit func(*Cursor)) {
	w, c := q.w, q.Begin()
	t.visit, t.runs, t.matches = visit, runs, c.matches
	w.Enter()
	w.restrict(&w.parallel, +1)
	if t.untimed--; t.untimed > 0 && t.perPage*time.Duration(len(t.matches)) < worthSharing {
		t.hire(q, 1)
		t.workers[0].work(t, 0, len(t.matches)*pageSize)
	} else {
		t.share(q)
	}
	w.restrict(&w.parallel, -1)
	t.report(w, site)
	c.Close()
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

// share times the loop, and shares it out unless it is known to be light.
func (t *Team) share(q *Query) {
	cores := runtime.GOMAXPROCS(0)
	if t.perPage > 0 && t.perPage*time.Duration(len(t.matches)) < worthSharing {
		cores = 1
	}
	t.hire(q, cores)
	t.slots = max(1, len(t.matches)*pageSize/(cores*sharesPerCore))
	t.next.Store(0)
	t.busy.Store(0)
	t.done.Add(cores - 1)
	for _, k := range t.workers[1:cores] {
		go k.start()
	}
	t.workers[0].takeShares(t)
	t.done.Wait()
	if len(t.matches) > 0 {
		t.perPage, t.untimed = 1+time.Duration(t.busy.Load())/time.Duration(len(t.matches)), timedEvery
	}
}

func (k *worker) takeShares(t *Team) {
	began, end := time.Now(), len(t.matches)*pageSize
	for from := int(t.next.Add(1)-1) * t.slots; from < end; from = int(t.next.Add(1)-1) * t.slots {
		k.work(t, from, min(from+t.slots, end))
	}
	t.busy.Add(int64(time.Since(began)))
}

// work visits the listed slots from one position up to another.
func (k *worker) work(t *Team, from, to int) {
	for from < to {
		from = k.resume(t, from, to)
	}
}

func (k *worker) resume(t *Team, from, to int) (next int) {
	c := &k.cursor
	defer func() {
		if next < to {
			k.fail(recover())
			next = next&^(pageSize-1) + c.At + 1
		}
	}()
	for next = from; next < to; next = next&^(pageSize-1) + pageSize {
		m := t.matches[next>>pageBits]
		mask := m.mask & (fullPage << (next % pageSize)) & (fullPage >> max(0, next&^(pageSize-1)+pageSize-to))
		if mask == 0 {
			continue
		}
		c.point(m.page)
		if c.End, c.Mask = pageSize, mask; t.runs {
			for c.Mask != 0 && c.NextRun() {
				t.visit(c)
			}
			continue
		}
		if mask == fullPage {
			c.Mask = 0
		}
		t.visit(c)
	}
	return to
}

func (k *worker) fail(value any) {
	if value == nil {
		return
	}
	f := failure{entity: k.cursor.Entity(), value: value}
	if len(k.failures) == 0 {
		f.stack = stack()
	}
	k.failures = append(k.failures, f)
}

// report turns the failures into faults, in the order of a serial loop.
func (t *Team) report(w *World, site *Site) {
	var all []failure
	for _, k := range t.workers {
		all, k.failures = append(all, k.failures...), nil
	}
	slices.SortFunc(all, func(a, b failure) int { return a.entity.Compare(b.entity) })
	for _, f := range all {
		w.Report(site, f.entity, f.value, f.stack)
	}
	t.visit, t.matches = nil, nil
}
