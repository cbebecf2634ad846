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
	addUpdate(s, kind, core.CodeOf(fn), opts, false, func(cursor *core.Cursor) {
		for stretch, more := &cursor.Stretch, true; more; stretch, more = cursor.Advance() {
			es, a := stretch.Handles(), stretch.Data(0)
			if mask := stretch.Mask; mask == 0 {
				for i := 0; i < cursor.End; i++ {
					cursor.At = i
					fn((*ecs.World)(w), *core.At[core.Entity](es, i), core.At[A](a, i))
				}
			} else {
				for next := core.Lowest(mask); mask != 0 && cursor.End != 0; {
					i := next
					mask &= mask - 1
					cursor.At, next = i, core.Lowest(mask)
					fn((*ecs.World)(w), *core.At[core.Entity](es, i), core.At[A](a, i))
				}
			}
		}
	}, core.StoreOf[A](w))
}

// UpdateRuns is [Update] over runs, as [ecs.Query.Runs] gives them. It saves a
// call per entity in the hottest systems. A panic skips the rest of its run.
func UpdateRuns[A any](s ecs.Scope, fn func(w *ecs.World, es []ecs.Entity, a []A), opts ...Option) {
	w := core.WorldOf(s)
	addUpdate(s, "UpdateRuns", core.CodeOf(fn), opts, true, func(cursor *core.Cursor) {
		at, n := cursor.Run()
		fn((*ecs.World)(w), core.Slice[ecs.Entity](cursor.Handles(), at, n), core.Slice[A](cursor.Data(0), at, n))
	}, core.StoreOf[A](w))
}

// Update2 is [Update] for the entities with all 2 components.
func Update2[A, B any](s ecs.Scope, fn func(w *ecs.World, e ecs.Entity, a *A, b *B), opts ...Option) {
	w := core.WorldOf(s)
	addUpdate(s, "Update2", core.CodeOf(fn), opts, false, func(cursor *core.Cursor) {
		for stretch, more := &cursor.Stretch, true; more; stretch, more = cursor.Advance() {
			es, a, b := stretch.Handles(), stretch.Data(0), stretch.Data(1)
			if mask := stretch.Mask; mask == 0 {
				for i := 0; i < cursor.End; i++ {
					cursor.At = i
					fn((*ecs.World)(w), *core.At[core.Entity](es, i), core.At[A](a, i), core.At[B](b, i))
				}
			} else {
				for next := core.Lowest(mask); mask != 0 && cursor.End != 0; {
					i := next
					mask &= mask - 1
					cursor.At, next = i, core.Lowest(mask)
					fn((*ecs.World)(w), *core.At[core.Entity](es, i), core.At[A](a, i), core.At[B](b, i))
				}
			}
		}
	}, core.StoreOf[A](w), core.StoreOf[B](w))
}

// UpdateRuns2 is [UpdateRuns] for the entities with all 2 components.
func UpdateRuns2[A, B any](s ecs.Scope, fn func(w *ecs.World, es []ecs.Entity, a []A, b []B), opts ...Option) {
	w := core.WorldOf(s)
	addUpdate(s, "UpdateRuns2", core.CodeOf(fn), opts, true, func(cursor *core.Cursor) {
		at, n := cursor.Run()
		fn((*ecs.World)(w), core.Slice[ecs.Entity](cursor.Handles(), at, n), core.Slice[A](cursor.Data(0), at, n), core.Slice[B](cursor.Data(1), at, n))
	}, core.StoreOf[A](w), core.StoreOf[B](w))
}

// Update3 is [Update] for the entities with all 3 components.
func Update3[A, B, C any](s ecs.Scope, fn func(w *ecs.World, e ecs.Entity, a *A, b *B, c *C), opts ...Option) {
	w := core.WorldOf(s)
	addUpdate(s, "Update3", core.CodeOf(fn), opts, false, func(cursor *core.Cursor) {
		for stretch, more := &cursor.Stretch, true; more; stretch, more = cursor.Advance() {
			es, a, b, c := stretch.Handles(), stretch.Data(0), stretch.Data(1), stretch.Data(2)
			if mask := stretch.Mask; mask == 0 {
				for i := 0; i < cursor.End; i++ {
					cursor.At = i
					fn((*ecs.World)(w), *core.At[core.Entity](es, i), core.At[A](a, i), core.At[B](b, i), core.At[C](c, i))
				}
			} else {
				for next := core.Lowest(mask); mask != 0 && cursor.End != 0; {
					i := next
					mask &= mask - 1
					cursor.At, next = i, core.Lowest(mask)
					fn((*ecs.World)(w), *core.At[core.Entity](es, i), core.At[A](a, i), core.At[B](b, i), core.At[C](c, i))
				}
			}
		}
	}, core.StoreOf[A](w), core.StoreOf[B](w), core.StoreOf[C](w))
}

