// Code generated from update.go.tmpl. DO NOT EDIT.

package systems

import (
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/internal/core"
)

// Update calls fn every tick for each enabled A that has started. One that is
// made during a tick waits for the next. fn may change the world in any way.
func Update[A any](s ecs.Scope, fn func(w *ecs.World, e ecs.Entity, a *A), opts ...Option) {
	update(s, "Update", fn, opts)
}

func update[A any](s ecs.Scope, kind string, fn func(w *ecs.World, e ecs.Entity, a *A), opts []Option) {
	w := core.WorldOf(s)
	addUpdate(s, kind, core.CodeOf(fn), opts, false, func(cursor *core.Cursor, stretch *core.Stretch) {
		es, a := stretch.Handles(), core.Term[A](stretch, 0)
		if mask := stretch.Mask; mask == 0 {
			for i := 0; i < cursor.End; i++ {
				cursor.At = i
				fn((*ecs.World)(w), *es.At(i), a.At(i))
			}
		} else {
			for next := core.Lowest(mask); mask != 0 && cursor.End != 0; {
				i := next
				mask &= mask - 1
				cursor.At, next = i, core.Lowest(mask)
				fn((*ecs.World)(w), *es.At(i), a.At(i))
			}
		}
	}, core.StoreOf[A](w))
}

// UpdateRuns is [Update] over runs, as [ecs.Query.Runs] gives them. It saves a
// call per entity in the hottest systems. A panic skips the rest of its run.
func UpdateRuns[A any](s ecs.Scope, fn func(w *ecs.World, es []ecs.Entity, a []A), opts ...Option) {
	w := core.WorldOf(s)
	addUpdate(s, "UpdateRuns", core.CodeOf(fn), opts, true, func(cursor *core.Cursor, stretch *core.Stretch) {
		at, n := cursor.Run()
		fn((*ecs.World)(w), stretch.Handles().Slice(at, n), core.Term[A](stretch, 0).Slice(at, n))
	}, core.StoreOf[A](w))
}

// Update2 is [Update] for the entities with all 2 components.
func Update2[A, B any](s ecs.Scope, fn func(w *ecs.World, e ecs.Entity, a *A, b *B), opts ...Option) {
	w := core.WorldOf(s)
	addUpdate(s, "Update2", core.CodeOf(fn), opts, false, func(cursor *core.Cursor, stretch *core.Stretch) {
		es, a, b := stretch.Handles(), core.Term[A](stretch, 0), core.Term[B](stretch, 1)
		if mask := stretch.Mask; mask == 0 {
			for i := 0; i < cursor.End; i++ {
				cursor.At = i
				fn((*ecs.World)(w), *es.At(i), a.At(i), b.At(i))
			}
		} else {
			for next := core.Lowest(mask); mask != 0 && cursor.End != 0; {
				i := next
				mask &= mask - 1
				cursor.At, next = i, core.Lowest(mask)
				fn((*ecs.World)(w), *es.At(i), a.At(i), b.At(i))
			}
		}
	}, core.StoreOf[A](w), core.StoreOf[B](w))
}

// UpdateRuns2 is [UpdateRuns] for the entities with all 2 components.
func UpdateRuns2[A, B any](s ecs.Scope, fn func(w *ecs.World, es []ecs.Entity, a []A, b []B), opts ...Option) {
	w := core.WorldOf(s)
	addUpdate(s, "UpdateRuns2", core.CodeOf(fn), opts, true, func(cursor *core.Cursor, stretch *core.Stretch) {
		at, n := cursor.Run()
		fn((*ecs.World)(w), stretch.Handles().Slice(at, n), core.Term[A](stretch, 0).Slice(at, n), core.Term[B](stretch, 1).Slice(at, n))
	}, core.StoreOf[A](w), core.StoreOf[B](w))
}

// Update3 is [Update] for the entities with all 3 components.
func Update3[A, B, C any](s ecs.Scope, fn func(w *ecs.World, e ecs.Entity, a *A, b *B, c *C), opts ...Option) {
	w := core.WorldOf(s)
	addUpdate(s, "Update3", core.CodeOf(fn), opts, false, func(cursor *core.Cursor, stretch *core.Stretch) {
		es, a, b, c := stretch.Handles(), core.Term[A](stretch, 0), core.Term[B](stretch, 1), core.Term[C](stretch, 2)
		if mask := stretch.Mask; mask == 0 {
			for i := 0; i < cursor.End; i++ {
				cursor.At = i
				fn((*ecs.World)(w), *es.At(i), a.At(i), b.At(i), c.At(i))
			}
		} else {
			for next := core.Lowest(mask); mask != 0 && cursor.End != 0; {
				i := next
				mask &= mask - 1
				cursor.At, next = i, core.Lowest(mask)
				fn((*ecs.World)(w), *es.At(i), a.At(i), b.At(i), c.At(i))
			}
		}
	}, core.StoreOf[A](w), core.StoreOf[B](w), core.StoreOf[C](w))
}

