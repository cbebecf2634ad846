// Code generated from query.go.tmpl. DO NOT EDIT.

package ecs

import (
	"iter"

	"github.com/tendon/tendon/internal/core"
)

// Query finds the enabled entities that have an A and pass its filters. Make it
// once and keep it: it is always up to date, and needs no closing.
type Query[A any] struct {
	query
	sorter sorter[*A]
}

// NewQuery returns a query on w.
func NewQuery[A any](w *World, filters ...Filter) *Query[A] {
	q, cw := new(Query[A]), (*core.World)(w)
	q.core.Init(cw, filters, core.StoreOf[A](cw))
	return q
}

// Each calls fn for exactly the entities that match now and still match when
// they are reached, once each. fn may change the world in any way.
func (q *Query[A]) Each(fn func(e Entity, a *A)) {
	func() {
		for cursor := q.core.Begin(); cursor.Next(); {
			for nth, batch := 0, cursor.Batch; nth < len(batch) && cursor.End != 0; nth++ {
				stretch := cursor.Take(batch, nth)
				func() {
					es, a := stretch.Handles(), core.Term[A](stretch, 0)
					if mask := stretch.Mask; mask == 0 {
						for i := 0; i < cursor.End; i++ {
							cursor.At = i
							fn(*es.At(i), a.At(i))
						}
					} else {
						for next := core.Lowest(mask); mask != 0 && cursor.End != 0; {
							i := next
							mask &= mask - 1
							cursor.At, next = i, core.Lowest(mask)
							fn(*es.At(i), a.At(i))
						}
					}
				}()
			}
		}
	}()
}

// EachParallel is [Query.Each] on every core, for heavy work on many entities.
// Light work stays on the calling goroutine.
//
// fn may write only the components of its own entity, and read only what no
// call writes. The result is then that of Each. A change to the world's
// structure, an event or a nested loop is refused with a panic, and a panic
// becomes a [Fault] while the other entities still run.
func (q *Query[A]) EachParallel(fn func(e Entity, a *A)) {
	q.parallel(core.CodeOf(fn), func(cursor *core.Cursor, stretch *core.Stretch) {
		es, a := stretch.Handles(), core.Term[A](stretch, 0)
		if mask := stretch.Mask; mask == 0 {
			for i := 0; i < cursor.End; i++ {
				cursor.At = i
				fn(*es.At(i), a.At(i))
			}
		} else {
			for next := core.Lowest(mask); mask != 0 && cursor.End != 0; {
				i := next
				mask &= mask - 1
				cursor.At, next = i, core.Lowest(mask)
				fn(*es.At(i), a.At(i))
			}
		}
	})
}

// Runs is [Query.Each] for stretches of matches that lie side by side, as slices
// of one length. All in a run match when it begins. Components larger than 128
// bytes come in runs of one.
func (q *Query[A]) Runs(fn func(es []Entity, a []A)) {
	for cursor := q.core.Begin(); cursor.NextRun(); {
		stretch := cursor.Stretch()
		at, n := cursor.Run()
		fn(stretch.Handles().Slice(at, n), core.Term[A](stretch, 0).Slice(at, n))
	}
}

// All yields each match with its component. See [Query.Each] for the rules.
func (q *Query[A]) All() iter.Seq2[Entity, *A] {
	return func(yield func(Entity, *A) bool) {
		for cursor := q.core.Begin(); cursor.Next(); {
			for nth, batch := 0, cursor.Batch; nth < len(batch) && cursor.End != 0; nth++ {
				stretch := cursor.Take(batch, nth)
				func() {
					es, a := stretch.Handles(), core.Term[A](stretch, 0)
					if mask := stretch.Mask; mask == 0 {
						for i := 0; i < cursor.End; i++ {
							cursor.At = i
							if !yield(*es.At(i), a.At(i)) {
								cursor.Break()
							}
						}
					} else {
						for next := core.Lowest(mask); mask != 0 && cursor.End != 0; {
							i := next
							mask &= mask - 1
							cursor.At, next = i, core.Lowest(mask)
							if !yield(*es.At(i), a.At(i)) {
								cursor.Break()
							}
						}
					}
				}()
			}
		}
	}
}

