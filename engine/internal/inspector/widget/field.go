package widget

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
)

// editor is the one text field that has the keyboard. It keeps it until Enter,
// Escape or a click elsewhere, even if the field is no longer shown, so that the
// rest of what is being typed never falls through to the game.
type editor struct {
	id       string
	text     []rune
	caret    int
	selected bool // all of it, so that typing replaces it
	changed  bool

	// ended is the field that lost the keyboard in this update, and how.
	ended              string
	entered, cancelled bool
}

func (e *editor) begin(in *Input) {
	e.ended, e.entered, e.cancelled = "", false, false
	if e.id == "" {
		return
	}
	e.insert(in)
	for _, key := range in.Keys {
		e.press(key)
	}
	if e.entered || e.cancelled || in.Click {
		e.ended, e.id = e.id, ""
	}
}

func (e *editor) insert(in *Input) {
	if len(in.Runes) > 0 {
		e.erase(e.caret, e.caret)
		e.text = slices.Insert(e.text, e.caret, in.Runes...)
		e.caret, in.Runes = e.caret+len(in.Runes), nil
	}
}

// erase removes the selection if there is one, or else the given runes.
func (e *editor) erase(from, to int) {
	if e.selected {
		from, to = 0, len(e.text)
	}
	from, to = max(from, 0), min(to, len(e.text))
	e.text, e.caret, e.selected, e.changed = slices.Delete(e.text, from, to), from, false, true
}

func (e *editor) move(to int) { e.caret, e.selected = min(max(to, 0), len(e.text)), false }

func (e *editor) press(key ebiten.Key) {
	switch key {
	case ebiten.KeyEnter, ebiten.KeyNumpadEnter:
		e.entered = true
	case ebiten.KeyEscape:
		e.cancelled = true
	case ebiten.KeyBackspace:
		e.erase(e.caret-1, e.caret)
	case ebiten.KeyDelete:
		e.erase(e.caret, e.caret+1)
	case ebiten.KeyArrowLeft:
		e.move(e.caret - 1)
	case ebiten.KeyArrowRight:
		e.move(e.caret + 1)
	case ebiten.KeyHome:
		e.move(0)
	case ebiten.KeyEnd:
		e.move(len(e.text))
	}
}

// Typing reports whether a field has the keyboard, or had it in this update.
func (u *UI) Typing() bool { return u.edit.id != "" || u.edit.ended != "" }

// Entered returns the field in which Enter ended a change in this update, and
// its text. The id is empty if there is none.
func (u *UI) Entered() (id, text string) {
	if e := &u.edit; e.entered && e.changed {
		return e.ended, string(e.text)
	}
	return "", ""
}

// Blur takes the keyboard from the field that has it.
func (u *UI) Blur() { u.edit = editor{} }

// Field shows a value that a click starts to edit, beginning with the text that
// exact returns. [UI.Entered] gives the result.
func (u *UI) Field(r Rect, id, shown string, c Color, exact func() string) {
	e := &u.edit
	if u.Clicked(r) {
		if e.ended == id { // a second click keeps the text
			e.id, e.selected = id, false
		} else {
			text := []rune(exact())
			*e = editor{id: id, text: text, caret: len(text), selected: true}
		}
		e.insert(&u.in)
	}
	if e.id == id {
		u.editing(r)
		return
	}
	u.Fill(r, Well)
	u.Highlight(r, false)
	r = r.Inset(4, 0)
	u.Text(&r, shown, c)
}

// Search is a field that changes query as it is typed in, and reports whether it
// did. Escape empties it.
func (u *UI) Search(r Rect, hint string, query *string) bool {
	before, e := *query, &u.edit
	switch {
	case e.ended == hint && e.cancelled:
		*query = ""
	case e.ended == hint, e.id == hint:
		*query = string(e.text)
	}
	shown, c := *query, Ink
	if shown == "" {
		shown, c = hint, Faint
	}
	u.Field(r, hint, shown, c, func() string { return *query })
	return *query != before
}

func (u *UI) editing(r Rect) {
	e := &u.edit
	u.Fill(r, Blue)
	u.Fill(r.Inset(1, 1), Well)
	r = r.Inset(4, 0)
	from, width := e.caret, 0.0
	for from > 0 && width+u.font.advance(e.text[from-1]) < float64(r.W-fontSize) {
		from--
		width += u.font.advance(e.text[from])
	}
	if e.selected {
		u.Fill(Rect{r.X, r.Y + 2, int(width), r.H - 4}, Chosen)
	}
	u.Fill(Rect{r.X + int(width), r.Y + 2, 1, r.H - 4}, Ink)
	u.Text(&r, string(e.text[from:min(from+r.W, len(e.text))]), Ink)
}
