// Package widget is the inspector's user interface. Each update lays all of it
// out afresh as a list of marks, which needs no display, and each frame paints
// the latest list.
package widget

import "image"

// Mark is a text in a box or, without Text, a filled box.
type Mark struct {
	Box   Rect
	Text  string
	Color Color
}

// UI lays out widgets and tells them of the input.
type UI struct {
	// Marks is the picture so far, from the back to the front.
	Marks []Mark

	in      Input
	pointer image.Point // in units
	scale   float64     // pixels to a unit
	font    font
	edit    editor
}

// Begin starts a layout, with scale pixels to a unit.
func (u *UI) Begin(in Input, scale float64) {
	u.in, u.scale, u.Marks = in, scale, u.Marks[:0]
	u.pointer = image.Pt(int(float64(in.Pointer.X)/scale), int(float64(in.Pointer.Y)/scale))
	u.font.resize(scale)
	u.edit.begin(&u.in)
}

// Over reports whether the pointer is in r.
func (u *UI) Over(r Rect) bool { return r.holds(u.pointer) }

// Clicked reports whether r was clicked. A click goes to the first who asks.
func (u *UI) Clicked(r Rect) bool {
	if !u.in.Click || !u.Over(r) {
		return false
	}
	u.in.Click = false
	return true
}

// Fill paints r.
func (u *UI) Fill(r Rect, c Color) {
	if r.W > 0 && r.H > 0 {
		u.Marks = append(u.Marks, Mark{Box: r, Color: c})
	}
}

// Width returns the width of s.
func (u *UI) Width(s string) int { return u.font.width(s) }

// Text writes as much of s as fits at the left of r, and cuts it off r with a gap.
func (u *UI) Text(r *Rect, s string, c Color) {
	s, width := u.font.fit(s, r.W)
	u.write(r.Left(width), s, c)
}

// TextRight is [UI.Text] at the right of r.
func (u *UI) TextRight(r *Rect, s string, c Color) {
	s, width := u.font.fit(s, r.W)
	u.write(r.Right(width), s, c)
}

// Label is [UI.Text] followed by a gap.
func (u *UI) Label(r *Rect, s string, c Color) {
	u.Text(r, s, c)
	r.Left(Pad)
}

// Column cuts a width off the right of r, and writes s at the right of that.
func (u *UI) Column(r *Rect, width int, s string, c Color) {
	cell := r.Right(width)
	u.TextRight(&cell, s, c)
}

func (u *UI) write(box Rect, s string, c Color) {
	if s != "" && box.H >= fontSize {
		u.Marks = append(u.Marks, Mark{box, s, c})
	}
}

// Note fills r with faint text, such as why a list is empty.
func (u *UI) Note(r Rect, s string) {
	r = r.Inset(Pad, 4)
	for _, text := range u.Wrap(s, r.W) {
		line := r.Top(Row)
		u.Text(&line, text, Faint)
	}
}

// Wrap breaks s into lines that fit a width, between words where it can.
func (u *UI) Wrap(s string, width int) []string { return u.font.wrap(s, width) }

// Button cuts a button off the left of r, lit if on, and reports a click on it.
func (u *UI) Button(r *Rect, label string, on bool) bool {
	box := r.Left(u.Width(label)+12).Inset(0, max(r.H-Row, 0)/2)
	r.Left(3)
	if on {
		u.Fill(box, Chosen)
	} else {
		u.Fill(box, Rule)
	}
	if u.Over(box) {
		u.Fill(box, Hover)
	}
	inside := box.Inset(6, 0)
	u.Text(&inside, label, Ink)
	return u.Clicked(box)
}

// Link is a [UI.Label] that reports a click on it.
func (u *UI) Link(r *Rect, s string) bool {
	box := Rect{r.X, r.Y, min(u.Width(s), r.W), r.H}
	if u.Over(box) {
		u.Fill(Rect{box.X, box.Y + box.H - 3, box.W, 1}, Blue)
	}
	u.Label(r, s, Blue)
	return u.Clicked(box)
}

// Highlight paints the back of a row that can be chosen.
func (u *UI) Highlight(r Rect, chosen bool) {
	if chosen {
		u.Fill(r, Chosen)
	} else if u.Over(r) {
		u.Fill(r, Hover)
	}
}

// Arrow cuts the sign of something that unfolds off the left of r.
func (u *UI) Arrow(r *Rect, open bool) {
	box := r.Left(ArrowWidth)
	x, y := box.X+3, box.Y+box.H/2
	for i := range 4 {
		if open {
			u.Fill(Rect{x - 1 + i, y - 2 + i, 7 - 2*i, 1}, Faint)
		} else {
			u.Fill(Rect{x + 1 + i, y - 4 + i, 1, 7 - 2*i}, Faint)
		}
	}
}

// ArrowWidth is what [UI.Arrow] takes, and one level of indentation.
const ArrowWidth = 14