// Query2 is a [Query] for 2 components.
type Query2[A, B any] struct {
	query
	sorter sorter[Row2[A, B]]
}

// NewQuery2 returns a query on w.
func NewQuery2[A, B any](w *World, filters ...Filter) *Query2[A, B] {
	q, cw := new(Query2[A, B]), (*core.World)(w)
	q.core.Init(cw, filters, core.StoreOf[A](cw), core.StoreOf[B](cw))
	return q
}

// Each is [Query.Each] for 2 components.
func (q *Query2[A, B]) Each(fn func(e Entity, a *A, b *B)) {
	func() {
		for cursor := q.core.Begin(); cursor.Next(); {
			for nth, batch := 0, cursor.Batch; nth < len(batch) && cursor.End != 0; nth++ {
				stretch := cursor.Take(batch, nth)
				func() {
					es, a, b := stretch.Handles(), core.Term[A](stretch, 0), core.Term[B](stretch, 1)
					if mask := stretch.Mask; mask == 0 {
						for i := 0; i < cursor.End; i++ {
							cursor.At = i
							fn(*es.At(i), a.At(i), b.At(i))
						}
					} else {
						for next := core.Lowest(mask); mask != 0 && cursor.End != 0; {
							i := next
							mask &= mask - 1
							cursor.At, next = i, core.Lowest(mask)
							fn(*es.At(i), a.At(i), b.At(i))
						}
					}
				}()
			}
		}
	}()
}

// EachParallel is [Query.EachParallel] for 2 components.
func (q *Query2[A, B]) EachParallel(fn func(e Entity, a *A, b *B)) {
	q.parallel(core.CodeOf(fn), func(cursor *core.Cursor, stretch *core.Stretch) {
		es, a, b := stretch.Handles(), core.Term[A](stretch, 0), core.Term[B](stretch, 1)
		if mask := stretch.Mask; mask == 0 {
			for i := 0; i < cursor.End; i++ {
				cursor.At = i
				fn(*es.At(i), a.At(i), b.At(i))
			}
		} else {
			for next := core.Lowest(mask); mask != 0 && cursor.End != 0; {
				i := next
				mask &= mask - 1
				cursor.At, next = i, core.Lowest(mask)
				fn(*es.At(i), a.At(i), b.At(i))
			}
		}
	})
}

// Runs is [Query.Runs] for 2 components.
func (q *Query2[A, B]) Runs(fn func(es []Entity, a []A, b []B)) {
	for cursor := q.core.Begin(); cursor.NextRun(); {
		stretch := cursor.Stretch()
		at, n := cursor.Run()
		fn(stretch.Handles().Slice(at, n), core.Term[A](stretch, 0).Slice(at, n), core.Term[B](stretch, 1).Slice(at, n))
	}
}

// All is [Query.All] for 2 components.
func (q *Query2[A, B]) All() iter.Seq2[Entity, Row2[A, B]] {
	return func(yield func(Entity, Row2[A, B]) bool) {
		for cursor := q.core.Begin(); cursor.Next(); {
			for nth, batch := 0, cursor.Batch; nth < len(batch) && cursor.End != 0; nth++ {
				stretch := cursor.Take(batch, nth)
				func() {
					es, a, b := stretch.Handles(), core.Term[A](stretch, 0), core.Term[B](stretch, 1)
					if mask := stretch.Mask; mask == 0 {
						for i := 0; i < cursor.End; i++ {
							cursor.At = i
							if !yield(*es.At(i), Row2[A, B]{a.At(i), b.At(i)}) {
								cursor.Break()
							}
						}
					} else {
						for next := core.Lowest(mask); mask != 0 && cursor.End != 0; {
							i := next
							mask &= mask - 1
							cursor.At, next = i, core.Lowest(mask)
							if !yield(*es.At(i), Row2[A, B]{a.At(i), b.At(i)}) {
								cursor.Break()
							}
						}
					}
				}()
			}
		}
	}
}

// Row2 is the components of one match of a [Query2].
type Row2[A, B any] struct {
	A *A
	B *B
}

// First is [Query.First] for 2 components.
func (q *Query2[A, B]) First() (Entity, Row2[A, B]) {
	e := q.core.First()
	return e, q.row(e)
}

