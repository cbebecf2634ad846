package widget

import "image"

// Rect is an area in units. Layout cuts pieces off its sides.
type Rect struct{ X, Y, W, H int }

// Top cuts off and returns the top h of r, or all that is left.
func (r *Rect) Top(h int) Rect {
	h = min(h, r.H)
	r.Y, r.H = r.Y+h, r.H-h
	return Rect{r.X, r.Y - h, r.W, h}
}

// Bottom is [Rect.Top] for the bottom.
func (r *Rect) Bottom(h int) Rect {
	h = min(h, r.H)
	r.H -= h
	return Rect{r.X, r.Y + r.H, r.W, h}
}

// Left is [Rect.Top] for the left side.
func (r *Rect) Left(w int) Rect {
	w = min(w, r.W)
	r.X, r.W = r.X+w, r.W-w
	return Rect{r.X - w, r.Y, w, r.H}
}

// Right is [Rect.Top] for the right side.
func (r *Rect) Right(w int) Rect {
	w = min(w, r.W)
	r.W -= w
	return Rect{r.X + r.W, r.Y, w, r.H}
}

// Inset returns r without a margin.
func (r Rect) Inset(x, y int) Rect { return Rect{r.X + x, r.Y + y, max(r.W-2*x, 0), max(r.H-2*y, 0)} }

func (r Rect) holds(p image.Point) bool {
	return p.X >= r.X && p.X < r.X+r.W && p.Y >= r.Y && p.Y < r.Y+r.H
}
