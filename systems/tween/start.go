package tween

import (
	"fmt"
	"reflect"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
)

// Handle refers to a started tween. It is plain data, and stays good in a
// component across a save. The zero Handle is done.
type Handle struct{ id uint64 }

// Finished is published when a tween has written its last value. It is not
// published for one that was cancelled or replaced, or lost its component.
type Finished struct {
	Entity ecs.Entity
	Tween  Handle
}

// Target returns the entity that was tweened.
func (f Finished) Target() ecs.Entity { return f.Entity }

// Key returns the tween's handle.
func (f Finished) Key() Handle { return f.Tween }

// Start runs t on e. When it begins, it replaces the tween that was changing the
// same field of e. It waits while e is disabled, and ends with e or with the
// component. On a dead entity Start returns the zero Handle.
//
// Start panics if [Module] is not installed, the field is unknown or of another
// type, or e lacks the component.
func Start[V Value](w *ecs.World, e ecs.Entity, t Tween[V]) Handle {
	return start(w, e, &t.plan, reflect.TypeFor[V]())
}

func start(w *ecs.World, e ecs.Entity, p *plan, value reflect.Type) Handle {
	table := &ecs.Resource[fields](w).table
	slot := table.Slot(p.field)
	f := slot.Value()
	switch {
	case table.Slot(positionField).Value() == nil:
		panic(`tween: Start needs the module; call systems.Install(w, "tween", tween.Module) first`)
	case f == nil:
		panic(unknownField(w, p.field))
	case f.value != value:
		panic(fmt.Sprintf("tween: the field %q is a %v, but To got a %v; pass a %[2]v", p.field, f.value, value))
	}
	if provide(w, e, p.field); !w.Alive(e) {
		return Handle{}
	}
	if _, ok := f.read(e); !ok {
		panic(fmt.Sprintf("tween: %v has no %v for %q to change; add it before Start", e, f.holder, p.field))
	}

	all := ecs.Resource[tweens](w)
	all.lastID++
	all.list = append(all.list, running{id: all.lastID, entity: e, plan: *p, elapsed: -p.delay, slot: slot})
	if r := &all.list[len(all.list)-1]; p.delay == 0 && all.begin(r, f) {
		f.write(e, r.plan.from)
	}
	return Handle{all.lastID}
}

func unknownField(w *ecs.World, name string) string {
	known := ecs.Resource[fields](w).table.Names()
	return fmt.Sprintf("tween: no field is named %q; register it with Field, or use one of %q", name, known)
}

// Done reports whether the tween has ended, in whatever way.
func (h Handle) Done(w *ecs.World) bool {
	r := ecs.Resource[tweens](w).find(h.id)
	return r == nil || !w.Alive(r.entity)
}

// Cancel stops the tween and leaves the value where it is.
func (h Handle) Cancel(w *ecs.World) {
	all := ecs.Resource[tweens](w)
	if r := all.find(h.id); r != nil {
		all.end(r)
	}
}

// Wait suspends the task until the tween is [Handle.Done]. To wait for a RealTime
// tween during a pause, start the task with systems.WhilePaused.
func (h Handle) Wait(t *events.Task) {
	t.Until(func() bool { return h.Done(t.World()) })
}
