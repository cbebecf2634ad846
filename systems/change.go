package systems

import (
	"reflect"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/internal/core"
)

// Change calls fn once per tick, after Update, for each T that differs from the
// value that this system last saw: at first, the one after Awake and Load. It
// notices writes through pointers, and runs while the world is paused. A value
// with a NaN in it fires once, not for ever.
func Change[T comparable](s ecs.Scope, fn func(w *ecs.World, e ecs.Entity, c *T, old T), opts ...Option) {
	w, options := core.WorldOf(s), collect("Change", opts, "Where")
	options.WhilePaused = true
	store := core.StoreOf[T](w)
	p := newPass(w, changePhase, options, core.Site{Kind: "Change", Component: reflect.TypeFor[T](), Code: core.CodeOf(fn)})
	p.sparse = true
	if !p.register(s) {
		return
	}
	watch := core.NewWatch(&p.Ordered, store)
	p.query = w.NewQuery(options.Filters, store, watch.Seen())
	notice := func(e ecs.Entity, now, seen *T) {
		old, value := *seen, *now
		if same := value; same == value {
			*seen = value
		} else if core.SameBits(now, seen) {
			return
		} else {
			// A value with a NaN equals nothing, so it goes by its bytes.
			watch.See(core.AddressOf(seen), core.AddressOf(now))
		}
		if w.Trace() != nil {
			w.Guard(&p.Site, e, func() { fn((*ecs.World)(w), e, now, old) })
		} else {
			fn((*ecs.World)(w), e, now, old)
		}
	}
	p.visit = func(cursor *core.Cursor, stretch *core.Stretch) {
		if !core.Same[T](stretch) {
			visitChanged(cursor, stretch, notice)
		}
	}
	p.Reg.Start()
}