// UpdateRuns3 is [UpdateRuns] for the entities with all 3 components.
func UpdateRuns3[A, B, C any](s ecs.Scope, fn func(w *ecs.World, es []ecs.Entity, a []A, b []B, c []C), opts ...Option) {
	w := core.WorldOf(s)
	addUpdate(s, "UpdateRuns3", core.CodeOf(fn), opts, true, func(cursor *core.Cursor, stretch *core.Stretch) {
		at, n := cursor.Run()
		fn((*ecs.World)(w), stretch.Handles().Slice(at, n), core.Term[A](stretch, 0).Slice(at, n), core.Term[B](stretch, 1).Slice(at, n), core.Term[C](stretch, 2).Slice(at, n))
	}, core.StoreOf[A](w), core.StoreOf[B](w), core.StoreOf[C](w))
}

// Update4 is [Update] for the entities with all 4 components.
func Update4[A, B, C, D any](s ecs.Scope, fn func(w *ecs.World, e ecs.Entity, a *A, b *B, c *C, d *D), opts ...Option) {
	w := core.WorldOf(s)
	addUpdate(s, "Update4", core.CodeOf(fn), opts, false, func(cursor *core.Cursor, stretch *core.Stretch) {
		es, a, b, c, d := stretch.Handles(), core.Term[A](stretch, 0), core.Term[B](stretch, 1), core.Term[C](stretch, 2), core.Term[D](stretch, 3)
		if mask := stretch.Mask; mask == 0 {
			for i := 0; i < cursor.End; i++ {
				cursor.At = i
				fn((*ecs.World)(w), *es.At(i), a.At(i), b.At(i), c.At(i), d.At(i))
			}
		} else {
			for next := core.Lowest(mask); mask != 0 && cursor.End != 0; {
				i := next
				mask &= mask - 1
				cursor.At, next = i, core.Lowest(mask)
				fn((*ecs.World)(w), *es.At(i), a.At(i), b.At(i), c.At(i), d.At(i))
			}
		}
	}, core.StoreOf[A](w), core.StoreOf[B](w), core.StoreOf[C](w), core.StoreOf[D](w))
}

// UpdateRuns4 is [UpdateRuns] for the entities with all 4 components.
func UpdateRuns4[A, B, C, D any](s ecs.Scope, fn func(w *ecs.World, es []ecs.Entity, a []A, b []B, c []C, d []D), opts ...Option) {
	w := core.WorldOf(s)
	addUpdate(s, "UpdateRuns4", core.CodeOf(fn), opts, true, func(cursor *core.Cursor, stretch *core.Stretch) {
		at, n := cursor.Run()
		fn((*ecs.World)(w), stretch.Handles().Slice(at, n), core.Term[A](stretch, 0).Slice(at, n), core.Term[B](stretch, 1).Slice(at, n), core.Term[C](stretch, 2).Slice(at, n), core.Term[D](stretch, 3).Slice(at, n))
	}, core.StoreOf[A](w), core.StoreOf[B](w), core.StoreOf[C](w), core.StoreOf[D](w))
}

// visitAll calls an OnAll system for a stretch.
func visitAll[A, E any](cursor *core.Cursor, stretch *core.Stretch, fn func(*ecs.World, ecs.Entity, *A, E), w *ecs.World, ev E) {
	es, a := stretch.Handles(), core.Term[A](stretch, 0)
	if mask := stretch.Mask; mask == 0 {
		for i := 0; i < cursor.End; i++ {
			cursor.At = i
			fn(w, *es.At(i), a.At(i), ev)
		}
	} else {
		for next := core.Lowest(mask); mask != 0 && cursor.End != 0; {
			i := next
			mask &= mask - 1
			cursor.At, next = i, core.Lowest(mask)
			fn(w, *es.At(i), a.At(i), ev)
		}
	}
}

// visitChanged calls notice for each value that does not equal the one seen.
func visitChanged[A comparable](cursor *core.Cursor, stretch *core.Stretch, notice func(e ecs.Entity, now, seen *A)) {
	type B = A
	es, a, b := stretch.Handles(), core.Term[A](stretch, 0), core.Term[B](stretch, 1)
	if mask := stretch.Mask; mask == 0 {
		for i := 0; i < cursor.End; i++ {
			cursor.At = i
			if now, seen := a.At(i), b.At(i); *now != *seen {
				notice(*es.At(i), now, seen)
			}
		}
	} else {
		for next := core.Lowest(mask); mask != 0 && cursor.End != 0; {
			i := next
			mask &= mask - 1
			cursor.At, next = i, core.Lowest(mask)
			if now, seen := a.At(i), b.At(i); *now != *seen {
				notice(*es.At(i), now, seen)
			}
		}
	}
}
