package inspector

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/engine/internal/inspector/widget"
)

// keptFaults is how many sites are listed. A new one pushes out the oldest.
const keptFaults = 100

// faults is the game's failures, the newest site first.
type faults struct {
	list            []*fault
	chosen          *fault
	rows, stackRows widget.List
}

// fault is the first failure of a site. It holds text only, so as not to keep a
// closed world in memory.
type fault struct {
	site, cause, message, stack string
	count                       int
}

// Report notes a failure at a site. Call it while the inspector is closed too.
func (in *Inspector) Report(site string, err error) {
	f, count := &in.faults, 1
	var details *ecs.Fault
	if errors.As(err, &details) {
		count = details.Count
	}
	if i := slices.IndexFunc(f.list, func(old *fault) bool { return old.site == site }); i >= 0 {
		f.list[i].count += count
		return
	}
	fresh := &fault{site: site, cause: err.Error(), message: err.Error(), count: count}
	if details != nil {
		fresh.cause, fresh.stack = fmt.Sprint(details.Value), details.Stack
	}
	f.list = slices.Insert(f.list[:min(len(f.list), keptFaults-1)], 0, fresh)
}

func (f *faults) layout(u *widget.UI, r widget.Rect) {
	if len(f.list) == 0 {
		u.Note(r, "No system, handler or task has failed.")
		return
	}
	list, details := split(r, f.chosen != nil, 12)
	if list.H > 0 {
		f.layoutList(u, list)
	}
	if details.H > 0 && f.chosen != nil {
		f.layoutChosen(u, details)
	}
}

func (f *faults) layoutList(u *widget.UI, r widget.Rect) {
	bar := searchBar(&r)
	if button := bar.Right(u.Width("Clear") + 12); u.Button(&button, "Clear", false) {
		*f = faults{}
	}
	u.Text(&bar, "Click a fault for its stack", widget.Faint)
	for i, row := range u.Rows(&f.rows, r, len(f.list)) {
		one := f.list[i]
		u.Highlight(row, one == f.chosen)
		if u.Clicked(row) {
			f.chosen, f.stackRows = one, widget.List{}
		}
		row = row.Inset(widget.Pad, 0)
		u.TextRight(&row, fmt.Sprint(one.count, "×"), widget.Faint)
		row.Right(widget.Pad)
		u.Label(&row, one.cause, widget.Red)
		if one.site != one.cause {
			u.Text(&row, one.site, widget.Faint)
		}
	}
}

func (f *faults) layoutChosen(u *widget.UI, r widget.Rect) {
	title, closed := heading(u, &r)
	u.Text(&title, "The first failure", widget.Ink)
	type stackLine struct {
		text   string
		colour widget.Color
		indent int
	}
	var lines []stackLine
	add := func(text string, colour widget.Color, indent int) {
		for _, part := range u.Wrap(text, r.W-3*widget.Pad-indent) {
			lines = append(lines, stackLine{part, colour, indent})
		}
	}
	add(f.chosen.message, widget.Red, 0)
	for _, text := range frames(f.chosen.stack) {
		if place, ok := strings.CutPrefix(text, "\t"); ok {
			add(place, widget.Faint, widget.ArrowWidth)
		} else {
			add(text, widget.Ink, 0)
		}
	}
	for i, row := range u.Rows(&f.stackRows, r, len(lines)) {
		row.Left(widget.Pad + lines[i].indent)
		u.Text(&row, lines[i].text, lines[i].colour)
	}
	if closed {
		f.chosen = nil
	}
}

// frames returns the lines of a stack from where it panicked, without the
// addresses and the import paths.
func frames(stack string) []string {
	lines := strings.Split(stack, "\n")
	if i := slices.IndexFunc(lines, func(s string) bool { return strings.HasPrefix(s, "panic(") }); i >= 0 {
		lines = lines[min(i+2, len(lines)):]
	}
	for i, s := range lines {
		if strings.HasPrefix(s, "\t") {
			lines[i], _, _ = strings.Cut(s, " +0x")
		} else if arguments := strings.LastIndex(s, "("); arguments > 0 && strings.HasSuffix(s, ")") {
			lines[i] = s[strings.LastIndex(s[:arguments], "/")+1 : arguments]
		}
	}
	return lines
}