// UpdateRuns3 is [UpdateRuns] for the entities with all 3 components.
func UpdateRuns3[A, B, C any](s ecs.Scope, fn func(w *ecs.World, es []ecs.Entity, a []A, b []B, c []C), opts ...Option) {
	w := core.WorldOf(s)
	addUpdate(s, "UpdateRuns3", core.CodeOf(fn), opts, true, func(cursor *core.Cursor) {
		at, n := cursor.Run()
		fn((*ecs.World)(w), core.Slice[ecs.Entity](cursor.Handles(), at, n), core.Slice[A](cursor.Data(0), at, n), core.Slice[B](cursor.Data(1), at, n), core.Slice[C](cursor.Data(2), at, n))
	}, core.StoreOf[A](w), core.StoreOf[B](w), core.StoreOf[C](w))
}

// Update4 is [Update] for the entities with all 4 components.
func Update4[A, B, C, D any](s ecs.Scope, fn func(w *ecs.World, e ecs.Entity, a *A, b *B, c *C, d *D), opts ...Option) {
	w := core.WorldOf(s)
	addUpdate(s, "Update4", core.CodeOf(fn), opts, false, func(cursor *core.Cursor) {
		for stretch, more := &cursor.Stretch, true; more; stretch, more = cursor.Advance() {
			es, a, b, c, d := stretch.Handles(), stretch.Data(0), stretch.Data(1), stretch.Data(2), stretch.Data(3)
			if mask := stretch.Mask; mask == 0 {
				for i := 0; i < cursor.End; i++ {
					cursor.At = i
					fn((*ecs.World)(w), *core.At[core.Entity](es, i), core.At[A](a, i), core.At[B](b, i), core.At[C](c, i), core.At[D](d, i))
				}
			} else {
				for next := core.Lowest(mask); mask != 0 && cursor.End != 0; {
					i := next
					mask &= mask - 1
					cursor.At, next = i, core.Lowest(mask)
					fn((*ecs.World)(w), *core.At[core.Entity](es, i), core.At[A](a, i), core.At[B](b, i), core.At[C](c, i), core.At[D](d, i))
				}
			}
		}
	}, core.StoreOf[A](w), core.StoreOf[B](w), core.StoreOf[C](w), core.StoreOf[D](w))
}

// UpdateRuns4 is [UpdateRuns] for the entities with all 4 components.
func UpdateRuns4[A, B, C, D any](s ecs.Scope, fn func(w *ecs.World, es []ecs.Entity, a []A, b []B, c []C, d []D), opts ...Option) {
	w := core.WorldOf(s)
	addUpdate(s, "UpdateRuns4", core.CodeOf(fn), opts, true, func(cursor *core.Cursor) {
		at, n := cursor.Run()
		fn((*ecs.World)(w), core.Slice[ecs.Entity](cursor.Handles(), at, n), core.Slice[A](cursor.Data(0), at, n), core.Slice[B](cursor.Data(1), at, n), core.Slice[C](cursor.Data(2), at, n), core.Slice[D](cursor.Data(3), at, n))
	}, core.StoreOf[A](w), core.StoreOf[B](w), core.StoreOf[C](w), core.StoreOf[D](w))
}

// visitAll calls an OnAll system for some stretches.
func visitAll[A, E any](cursor *core.Cursor, fn func(*ecs.World, ecs.Entity, *A, E), w *ecs.World, ev E) {
	for stretch, more := &cursor.Stretch, true; more; stretch, more = cursor.Advance() {
		es, a := stretch.Handles(), stretch.Data(0)
		if mask := stretch.Mask; mask == 0 {
			for i := 0; i < cursor.End; i++ {
				cursor.At = i
				fn(w, *core.At[core.Entity](es, i), core.At[A](a, i), ev)
			}
		} else {
			for next := core.Lowest(mask); mask != 0 && cursor.End != 0; {
				i := next
				mask &= mask - 1
				cursor.At, next = i, core.Lowest(mask)
				fn(w, *core.At[core.Entity](es, i), core.At[A](a, i), ev)
			}
		}
	}
}

// visitChanged calls notice for each value that does not equal the one seen.
func visitChanged[A comparable](cursor *core.Cursor, notice func(e ecs.Entity, now, seen *A)) {
	type B = A
	for stretch, more := &cursor.Stretch, true; more; stretch, more = cursor.Advance() {
		if core.Same[A](stretch) {
			continue
		}
		es, a, b := stretch.Handles(), stretch.Data(0), stretch.Data(1)
		if mask := stretch.Mask; mask == 0 {
			for i := 0; i < cursor.End; i++ {
				cursor.At = i
				if now, seen := core.At[A](a, i), core.At[B](b, i); *now != *seen {
					notice(*core.At[core.Entity](es, i), now, seen)
				}
			}
		} else {
			for next := core.Lowest(mask); mask != 0 && cursor.End != 0; {
				i := next
				mask &= mask - 1
				cursor.At, next = i, core.Lowest(mask)
				if now, seen := core.At[A](a, i), core.At[B](b, i); *now != *seen {
					notice(*core.At[core.Entity](es, i), now, seen)
				}
			}
		}
	}
}
