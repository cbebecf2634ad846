package core

import (
	"math/bits"
	"slices"
)

// MaxTerms is the number of components that a loop can hand to its body.
const MaxTerms = 6

// Query finds the entities that have some components and pass some filters.
// The world does not know its queries, so an unused one is simply collected.
type Query struct {
	w *World
	// all lists the stores that every match is in. The first terms of them are
	// the components that loops hand out.
	all        []*Store
	terms      int
	conditions []condition

	disabledToo bool
	// startedOnly leaves out entities with a term that has not started.
	startedOnly bool
	// boxed is set if a term is stored value by value, and so has no runs.
	boxed bool

	// slabs says whether all terms lie in the slabs of kind, the last one met.
	kind  *kind
	slabs bool
	// idle is a list of cursors that no loop is using.
	idle *Cursor
}

// Init makes q a query over the given terms.
func (q *Query) Init(w *World, filters []Filter, terms ...*Store) {
	*q = Query{w: w, all: slices.Clone(terms), terms: len(terms)}
	q.boxed = slices.ContainsFunc(terms, func(s *Store) bool { return s.boxed() })
	q.narrow(filters)
}

// NewQuery returns a query over the given terms.
func (w *World) NewQuery(filters []Filter, terms ...*Store) *Query {
	q := new(Query)
	q.Init(w, filters, terms...)
	return q
}

func (w *World) everyWith(s *Store) *Query { return w.NewQuery([]Filter{{op: IncludeDisabled}}, s) }

// OnlyStarted leaves out the entities with a term that has not started.
func (q *Query) OnlyStarted() { q.startedOnly = true }

// World returns the query's world.
func (q *Query) World() *World { return q.w }

// match returns the slots of a page that match now, and points m at the page.
func (q *Query) match(p *page, m *Stretch) uint64 {
	mask := m.point(q, p)
	if len(q.conditions) > 0 {
		return q.filter(p, mask)
	}
	return mask
}

// Passes reports whether e, which has a component, passes the query's filters.
// Unlike a loop, it does not ask whether e is alive or enabled.
func (q *Query) Passes(e Entity) bool {
	p := q.w.pages[e.page()]
	mask := e.bit()
	for _, s := range q.all {
		mask &= s.bits(p.index)
	}
	return q.filter(p, mask) != 0
}

// Matches reports whether a loop would visit e.
func (q *Query) Matches(e Entity) bool {
	p := q.w.pageOf(e)
	return p != nil && q.match(p, new(Stretch))&e.bit() != 0
}

// scan calls yield for each page that may have matches, until it returns false.
func (q *Query) scan(yield func(p *page) bool) {
	Inline(func() {
		pages := q.w.pages
		first, end := uint32(0), uint32(len(pages)+63)/64
		for _, s := range q.all {
			first, end = max(first, s.first/64), min(end, s.first/64+uint32(len(s.occupied)))
		}
		for word := first; word < end; word++ {
			candidates := fullPage >> max(0, int(word+1)*64-len(pages))
			for _, s := range q.all {
				candidates &= s.occupied[word-s.first/64]
			}
			for ; candidates != 0; candidates &= candidates - 1 {
				if !yield(pages[int(word)*64+Lowest(candidates)]) {
					return
				}
			}
		}
	})
}

// list appends the present matches. Full pages whose data is contiguous make
// one stretch.
func (q *Query) list(matches []Stretch) []Stretch {
	var full *page
	q.scan(func(p *page) bool {
		n := len(matches)
		m := extend(&matches)
		switch m.Mask = q.match(p, m); m.Mask {
		case 0:
			matches = matches[:n]
		case fullPage:
			if m.Mask = 0; full != nil && full.index+1 == p.index && full.extent == p.extent && q.inSlabs(p.extent.kind) {
				matches = matches[:n]
				matches[n-1].span += pageSize
			}
			full = p
		}
		return true
	})
	return matches
}

func (q *Query) inSlabs(k *kind) bool {
	if q.kind != k {
		q.findSlabs(k)
	}
	return q.slabs
}

// findSlabs is kept out of inSlabs, so that that is inlined.
//
//go:noinline
func (q *Query) findSlabs(k *kind) {
	q.kind = k
	q.slabs = !slices.ContainsFunc(q.all[:q.terms], func(s *Store) bool { return s.size > 0 && !k.has(s) })
}

// Count returns the number of matches.
func (q *Query) Count() (n int) {
	var m Stretch
	q.scan(func(p *page) bool {
		n += bits.OnesCount64(q.match(p, &m))
		return true
	})
	return n
}

// First returns the first match, or the zero handle.
func (q *Query) First() (e Entity) {
	var m Stretch
	q.scan(func(p *page) bool {
		if mask := q.match(p, &m); mask != 0 {
			e = p.entities[Lowest(mask)]
		}
		return e.IsZero()
	})
	return e
}

// Term returns the store of the query's i'th component.
func (q *Query) Term(i int) *Store { return q.all[i] }
