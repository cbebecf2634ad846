package inspector

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/engine/internal/inspector/widget"
)

// fields shows the selected entity's components. It reads them afresh in every
// update, and so never writes to one that has gone.
type fields struct {
	entity  ecs.Entity
	flipped map[string]bool // the paths that are not folded as they are at first
	lines   []line
	list    widget.List
	problem string // with the last edit
}

type line struct {
	value
	depth       int
	cells       []value // what is shown beside the name
	folds, open bool
}

const (
	fieldPrefix = "field "
	// labelledCell is the width from which a coordinate has room for its name.
	labelledCell = 56
)

func (f *fields) id(v value) string { return fmt.Sprint(fieldPrefix, f.entity, v.path) }

func (f *fields) read(w *ecs.World) {
	clear(f.lines)
	f.lines = f.lines[:0]
	for _, c := range componentsOf(w, f.entity) {
		f.add(componentValue(c), 0, originOf(c.Type()) != ofModule)
	}
}

func (f *fields) add(v value, depth int, openAtFirst bool) {
	l := line{value: v.followed(), depth: depth}
	if l.size() == 0 {
		l.cells = []value{l.value}
	} else if l.cells = coordinates(l.value); l.cells == nil {
		l.folds, l.open = true, openAtFirst != f.flipped[v.path]
	}
	f.lines = append(f.lines, l)
	if l.open {
		for _, part := range l.parts() {
			f.add(part, depth+1, false)
		}
	}
}

// coordinates returns the fields of a point or a colour, which share a line, or nil.
func coordinates(v value) []value {
	if v.Kind() != reflect.Struct || v.NumField() > 4 {
		return nil
	}
	parts := v.parts()
	if slices.ContainsFunc(parts, func(p value) bool { return len(p.name) > 1 || !p.number() }) {
		return nil
	}
	return parts
}

// commit writes what Enter has just ended.
func (f *fields) commit(u *widget.UI, s *subject) {
	id, text := u.Entered()
	if !strings.HasPrefix(id, fieldPrefix) {
		return
	}
	f.read(s.world)
	f.problem = "Nothing was written: the field is gone."
	for _, l := range f.lines {
		for _, v := range l.cells {
			if f.id(v) != id || v.locked || !v.number() && v.Kind() != reflect.String {
				continue
			}
			f.problem = ""
			if err := v.set(text); err != nil {
				f.problem = err.Error()
			}
			return
		}
	}
}

func (f *fields) layout(in *Inspector, r widget.Rect) {
	u, s := &in.ui, in.subject
	if f.entity != s.selected {
		f.entity, f.list, f.problem = s.selected, widget.List{}, ""
	}
	title, closed := heading(u, &r)
	if closed {
		s.selected = ecs.Entity{}
	}
	u.Label(&title, f.entity.String(), widget.Amber)
	if button := title.Right(u.Width("Its events") + 12); u.Button(&button, "Its events", false) {
		in.tab = eventsTab
		s.log.filter(f.entity.String())
	}
	title.Right(widget.Pad)
	summarise(u, title, s.world, f.entity)
	for _, text := range slices.Backward(u.Wrap(f.problem, r.W-2*widget.Pad)) {
		row := r.Bottom(widget.Row)
		u.Fill(row, widget.Red.Alpha(0x28))
		row = row.Inset(widget.Pad, 0)
		u.Text(&row, text, widget.Red)
	}
	f.read(s.world)
	for i, row := range u.Rows(&f.list, r, len(f.lines)) {
		f.row(in, row, &f.lines[i])
	}
}

func (f *fields) row(in *Inspector, row widget.Rect, l *line) {
	u, colour := &in.ui, widget.Faint
	if l.depth == 0 {
		colour = widget.Ink
		u.Fill(widget.Rect{X: row.X, Y: row.Y, W: row.W, H: 1}, widget.Rule)
		u.Fill(row, widget.Hover.Alpha(0x08))
	}
	r := row.Inset(widget.Pad, 0)
	name := r.Left(r.W * 36 / 100)
	name.Left(min(max(l.depth-1, 0)*widget.ArrowWidth+min(l.depth, 1)*widget.Pad, name.W/2))
	if l.folds {
		u.Highlight(row, false)
		u.Arrow(&name, l.open)
		if u.Clicked(row) {
			if f.flipped == nil {
				f.flipped = map[string]bool{}
			}
			f.flipped[l.path] = !f.flipped[l.path]
		}
		u.TextRight(&r, l.summary(), widget.Faint.Alpha(0xa0))
	} else {
		name.Left(widget.ArrowWidth)
	}
	if l.folds || l.Kind() == reflect.Struct && l.NumField() == 0 {
		name.W += r.W
	}
	u.Text(&name, l.name, colour)
	for i, v := range l.cells {
		cell := r.Left(r.W / (len(l.cells) - i))
		if v.path != l.path {
			cell.Left(min(i, 1) * 4)
			if cell.W >= labelledCell {
				letter := cell.Left(13)
				u.Text(&letter, v.name, widget.Faint)
			}
		}
		f.cell(in, cell, v)
	}
}

func (l *line) summary() string {
	switch n := l.size(); {
	case l.Kind() == reflect.Struct && l.depth == 0:
		return strings.TrimSuffix(l.Type().String(), "."+l.Type().Name())
	case l.Kind() == reflect.Struct:
		return typeName(l.Type())
	case n <= maxElements:
		return fmt.Sprintf("length %d", n)
	case l.Kind() == reflect.Map:
		return fmt.Sprintf("length %d, too long to list", n)
	default:
		return fmt.Sprintf("the first %d of %d", maxElements, n)
	}
}

func (f *fields) cell(in *Inspector, r widget.Rect, v value) {
	u := &in.ui
	e, isEntity := v.entity()
	switch kind := v.Kind(); {
	case isEntity:
		in.link(&r, e)
	case kind == reflect.Bool:
		f.checkBox(u, r, v)
	case v.number() || kind == reflect.String:
		colour := widget.Blue
		if kind == reflect.String {
			colour = widget.Green
		} else if _, named := reflect.TypeAssert[fmt.Stringer](v.Value); named && !v.duration() {
			note := r.Right(r.W/2).Inset(widget.Pad, 0)
			u.Text(&note, fmt.Sprint(v.Interface()), widget.Faint) // fmt survives a String that panics
		}
		if v.locked {
			u.Text(&r, v.brief(), widget.Faint)
		} else {
			u.Field(widget.Rect{X: r.X, Y: r.Y + 2, W: r.W, H: r.H - 3}, f.id(v), v.brief(), colour, v.exact)
		}
	case kind == reflect.Struct:
	case v.CanComplex():
		u.Text(&r, fmt.Sprint(v.Complex()), widget.Faint)
	case kind == reflect.Slice || kind == reflect.Map || kind == reflect.Array:
		u.Text(&r, "empty", widget.Faint)
	case v.IsNil():
		u.Text(&r, "nil", widget.Faint)
	default:
		u.Text(&r, v.Type().String(), widget.Faint)
	}
}

func (f *fields) checkBox(u *widget.UI, r widget.Rect, v value) {
	if !v.locked {
		if u.Clicked(r) {
			v.SetBool(!v.Bool())
			v.written()
		}
		box := r.Left(12).Inset(0, 4)
		r.Left(6)
		u.Fill(box, widget.Faint)
		u.Fill(box.Inset(1, 1), widget.Well)
		if v.Bool() {
			u.Fill(box.Inset(3, 3), widget.Blue)
		}
	}
	u.Text(&r, fmt.Sprint(v.Bool()), widget.Faint)
}