// Sorted is [Query.Sorted] for 2 components.
func (q *Query2[A, B]) Sorted(cmp func(a, b Row2[A, B]) int) iter.Seq2[Entity, Row2[A, B]] {
	return func(yield func(Entity, Row2[A, B]) bool) {
		q.sorter.each(&q.core, q.row, cmp, func(e Entity) bool { return yield(e, q.row(e)) })
	}
}

func (q *Query2[A, B]) row(e Entity) Row2[A, B] {
	return Row2[A, B]{core.Get[A](q.core.Term(0), e), core.Get[B](q.core.Term(1), e)}
}

// Query3 is a [Query] for 3 components.
type Query3[A, B, C any] struct {
	query
	sorter sorter[Row3[A, B, C]]
}

// NewQuery3 returns a query on w.
func NewQuery3[A, B, C any](w *World, filters ...Filter) *Query3[A, B, C] {
	q, cw := new(Query3[A, B, C]), (*core.World)(w)
	q.core.Init(cw, filters, core.StoreOf[A](cw), core.StoreOf[B](cw), core.StoreOf[C](cw))
	return q
}

// Each is [Query.Each] for 3 components.
func (q *Query3[A, B, C]) Each(fn func(e Entity, a *A, b *B, c *C)) {
	func() {
		for cursor := q.core.Begin(); cursor.Next(); {
			for nth, batch := 0, cursor.Batch; nth < len(batch) && cursor.End != 0; nth++ {
				stretch := cursor.Take(batch, nth)
				func() {
					es, a, b, c := stretch.Handles(), core.Term[A](stretch, 0), core.Term[B](stretch, 1), core.Term[C](stretch, 2)
					if mask := stretch.Mask; mask == 0 {
						for i := 0; i < cursor.End; i++ {
							cursor.At = i
							fn(*es.At(i), a.At(i), b.At(i), c.At(i))
						}
					} else {
						for next := core.Lowest(mask); mask != 0 && cursor.End != 0; {
							i := next
							mask &= mask - 1
							cursor.At, next = i, core.Lowest(mask)
							fn(*es.At(i), a.At(i), b.At(i), c.At(i))
						}
					}
				}()
			}
		}
	}()
}

// EachParallel is [Query.EachParallel] for 3 components.
func (q *Query3[A, B, C]) EachParallel(fn func(e Entity, a *A, b *B, c *C)) {
	q.parallel(core.CodeOf(fn), func(cursor *core.Cursor, stretch *core.Stretch) {
		es, a, b, c := stretch.Handles(), core.Term[A](stretch, 0), core.Term[B](stretch, 1), core.Term[C](stretch, 2)
		if mask := stretch.Mask; mask == 0 {
			for i := 0; i < cursor.End; i++ {
				cursor.At = i
				fn(*es.At(i), a.At(i), b.At(i), c.At(i))
			}
		} else {
			for next := core.Lowest(mask); mask != 0 && cursor.End != 0; {
				i := next
				mask &= mask - 1
				cursor.At, next = i, core.Lowest(mask)
				fn(*es.At(i), a.At(i), b.At(i), c.At(i))
			}
		}
	})
}

// Runs is [Query.Runs] for 3 components.
func (q *Query3[A, B, C]) Runs(fn func(es []Entity, a []A, b []B, c []C)) {
	for cursor := q.core.Begin(); cursor.NextRun(); {
		stretch := cursor.Stretch()
		at, n := cursor.Run()
		fn(stretch.Handles().Slice(at, n), core.Term[A](stretch, 0).Slice(at, n), core.Term[B](stretch, 1).Slice(at, n), core.Term[C](stretch, 2).Slice(at, n))
	}
}

