package ui

import (
	"time"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/engine"
	"github.com/tendon/tendon/engine/sound"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/input"
)

// An Item is one choice of a menu.
type Item struct {
	Label  string
	Choose func(w *ecs.World)
	Adjust func(w *ecs.World, by float64)                      // if set, left and right call it with -1 and 1
	Detail func(c *engine.Canvas, at components.Vec2, on bool) // if set, it draws the item in place of the label
}

// A Menu is a row or a column of items, worked by keys, pointer or gamepad. A scene has at most one.
type Menu struct {
	At, Step, Size components.Vec2 // the middle of the first item, the way to the next, and how large each is
	Delay          time.Duration   // how long it ignores input, in case the trigger is still being pressed
	Items          []Item
	Back           func(w *ecs.World)
}

// cursor is a menu's state, and a resource. It is not saved, so a restored menu is on its first item.
type cursor struct {
	_       struct{} `save:"-"`
	Item    int
	Pointer components.Vec2
}

// Show registers the menu on a module. Decor draws what goes with it; both hide while another scene covers them.
func (menu Menu) Show(m *systems.Module, decor func(c *engine.Canvas)) {
	cur := ecs.Resource[cursor](m.World())
	systems.EachTick(m, func(w *ecs.World) {
		before := cur.Item
		menu.point(w, cur)
		if systems.Now(w) > menu.Delay {
			menu.press(w, cur)
		}
		if cur.Item != before {
			sound.Play(w, "sounds/click.wav")
		}
	})
	engine.EachFrame(m, Layer, func(c *engine.Canvas) {
		if OnTop(c) {
			decor(c)
			menu.draw(c, cur.Item)
		}
	})
}

// OnTop reports whether no other scene covers the one that is being drawn.
func OnTop(c *engine.Canvas) bool { return engine.Of(c.World()).World() == c.World() }

func (menu Menu) place(item int) components.Vec2 { return menu.At.Add(menu.Step.Scale(float64(item))) }

// under returns the item at a point, or -1.
func (menu Menu) under(p components.Vec2) int {
	for i := range menu.Items {
		if off := p.Sub(menu.place(i)).Abs(); off.X <= menu.Size.X/2 && off.Y <= menu.Size.Y/2 {
			return i
		}
	}
	return -1
}

// point follows the pointer when it moves, so that one lying still never fights the keys.
func (menu Menu) point(w *ecs.World, cur *cursor) {
	p := input.Pointer(w)
	moved := p != cur.Pointer && !cur.Pointer.IsZero()
	if i := menu.under(p); i >= 0 && (moved || input.Player(w, 0).Pressed(Click)) {
		cur.Item = i
	}
	cur.Pointer = p
}

func (menu Menu) press(w *ecs.World, cur *cursor) {
	in, n := input.Player(w, 0), len(menu.Items)
	previous, next := Up, Down
	if menu.Step.X != 0 {
		previous, next = Left, Right
	}
	item := menu.Items[cur.Item%n]
	clicked := in.Pressed(Click) && menu.under(cur.Pointer) >= 0
	switch {
	case in.Pressed(previous):
		cur.Item = (cur.Item + n - 1) % n
	case in.Pressed(next):
		cur.Item = (cur.Item + 1) % n
	case item.Adjust != nil && (in.Pressed(Left) || clicked && cur.Pointer.X < menu.At.X+menu.Size.X/4):
		item.Adjust(w, -1)
	case item.Adjust != nil && (in.Pressed(Right) || clicked):
		item.Adjust(w, 1)
	case item.Choose != nil && (in.Pressed(Confirm) || clicked):
		sound.Play(w, "sounds/click.wav", sound.Pitch(1.5))
		item.Choose(w)
	case menu.Back != nil && in.Pressed(Back):
		menu.Back(w)
	}
}

func (menu Menu) draw(c *engine.Canvas, current int) {
	for i, item := range menu.Items {
		at, on := menu.place(i), i == current
		rgb, edge := uint32(Mist), .2
		if on {
			rgb, edge = Amber, 1
		}
		Panel(c, at.X, at.Y, menu.Size.X, menu.Size.Y, rgb, edge)
		if item.Detail != nil {
			item.Detail(c, at, on)
		} else {
			Write(c, at.X, at.Y, Centred, 24, Highlight(on), item.Label)
		}
	}
}

// Highlight is the colour of an item's text.
func Highlight(on bool) uint32 {
	if on {
		return Amber
	}
	return Paper
}
