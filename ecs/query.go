package ecs

import (
	"iter"
	"slices"

	"github.com/tendon/tendon/internal/core"
)

// query is what queries of all widths share.
type query struct {
	core core.Query
	team *core.Team
}

func (q *query) parallel(code uintptr, visit core.Visitor) {
	if q.core.World().MustBeSerial("a nested loop"); q.team == nil {
		q.team = new(core.Team)
	}
	site := core.Site{Kind: "EachParallel", Component: q.core.Term(0).Type(), Code: code}
	q.team.Run(&q.core, &core.Pass{Site: &site, Visit: visit, Untraced: true})
}

// Count returns the number of matches.
func (q *query) Count() int { return q.core.Count() }

// Matches reports whether a loop would visit e.
func (q *query) Matches(e Entity) bool { return q.core.Matches(e) }

// DestroyAll destroys every match, as a loop that calls Destroy would.
func (q *query) DestroyAll() { q.core.DestroyAll() }

// First returns the first match and its component, or the zero handle and nil.
func (q *Query[A]) First() (Entity, *A) {
	e := q.core.First()
	return e, core.Get[A](q.core.Term(0), e)
}

// Sorted is [Query.All] in the order of cmp. Equal matches keep their usual order.
func (q *Query[A]) Sorted(cmp func(a, b *A) int) iter.Seq2[Entity, *A] {
	return func(yield func(Entity, *A) bool) {
		row := func(e Entity) *A { return core.Get[A](q.core.Term(0), e) }
		q.sorter.each(&q.core, row, cmp, func(e Entity) bool { return yield(e, row(e)) })
	}
}

// sorter runs a query's loop in sorted order, and keeps its memory for the next.
type sorter[R any] struct{ spare core.Spares[[]ranked[R]] }

type ranked[R any] struct {
	row    R
	entity Entity
}

func (s *sorter[R]) each(q *core.Query, row func(Entity) R, cmp func(a, b R) int, yield func(Entity) bool) {
	hold, rows := q.World().Hold(), s.spare.Take()
	for e := range q.Begin().Entities() {
		rows = append(rows, ranked[R]{row(e), e})
	}
	slices.SortFunc(rows, func(a, b ranked[R]) int {
		if order := cmp(a.row, b.row); order != 0 {
			return order
		}
		return a.entity.Compare(b.entity)
	})
	for i := range rows {
		if e := rows[i].entity; q.Matches(e) && !yield(e) {
			break
		}
	}
	clear(rows)
	s.spare.Put(rows[:0])
	hold.Release()
}