// All is [Query.All] for 3 components.
func (q *Query3[A, B, C]) All() iter.Seq2[Entity, Row3[A, B, C]] {
	return func(yield func(Entity, Row3[A, B, C]) bool) {
		for cursor := q.core.Begin(); cursor.Next(); {
			for nth, batch := 0, cursor.Batch; nth < len(batch) && cursor.End != 0; nth++ {
				stretch := cursor.Take(batch, nth)
				func() {
					es, a, b, c := stretch.Handles(), core.Term[A](stretch, 0), core.Term[B](stretch, 1), core.Term[C](stretch, 2)
					if mask := stretch.Mask; mask == 0 {
						for i := 0; i < cursor.End; i++ {
							cursor.At = i
							if !yield(*es.At(i), Row3[A, B, C]{a.At(i), b.At(i), c.At(i)}) {
								cursor.Break()
							}
						}
					} else {
						for next := core.Lowest(mask); mask != 0 && cursor.End != 0; {
							i := next
							mask &= mask - 1
							cursor.At, next = i, core.Lowest(mask)
							if !yield(*es.At(i), Row3[A, B, C]{a.At(i), b.At(i), c.At(i)}) {
								cursor.Break()
							}
						}
					}
				}()
			}
		}
	}
}

// Row3 is the components of one match of a [Query3].
type Row3[A, B, C any] struct {
	A *A
	B *B
	C *C
}

// First is [Query.First] for 3 components.
func (q *Query3[A, B, C]) First() (Entity, Row3[A, B, C]) {
	e := q.core.First()
	return e, q.row(e)
}

// Sorted is [Query.Sorted] for 3 components.
func (q *Query3[A, B, C]) Sorted(cmp func(a, b Row3[A, B, C]) int) iter.Seq2[Entity, Row3[A, B, C]] {
	return func(yield func(Entity, Row3[A, B, C]) bool) {
		q.sorter.each(&q.core, q.row, cmp, func(e Entity) bool { return yield(e, q.row(e)) })
	}
}

func (q *Query3[A, B, C]) row(e Entity) Row3[A, B, C] {
	return Row3[A, B, C]{core.Get[A](q.core.Term(0), e), core.Get[B](q.core.Term(1), e), core.Get[C](q.core.Term(2), e)}
}

// Query4 is a [Query] for 4 components.
type Query4[A, B, C, D any] struct {
	query
	sorter sorter[Row4[A, B, C, D]]
}

// NewQuery4 returns a query on w.
func NewQuery4[A, B, C, D any](w *World, filters ...Filter) *Query4[A, B, C, D] {
	q, cw := new(Query4[A, B, C, D]), (*core.World)(w)
	q.core.Init(cw, filters, core.StoreOf[A](cw), core.StoreOf[B](cw), core.StoreOf[C](cw), core.StoreOf[D](cw))
	return q
}

// Each is [Query.Each] for 4 components.
func (q *Query4[A, B, C, D]) Each(fn func(e Entity, a *A, b *B, c *C, d *D)) {
	func() {
		for cursor := q.core.Begin(); cursor.Next(); {
			for nth, batch := 0, cursor.Batch; nth < len(batch) && cursor.End != 0; nth++ {
				stretch := cursor.Take(batch, nth)
				func() {
					es, a, b, c, d := stretch.Handles(), core.Term[A](stretch, 0), core.Term[B](stretch, 1), core.Term[C](stretch, 2), core.Term[D](stretch, 3)
					if mask := stretch.Mask; mask == 0 {
						for i := 0; i < cursor.End; i++ {
							cursor.At = i
							fn(*es.At(i), a.At(i), b.At(i), c.At(i), d.At(i))
						}
					} else {
						for next := core.Lowest(mask); mask != 0 && cursor.End != 0; {
							i := next
							mask &= mask - 1
							cursor.At, next = i, core.Lowest(mask)
							fn(*es.At(i), a.At(i), b.At(i), c.At(i), d.At(i))
						}
					}
				}()
			}
		}
	}()
}

// EachParallel is [Query.EachParallel] for 4 components.
func (q *Query4[A, B, C, D]) EachParallel(fn func(e Entity, a *A, b *B, c *C, d *D)) {
	q.parallel(core.CodeOf(fn), func(cursor *core.Cursor, stretch *core.Stretch) {
		es, a, b, c, d := stretch.Handles(), core.Term[A](stretch, 0), core.Term[B](stretch, 1), core.Term[C](stretch, 2), core.Term[D](stretch, 3)
		if mask := stretch.Mask; mask == 0 {
			for i := 0; i < cursor.End; i++ {
				cursor.At = i
				fn(*es.At(i), a.At(i), b.At(i), c.At(i), d.At(i))
			}
		} else {
			for next := core.Lowest(mask); mask != 0 && cursor.End != 0; {
				i := next
				mask &= mask - 1
				cursor.At, next = i, core.Lowest(mask)
				fn(*es.At(i), a.At(i), b.At(i), c.At(i), d.At(i))
			}
		}
	})
}

