package inspector

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/tendon/tendon/engine/internal/inspector/widget"
	"github.com/tendon/tendon/internal/core"
)

const (
	keptEvents = 1000
	maxCauses  = 12  // of one event
	maxEffects = 16  // of one event
	lookAhead  = 256 // the spans after an event in which its handlers are sought
)

// event is one that was published, with copies of the spans around it, which the
// trace will overwrite.
type event struct {
	core.Span
	causes  []core.Span // the nearest first
	effects []core.Span
}

func (e *event) capture(tick spans, span *core.Span) {
	e.Span, e.causes, e.effects = *span, e.causes[:0], e.effects[:0]
	for inner := span; len(e.causes) < maxCauses; {
		cause := tick.find(inner.Cause)
		if cause == nil {
			break
		}
		if isPassOf(cause, inner) {
			e.causes[len(e.causes)-1].Cause = cause.Cause
		} else {
			e.causes = append(e.causes, *cause)
		}
		inner = cause
	}
	for id := span.ID + 1; id <= span.ID+lookAhead && len(e.effects) < maxEffects; id++ {
		next := tick.find(id)
		if next == nil || next.Cause < span.ID {
			break
		}
		if next.Cause == span.ID {
			e.effects = append(e.effects, *next)
		}
	}
}

func (e *event) copyOf(from *event) {
	e.Span, e.causes, e.effects = from.Span, append(e.causes[:0], from.causes...), append(e.effects[:0], from.effects...)
}

// history is the latest events.
type history struct {
	events []event
	added  int
}

func (h *history) next() *event {
	if len(h.events) < keptEvents {
		h.events = append(h.events, event{})
	}
	h.added++
	return h.back(0)
}

// back returns the event before the latest i.
func (h *history) back(i int) *event { return &h.events[(h.added-1-i)%keptEvents] }

// eventLog keeps the matches apart from the rest, so that a flood of other
// events does not push them out.
type eventLog struct {
	all, matches history
	fresh        []*core.Span
	candidate    event

	query    string
	handles  []handle
	wanted   []string // parts of a type's name
	unwanted []string
	verdicts map[reflect.Type]bool

	chosen        event
	list, details widget.List
}

// filter keeps the events that have any of the types and any of the entities in
// a query. A word with a minus before it hides a type.
func (l *eventLog) filter(query string) {
	l.query, l.handles, l.wanted, l.unwanted = query, nil, nil, nil
	l.verdicts, l.matches, l.list = map[reflect.Type]bool{}, history{}, widget.List{}
	for _, word := range words(query) {
		if h, ok := parseHandle(word); ok {
			l.handles = append(l.handles, h)
		} else if hidden, ok := strings.CutPrefix(word, "-"); !ok {
			l.wanted = append(l.wanted, word)
		} else if hidden != "" {
			l.unwanted = append(l.unwanted, hidden)
		}
	}
	for i := len(l.all.events) - 1; i >= 0; i-- {
		l.offer(l.all.back(i))
	}
}

func (l *eventLog) offer(e *event) {
	if l.passesType(e.Site.Event) && l.passesEntity(e) {
		l.matches.next().copyOf(e)
	}
}

func (l *eventLog) passesType(t reflect.Type) bool {
	passes, known := l.verdicts[t]
	if !known {
		named := func(word string) bool { return mentions(t.String(), word) }
		passes = (l.wanted == nil || slices.ContainsFunc(l.wanted, named)) && !slices.ContainsFunc(l.unwanted, named)
		l.verdicts[t] = passes
	}
	return passes
}

// passesEntity looks at the event's target, its sender and its receivers.
func (l *eventLog) passesEntity(e *event) bool {
	return l.handles == nil || slices.ContainsFunc(l.handles, func(h handle) bool {
		return h.names(e.Entity) || len(e.causes) > 0 && h.names(e.causes[0].Entity) ||
			slices.ContainsFunc(e.effects, func(s core.Span) bool { return h.names(s.Entity) })
	})
}

