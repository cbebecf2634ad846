package engine

import (
	"fmt"
	"math"
	"reflect"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
)

// Draw registers a draw system: on every frame, fn draws each enabled entity
// that has a T and passes the filters. The canvas has the entity's own
// coordinates. It takes its turn in the given layer like a sprite, also when the
// layer is sorted by y. It is not culled, since only fn knows how far it reaches.
//
// Like any system it ends with its scope, is replaced by Reload, and a panic in
// it is a fault that does not stop the rest.
func Draw[T any](s ecs.Scope, layer int, fn func(c *Canvas, e ecs.Entity, v *T), filters ...ecs.Filter) {
	var system *drawSystem[T]
	events.Subscribe(s, func(w *ecs.World, ev gathering) {
		if system == nil {
			system = newDrawSystem(w, func(*T) int { return layer }, fn, filters...)
		}
		system.gather(ev.view)
	})
}

// EachFrame registers a draw system that is called once per frame, with the
// coordinates of the layer. In a layer that is sorted by y it draws on top.
func EachFrame(s ecs.Scope, layer int, fn func(c *Canvas)) {
	events.Subscribe(s, func(_ *ecs.World, ev gathering) {
		ev.view.layer(layer).addCall(frameSystem(fn), ecs.Entity{}, components.Identity(), math.Inf(1))
	})
}

// gathering asks the draw systems to enter their turns in a frame. Being its
// subscribers gives them the order and the lifetime of all other systems.
type gathering struct{ view *view }

type painter interface {
	paint(c *Canvas, e ecs.Entity)
	name() string
}

type frameSystem func(c *Canvas)

func (fn frameSystem) paint(c *Canvas, _ ecs.Entity) { fn(c) }
func (fn frameSystem) name() string                  { return "EachFrame " + funcName(fn) }

type drawSystem[T any] struct {
	query *ecs.Query[T]
	store *ecs.Store[T]
	layer func(*T) int
	fn    func(*Canvas, ecs.Entity, *T)
}

func newDrawSystem[T any](w *ecs.World, layer func(*T) int, fn func(*Canvas, ecs.Entity, *T), filters ...ecs.Filter) *drawSystem[T] {
	return &drawSystem[T]{ecs.NewQuery[T](w, filters...), ecs.StoreOf[T](w), layer, fn}
}

func (d *drawSystem[T]) gather(v *view) {
	d.query.Each(func(e ecs.Entity, value *T) {
		var t components.Transform
		v.poses.read(e, &t)
		v.smoother.smooth(e, &t)
		v.layer(d.layer(value)).addCall(d, e, t, t.Y)
	})
}

func (d *drawSystem[T]) paint(c *Canvas, e ecs.Entity) {
	if value := d.store.Get(e); value != nil { // unless an earlier draw system removed it
		d.fn(c, e, value)
	}
}

func (d *drawSystem[T]) name() string {
	return fmt.Sprintf("Draw[%v] %s", reflect.TypeFor[T](), funcName(d.fn))
}

func (v *view) playCall(c *call) {
	defer func() {
		if value := recover(); value != nil {
			v.game.reportPanic(c.painter.name(), c.entity, value)
		}
	}()
	v.canvas.Transform = c.transform
	c.painter.paint(v.canvas, c.entity)
}
