package widget

import (
	"iter"
	"math"
)

const (
	wheelRows = 3
	// ScrollBarWidth is what a list that scrolls takes from its rows.
	ScrollBarWidth = 8
)

// List is how far a list of rows is scrolled.
type List struct {
	first, shown float64
	dragging     bool
}

// Show scrolls until row i is in sight in r. It ignores a negative i.
func (l *List) Show(r Rect, i int) {
	if i >= 0 {
		l.first = min(max(l.first, float64(i+1-r.H/Row)), float64(i))
	}
}

// Rows yields the index and the box of those of n rows that show in r, so a long
// list costs no more than a short one.
func (u *UI) Rows(l *List, r Rect, n int) iter.Seq2[int, Rect] {
	l.shown = float64(r.H / Row)
	hidden := max(float64(n)-l.shown, 0)
	if u.Over(r) {
		l.first -= u.in.Wheel * wheelRows
	}
	l.first = min(max(l.first, 0), hidden)
	if hidden > 0 && r.H > Row {
		u.scrollBar(l, r.Right(ScrollBarWidth), hidden)
	}
	return func(yield func(int, Rect) bool) {
		for i := int(math.Round(l.first)); i < n && r.H >= Row; i++ {
			if !yield(i, r.Top(Row)) {
				return
			}
		}
	}
}

func (u *UI) scrollBar(l *List, track Rect, hidden float64) {
	length := min(max(int(float64(track.H)*l.shown/(l.shown+hidden)), Row), track.H)
	travel := float64(max(track.H-length, 1))
	if l.dragging = u.Clicked(track) || l.dragging && u.in.Held; l.dragging {
		l.first = hidden * min(max(float64(u.pointer.Y-track.Y-length/2)/travel, 0), 1)
	}
	u.Fill(Rect{track.X + 2, track.Y + int(travel*l.first/hidden), ScrollBarWidth - 4, length}, Faint.Alpha(0x80))
}