// Runs is [Query.Runs] for 4 components.
func (q *Query4[A, B, C, D]) Runs(fn func(es []Entity, a []A, b []B, c []C, d []D)) {
	for cursor := q.core.Begin(); cursor.NextRun(); {
		stretch := cursor.Stretch()
		at, n := cursor.Run()
		fn(stretch.Handles().Slice(at, n), core.Term[A](stretch, 0).Slice(at, n), core.Term[B](stretch, 1).Slice(at, n), core.Term[C](stretch, 2).Slice(at, n), core.Term[D](stretch, 3).Slice(at, n))
	}
}

// All is [Query.All] for 4 components.
func (q *Query4[A, B, C, D]) All() iter.Seq2[Entity, Row4[A, B, C, D]] {
	return func(yield func(Entity, Row4[A, B, C, D]) bool) {
		for cursor := q.core.Begin(); cursor.Next(); {
			for nth, batch := 0, cursor.Batch; nth < len(batch) && cursor.End != 0; nth++ {
				stretch := cursor.Take(batch, nth)
				func() {
					es, a, b, c, d := stretch.Handles(), core.Term[A](stretch, 0), core.Term[B](stretch, 1), core.Term[C](stretch, 2), core.Term[D](stretch, 3)
					if mask := stretch.Mask; mask == 0 {
						for i := 0; i < cursor.End; i++ {
							cursor.At = i
							if !yield(*es.At(i), Row4[A, B, C, D]{a.At(i), b.At(i), c.At(i), d.At(i)}) {
								cursor.Break()
							}
						}
					} else {
						for next := core.Lowest(mask); mask != 0 && cursor.End != 0; {
							i := next
							mask &= mask - 1
							cursor.At, next = i, core.Lowest(mask)
							if !yield(*es.At(i), Row4[A, B, C, D]{a.At(i), b.At(i), c.At(i), d.At(i)}) {
								cursor.Break()
							}
						}
					}
				}()
			}
		}
	}
}

// Row4 is the components of one match of a [Query4].
type Row4[A, B, C, D any] struct {
	A *A
	B *B
	C *C
	D *D
}

// First is [Query.First] for 4 components.
func (q *Query4[A, B, C, D]) First() (Entity, Row4[A, B, C, D]) {
	e := q.core.First()
	return e, q.row(e)
}

// Sorted is [Query.Sorted] for 4 components.
func (q *Query4[A, B, C, D]) Sorted(cmp func(a, b Row4[A, B, C, D]) int) iter.Seq2[Entity, Row4[A, B, C, D]] {
	return func(yield func(Entity, Row4[A, B, C, D]) bool) {
		q.sorter.each(&q.core, q.row, cmp, func(e Entity) bool { return yield(e, q.row(e)) })
	}
}

func (q *Query4[A, B, C, D]) row(e Entity) Row4[A, B, C, D] {
	return Row4[A, B, C, D]{core.Get[A](q.core.Term(0), e), core.Get[B](q.core.Term(1), e), core.Get[C](q.core.Term(2), e), core.Get[D](q.core.Term(3), e)}
}

// Query5 is a [Query] for 5 components.
type Query5[A, B, C, D, E any] struct {
	query
	sorter sorter[Row5[A, B, C, D, E]]
}

// NewQuery5 returns a query on w.
func NewQuery5[A, B, C, D, E any](w *World, filters ...Filter) *Query5[A, B, C, D, E] {
	q, cw := new(Query5[A, B, C, D, E]), (*core.World)(w)
	q.core.Init(cw, filters, core.StoreOf[A](cw), core.StoreOf[B](cw), core.StoreOf[C](cw), core.StoreOf[D](cw), core.StoreOf[E](cw))
	return q
}

