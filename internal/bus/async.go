package bus

import (
	"cmp"
	"errors"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/internal/core"
)

// gathering is the PublishAsync whose handlers are being called.
type gathering struct {
	group *Task
	// depth tells its handlers from those of events that they publish.
	depth  int32
	origin *core.Build
}

// SubscribeAsync registers fn to run as a task for every E. The tasks belong to
// the subscription's scope, and outlast the subscription itself.
func SubscribeAsync[E any](s core.Scope, site core.Site, options core.Options, fn func(*Task, E) error) (sub *Subscription) {
	b := Of(core.WorldOf(s))
	sub = Subscribe(s, site, options, func(_ *ecs.World, ev E) {
		t := b.newTask(sub.Site, options, func(t *Task) error { return fn(t, ev) })
		t.subject = subject(core.Entity{}, ev)
		t.origin = b.w.Origin()
		if g := b.gathering; g.group != nil && g.depth == b.w.Depth() {
			t.group, t.origin = g.group, g.origin
			g.group.members = append(g.group.members, t)
			g.group.busy++
		}
		t.launch(t.reg.BindLike((*taskItem)(t), &sub.Reg, cmp.Or(t.origin, sub.Origin())))
	})
	return sub
}

// PublishAsync publishes ev, and returns a task that ends when its handlers have.
func PublishAsync[E any](w *core.World, ev E) *Task {
	mustHaveValue("PublishAsync", ev)
	w.MustBeSerial("PublishAsync")
	b := Of(w)
	group := &Task{b: b, site: core.Site{Kind: "PublishAsync", Name: "PublishAsync", Event: typeOf(ev)}, busy: 1}
	outer := b.gathering
	b.gathering = gathering{group, w.Depth() + 1, w.Origin()}
	Publish(w, ev)
	b.gathering = outer
	group.memberDone()
	return group
}

func (t *Task) memberDone() {
	if t.busy--; t.busy > 0 {
		return
	}
	var errs []error
	for _, member := range t.members {
		if member.failed() {
			errs = append(errs, member.err)
		}
	}
	if t.err = errors.Join(errs...); t.err == nil && t.abandoned {
		t.err = ErrCanceled
	}
	t.finish()
}