func (l *eventLog) add(tick spans) {
	l.fresh = l.fresh[:0]
	for span := range tick.all() {
		if isEvent(span) {
			l.fresh = append(l.fresh, span)
		}
	}
	// Of a flood, only what will be kept is copied.
	for _, span := range l.fresh[max(len(l.fresh)-keptEvents, 0):] {
		l.all.next().capture(tick, span)
	}
	if l.query == "" {
		return
	}
	for _, span := range l.fresh {
		if l.passesType(span.Site.Event) {
			l.candidate.capture(tick, span)
			l.offer(&l.candidate)
		}
	}
}

func (l *eventLog) layout(in *Inspector, r widget.Rect) {
	list, details := split(r, l.chosen.ID != 0, 50)
	if list.H > 0 {
		l.layoutList(in, list)
	}
	if details.H > 0 {
		l.layoutChosen(in, details)
	}
}

func (l *eventLog) layoutList(in *Inspector, r widget.Rect) {
	u := &in.ui
	if u.Search(searchBar(&r), "Filter by type, -type or handle", &l.query) {
		l.filter(l.query)
	}
	shown := &l.all
	if l.query != "" {
		shown = &l.matches
	}
	if len(shown.events) == 0 {
		u.Note(r, "No such event has been published since this scene was inspected.")
		return
	}
	tickWidth := u.Width(fmt.Sprint(shown.back(0).Tick)) + widget.Pad
	for i, row := range u.Rows(&l.list, r, len(shown.events)) {
		e, r := shown.back(i), row.Inset(widget.Pad, 0)
		u.Highlight(row, e.ID == l.chosen.ID)
		in.entityColumn(&r, e.Entity)
		if u.Clicked(row) {
			l.chosen.copyOf(e)
			l.details = widget.List{}
		}
		tick := r.Left(tickWidth)
		u.Text(&tick, fmt.Sprint(e.Tick), widget.Faint)
		u.Label(&r, typeName(e.Site.Event), widget.Ink)
		if len(e.causes) > 0 {
			name, sort := describe(&e.causes[0].Site)
			if isTimer(&e.causes[0].Site) {
				name = "timer (" + sort + ")"
			}
			u.Text(&r, "← "+name, widget.Faint)
		}
	}
}

// layoutChosen shows the chain from the first cause down to the handlers.
func (l *eventLog) layoutChosen(in *Inspector, r widget.Rect) {
	u, e := &in.ui, &l.chosen
	title, closed := heading(u, &r)
	u.Label(&title, e.Site.Event.String(), widget.Amber)
	u.Text(&title, "from cause to handlers", widget.Faint)

	chain := slices.Concat(e.causes, e.effects)
	slices.Reverse(chain[:len(e.causes)])
	chain = slices.Insert(chain, len(e.causes), e.Span)
	if note := originNote(chain[0], len(e.causes)); note != "" {
		row := r.Top(widget.Row).Inset(widget.Pad, 0)
		u.Text(&row, note, widget.Faint)
	}
	for i, row := range u.Rows(&l.details, r, len(chain)) {
		span, colour := &chain[i], widget.Ink
		if span.ID == e.ID {
			colour = widget.Amber
		}
		row = row.Inset(widget.Pad, 0)
		in.entityColumn(&row, span.Entity)
		tick := row.Left(u.Width(fmt.Sprint(e.Tick)) + widget.Pad)
		u.Text(&tick, fmt.Sprint(span.Tick), widget.Faint)
		if depth := min(i, len(e.causes)+1); depth > 0 {
			row.Left((depth - 1) * 6)
			u.Text(&row, "→ ", widget.Faint)
		}
		name, sort := describe(&span.Site)
		u.Label(&row, name, colour)
		u.Text(&row, sort, widget.Faint)
	}
	if closed {
		e.ID = 0
	}
}

// originNote explains a chain that does not start with a system.
func originNote(first core.Span, causes int) string {
	switch {
	case first.Cause != 0 || isTimer(&first.Site):
		return "Earlier causes are not in the trace."
	case causes == 0:
		return "It was sent from outside the traced ticks."
	}
	return ""
}