// Each is [Query.Each] for 5 components.
func (q *Query5[A, B, C, D, E]) Each(fn func(e Entity, a *A, b *B, c *C, d *D, f *E)) {
	func() {
		for cursor := q.core.Begin(); cursor.Next(); {
			for nth, batch := 0, cursor.Batch; nth < len(batch) && cursor.End != 0; nth++ {
				stretch := cursor.Take(batch, nth)
				func() {
					es, a, b, c, d, f := stretch.Handles(), core.Term[A](stretch, 0), core.Term[B](stretch, 1), core.Term[C](stretch, 2), core.Term[D](stretch, 3), core.Term[E](stretch, 4)
					if mask := stretch.Mask; mask == 0 {
						for i := 0; i < cursor.End; i++ {
							cursor.At = i
							fn(*es.At(i), a.At(i), b.At(i), c.At(i), d.At(i), f.At(i))
						}
					} else {
						for next := core.Lowest(mask); mask != 0 && cursor.End != 0; {
							i := next
							mask &= mask - 1
							cursor.At, next = i, core.Lowest(mask)
							fn(*es.At(i), a.At(i), b.At(i), c.At(i), d.At(i), f.At(i))
						}
					}
				}()
			}
		}
	}()
}

// EachParallel is [Query.EachParallel] for 5 components.
func (q *Query5[A, B, C, D, E]) EachParallel(fn func(e Entity, a *A, b *B, c *C, d *D, f *E)) {
	q.parallel(core.CodeOf(fn), func(cursor *core.Cursor, stretch *core.Stretch) {
		es, a, b, c, d, f := stretch.Handles(), core.Term[A](stretch, 0), core.Term[B](stretch, 1), core.Term[C](stretch, 2), core.Term[D](stretch, 3), core.Term[E](stretch, 4)
		if mask := stretch.Mask; mask == 0 {
			for i := 0; i < cursor.End; i++ {
				cursor.At = i
				fn(*es.At(i), a.At(i), b.At(i), c.At(i), d.At(i), f.At(i))
			}
		} else {
			for next := core.Lowest(mask); mask != 0 && cursor.End != 0; {
				i := next
				mask &= mask - 1
				cursor.At, next = i, core.Lowest(mask)
				fn(*es.At(i), a.At(i), b.At(i), c.At(i), d.At(i), f.At(i))
			}
		}
	})
}

// Runs is [Query.Runs] for 5 components.
func (q *Query5[A, B, C, D, E]) Runs(fn func(es []Entity, a []A, b []B, c []C, d []D, f []E)) {
	for cursor := q.core.Begin(); cursor.NextRun(); {
		stretch := cursor.Stretch()
		at, n := cursor.Run()
		fn(stretch.Handles().Slice(at, n), core.Term[A](stretch, 0).Slice(at, n), core.Term[B](stretch, 1).Slice(at, n), core.Term[C](stretch, 2).Slice(at, n), core.Term[D](stretch, 3).Slice(at, n), core.Term[E](stretch, 4).Slice(at, n))
	}
}

// All is [Query.All] for 5 components.
func (q *Query5[A, B, C, D, E]) All() iter.Seq2[Entity, Row5[A, B, C, D, E]] {
	return func(yield func(Entity, Row5[A, B, C, D, E]) bool) {
		for cursor := q.core.Begin(); cursor.Next(); {
			for nth, batch := 0, cursor.Batch; nth < len(batch) && cursor.End != 0; nth++ {
				stretch := cursor.Take(batch, nth)
				func() {
					es, a, b, c, d, f := stretch.Handles(), core.Term[A](stretch, 0), core.Term[B](stretch, 1), core.Term[C](stretch, 2), core.Term[D](stretch, 3), core.Term[E](stretch, 4)
					if mask := stretch.Mask; mask == 0 {
						for i := 0; i < cursor.End; i++ {
							cursor.At = i
							if !yield(*es.At(i), Row5[A, B, C, D, E]{a.At(i), b.At(i), c.At(i), d.At(i), f.At(i)}) {
								cursor.Break()
							}
						}
					} else {
						for next := core.Lowest(mask); mask != 0 && cursor.End != 0; {
							i := next
							mask &= mask - 1
							cursor.At, next = i, core.Lowest(mask)
							if !yield(*es.At(i), Row5[A, B, C, D, E]{a.At(i), b.At(i), c.At(i), d.At(i), f.At(i)}) {
								cursor.Break()
							}
						}
					}
				}()
			}
		}
	}
}

