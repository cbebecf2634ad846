package collision_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/collision"
)

type (
	vec      = components.Vec2
	collider = components.Collider
	position = components.Position
)

const step = time.Second / 50

func v(x, y float64) vec { return components.V(x, y) }

// failer is what testing.T and rapid.T share.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

// A rig is a world with the module, which records its events.
type rig struct {
	*ecs.World
	*collision.Space
	t     failer
	heard []event
}

type event struct {
	kind string
	components.Contact
}

func newRig(t failer) *rig {
	w := ecs.NewWorld()
	r := &rig{World: w, Space: collision.Of(w), t: t}
	r.install("collision", collision.Module)
	r.install("record", func(m *systems.Module) {
		events.Subscribe(m, func(_ *ecs.World, c components.CollisionEnter) {
			r.heard = append(r.heard, event{"enter", components.Contact(c)})
		})
		events.Subscribe(m, func(_ *ecs.World, c components.CollisionStay) {
			r.heard = append(r.heard, event{"stay", components.Contact(c)})
		})
		events.Subscribe(m, func(_ *ecs.World, c components.CollisionExit) {
			r.heard = append(r.heard, event{"exit", components.Contact{Entity: c.Entity, Other: c.Other, Layer: c.Layer}})
		})
	})
	return r
}

func (r *rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatalf("%v", err)
	}
}

func (r *rig) install(name string, setup func(*systems.Module)) {
	r.must(systems.Install(r.World, name, setup))
}

// tick runs n ticks, and keeps the events of the last.
func (r *rig) tick(n int) {
	r.t.Helper()
	for range n {
		r.heard = r.heard[:0]
		r.must(systems.Tick(r.World, step))
	}
}

func (r *rig) at(e ecs.Entity) vec { return ecs.Get[position](r.World, e).Vec() }

func (r *rig) put(e ecs.Entity, x, y float64) { *ecs.Get[position](r.World, e) = position(v(x, y)) }

func (r *rig) ball(x, y, radius float64, more ...any) ecs.Entity {
	return r.Spawn(append(more, position(v(x, y)), collider{Radius: radius})...)
}

// both names the two events of a pair.
func both(kind string, a, b ecs.Entity) []string {
	if a.Index() > b.Index() {
		a, b = b, a
	}
	return []string{fmt.Sprint(kind, " ", a, " ", b), fmt.Sprint(kind, " ", b, " ", a)}
}

// expect runs a tick, which must publish just these events.
func (r *rig) expect(pairs ...[]string) {
	r.t.Helper()
	r.tick(1)
	var got []string
	for _, ev := range r.heard {
		got = append(got, fmt.Sprint(ev.kind, " ", ev.Entity, " ", ev.Other))
	}
	if want := slices.Concat(pairs...); !slices.Equal(got, want) {
		r.t.Fatalf("events are %q, want %q", got, want)
	}
}

func near(t *testing.T, what string, got, want vec) {
	t.Helper()
	if !got.Near(want, 1e-5) {
		t.Fatalf("%s is %v, want %v", what, got, want)
	}
}
