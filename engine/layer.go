package engine

import (
	"cmp"
	"slices"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/engine/internal/batch"
)

// Layer describes one layer of a scene. The zero value, which every layer has
// unless [Scene.Layers] says otherwise, is a part of the world.
type Layer struct {
	// Screen fixes the layer to the screen, in logical units, for a HUD or a menu.
	// The camera does not affect it.
	Screen bool
	// SortY draws what is lower in the world over what is higher, by the position
	// of each entity.
	SortY bool
	// Distance makes the layer scroll less as the camera moves: 0 is the world's
	// own speed, 0.5 is half of it and 1 is none. Below 0 it is a foreground.
	Distance float64
}

// keepUnused is the number of frames for which an empty layer keeps its memory.
const keepUnused = 3600

// drawList is what one layer shows in this frame, in the order found.
type drawList struct {
	Layer
	number   int
	frame    int                  // the last one that it was used in
	toPixels components.Transform // for that frame
	items    []batch.Quad         // a negative cell stands for calls[^cell]
	order    batch.Order          // if SortY
	calls    []call
}

// call is a turn of a draw system, or of a shape or a text.
type call struct {
	painter   painter
	entity    ecs.Entity
	transform components.Transform
}

// next returns room for an item, which counts once keep is called.
func (l *drawList) next() *batch.Quad {
	if len(l.items) == cap(l.items) {
		l.items = slices.Grow(l.items, 1)
	}
	return &l.items[:len(l.items)+1][len(l.items)]
}

func (l *drawList) keep(y float64) {
	l.items = l.items[:len(l.items)+1]
	if l.SortY {
		l.order.Add(float32(y))
	}
}

func (l *drawList) addCall(p painter, e ecs.Entity, t components.Transform, y float64) {
	*l.next() = batch.Quad{Cell: batch.CellID(^len(l.calls))}
	l.calls = append(l.calls, call{p, e, t})
	l.keep(y)
}

// layers holds a scene's draw lists.
type layers struct {
	frame    int
	byNumber map[int]*drawList
	recent   [64]*drawList // of this frame, by the low bits of the number
	all      []*drawList
	unsorted bool
}

func (ls *layers) begin() {
	ls.frame++
	clear(ls.recent[:])
	ls.all = slices.DeleteFunc(ls.all, func(l *drawList) bool {
		// Many layers mean that numbers come and go, and are not worth keeping.
		unused := ls.frame - l.frame
		if unused > keepUnused || unused > 1 && len(ls.byNumber) > 1024 {
			delete(ls.byNumber, l.number)
			return true
		}
		clear(l.calls)
		l.items, l.calls = l.items[:0], l.calls[:0]
		l.order.Reset()
		return false
	})
}

func (ls *layers) sorted() []*drawList {
	if ls.unsorted {
		slices.SortFunc(ls.all, func(a, b *drawList) int { return cmp.Compare(a.number, b.number) })
		ls.unsorted = false
	}
	return ls.all
}

// layer returns the list with the given number, ready for this frame.
func (v *view) layer(number int) *drawList {
	if l := v.layers.recent[number&63]; l != nil && l.number == number {
		return l
	}
	return v.findLayer(number)
}

func (v *view) findLayer(number int) *drawList {
	ls := &v.layers
	l := ls.byNumber[number]
	if l == nil {
		l = &drawList{Layer: v.scene.Layers[number], number: number}
		ls.byNumber[number], ls.all, ls.unsorted = l, append(ls.all, l), true
	}
	if l.frame != ls.frame {
		l.frame, l.toPixels = ls.frame, v.canvas.viewport
		if !l.Screen {
			eye, jolt := v.smoother.eye, v.smoother.jolt.Scale(1-l.Distance)
			eye.Position = eye.Position.Lerp(eye.Screen.Scale(0.5), l.Distance)
			view := eye.View()
			view.X, view.Y = view.Position().Add(jolt).XY()
			l.toPixels = l.toPixels.Mul(view)
		}
	}
	ls.recent[number&63] = l
	return l
}