// Row5 is the components of one match of a [Query5].
type Row5[A, B, C, D, E any] struct {
	A *A
	B *B
	C *C
	D *D
	E *E
}

// First is [Query.First] for 5 components.
func (q *Query5[A, B, C, D, E]) First() (Entity, Row5[A, B, C, D, E]) {
	e := q.core.First()
	return e, q.row(e)
}

// Sorted is [Query.Sorted] for 5 components.
func (q *Query5[A, B, C, D, E]) Sorted(cmp func(a, b Row5[A, B, C, D, E]) int) iter.Seq2[Entity, Row5[A, B, C, D, E]] {
	return func(yield func(Entity, Row5[A, B, C, D, E]) bool) {
		q.sorter.each(&q.core, q.row, cmp, func(e Entity) bool { return yield(e, q.row(e)) })
	}
}

func (q *Query5[A, B, C, D, E]) row(e Entity) Row5[A, B, C, D, E] {
	return Row5[A, B, C, D, E]{core.Get[A](q.core.Term(0), e), core.Get[B](q.core.Term(1), e), core.Get[C](q.core.Term(2), e), core.Get[D](q.core.Term(3), e), core.Get[E](q.core.Term(4), e)}
}

// Query6 is a [Query] for 6 components.
type Query6[A, B, C, D, E, F any] struct {
	query
	sorter sorter[Row6[A, B, C, D, E, F]]
}

// NewQuery6 returns a query on w.
func NewQuery6[A, B, C, D, E, F any](w *World, filters ...Filter) *Query6[A, B, C, D, E, F] {
	q, cw := new(Query6[A, B, C, D, E, F]), (*core.World)(w)
	q.core.Init(cw, filters, core.StoreOf[A](cw), core.StoreOf[B](cw), core.StoreOf[C](cw), core.StoreOf[D](cw), core.StoreOf[E](cw), core.StoreOf[F](cw))
	return q
}

// Each is [Query.Each] for 6 components.
func (q *Query6[A, B, C, D, E, F]) Each(fn func(e Entity, a *A, b *B, c *C, d *D, f *E, g *F)) {
	func() {
		for cursor := q.core.Begin(); cursor.Next(); {
			for nth, batch := 0, cursor.Batch; nth < len(batch) && cursor.End != 0; nth++ {
				stretch := cursor.Take(batch, nth)
				func() {
					es, a, b, c, d, f, g := stretch.Handles(), core.Term[A](stretch, 0), core.Term[B](stretch, 1), core.Term[C](stretch, 2), core.Term[D](stretch, 3), core.Term[E](stretch, 4), core.Term[F](stretch, 5)
					if mask := stretch.Mask; mask == 0 {
						for i := 0; i < cursor.End; i++ {
							cursor.At = i
							fn(*es.At(i), a.At(i), b.At(i), c.At(i), d.At(i), f.At(i), g.At(i))
						}
					} else {
						for next := core.Lowest(mask); mask != 0 && cursor.End != 0; {
							i := next
							mask &= mask - 1
							cursor.At, next = i, core.Lowest(mask)
							fn(*es.At(i), a.At(i), b.At(i), c.At(i), d.At(i), f.At(i), g.At(i))
						}
					}
				}()
			}
		}
	}()
}

// EachParallel is [Query.EachParallel] for 6 components.
func (q *Query6[A, B, C, D, E, F]) EachParallel(fn func(e Entity, a *A, b *B, c *C, d *D, f *E, g *F)) {
	q.parallel(core.CodeOf(fn), func(cursor *core.Cursor, stretch *core.Stretch) {
		es, a, b, c, d, f, g := stretch.Handles(), core.Term[A](stretch, 0), core.Term[B](stretch, 1), core.Term[C](stretch, 2), core.Term[D](stretch, 3), core.Term[E](stretch, 4), core.Term[F](stretch, 5)
		if mask := stretch.Mask; mask == 0 {
			for i := 0; i < cursor.End; i++ {
				cursor.At = i
				fn(*es.At(i), a.At(i), b.At(i), c.At(i), d.At(i), f.At(i), g.At(i))
			}
		} else {
			for next := core.Lowest(mask); mask != 0 && cursor.End != 0; {
				i := next
				mask &= mask - 1
				cursor.At, next = i, core.Lowest(mask)
				fn(*es.At(i), a.At(i), b.At(i), c.At(i), d.At(i), f.At(i), g.At(i))
			}
		}
	})
}

// Runs is [Query.Runs] for 6 components.
func (q *Query6[A, B, C, D, E, F]) Runs(fn func(es []Entity, a []A, b []B, c []C, d []D, f []E, g []F)) {
	for cursor := q.core.Begin(); cursor.NextRun(); {
		stretch := cursor.Stretch()
		at, n := cursor.Run()
		fn(stretch.Handles().Slice(at, n), core.Term[A](stretch, 0).Slice(at, n), core.Term[B](stretch, 1).Slice(at, n), core.Term[C](stretch, 2).Slice(at, n), core.Term[D](stretch, 3).Slice(at, n), core.Term[E](stretch, 4).Slice(at, n), core.Term[F](stretch, 5).Slice(at, n))
	}
}

// All is [Query.All] for 6 components.
func (q *Query6[A, B, C, D, E, F]) All() iter.Seq2[Entity, Row6[A, B, C, D, E, F]] {
	return func(yield func(Entity, Row6[A, B, C, D, E, F]) bool) {
		for cursor := q.core.Begin(); cursor.Next(); {
			for nth, batch := 0, cursor.Batch; nth < len(batch) && cursor.End != 0; nth++ {
				stretch := cursor.Take(batch, nth)
				func() {
					es, a, b, c, d, f, g := stretch.Handles(), core.Term[A](stretch, 0), core.Term[B](stretch, 1), core.Term[C](stretch, 2), core.Term[D](stretch, 3), core.Term[E](stretch, 4), core.Term[F](stretch, 5)
					if mask := stretch.Mask; mask == 0 {
						for i := 0; i < cursor.End; i++ {
							cursor.At = i
							if !yield(*es.At(i), Row6[A, B, C, D, E, F]{a.At(i), b.At(i), c.At(i), d.At(i), f.At(i), g.At(i)}) {
								cursor.Break()
							}
						}
					} else {
						for next := core.Lowest(mask); mask != 0 && cursor.End != 0; {
							i := next
							mask &= mask - 1
							cursor.At, next = i, core.Lowest(mask)
							if !yield(*es.At(i), Row6[A, B, C, D, E, F]{a.At(i), b.At(i), c.At(i), d.At(i), f.At(i), g.At(i)}) {
								cursor.Break()
							}
						}
					}
				}()
			}
		}
	}
}

// Row6 is the components of one match of a [Query6].
type Row6[A, B, C, D, E, F any] struct {
	A *A
	B *B
	C *C
	D *D
	E *E
	F *F
}

// First is [Query.First] for 6 components.
func (q *Query6[A, B, C, D, E, F]) First() (Entity, Row6[A, B, C, D, E, F]) {
	e := q.core.First()
	return e, q.row(e)
}

// Sorted is [Query.Sorted] for 6 components.
func (q *Query6[A, B, C, D, E, F]) Sorted(cmp func(a, b Row6[A, B, C, D, E, F]) int) iter.Seq2[Entity, Row6[A, B, C, D, E, F]] {
	return func(yield func(Entity, Row6[A, B, C, D, E, F]) bool) {
		q.sorter.each(&q.core, q.row, cmp, func(e Entity) bool { return yield(e, q.row(e)) })
	}
}

func (q *Query6[A, B, C, D, E, F]) row(e Entity) Row6[A, B, C, D, E, F] {
	return Row6[A, B, C, D, E, F]{core.Get[A](q.core.Term(0), e), core.Get[B](q.core.Term(1), e), core.Get[C](q.core.Term(2), e), core.Get[D](q.core.Term(3), e), core.Get[E](q.core.Term(4), e), core.Get[F](q.core.Term(5), e)}
}
