package save

import (
	"maps"
	"reflect"
	"slices"

	"github.com/tendon/tendon/internal/bus"
	"github.com/tendon/tendon/internal/codec"
	"github.com/tendon/tendon/internal/snapshot"
)

// eventSection is the events that share a name and a shape.
type eventSection struct {
	snapshot.Section
	events []any
}

// groupEvents sorts events into sections, and returns each one's section. Kept
// events join the section of their Go type if they still have its shape.
func (wr *writer) groupEvents(events []any) (sections []eventSection, places []uint32, err error) {
	known := maps.Clone(wr.eventTypes())
	bySource, byHead := map[any]int{}, map[string]int{}
	for _, ev := range events {
		if dormant, ok := ev.(bus.Dormant); ok && dormant.Saved.(*keptEvent).value != nil {
			ev = dormant.Saved.Wake()
		}
		source, head := any(reflect.TypeOf(ev)), snapshot.Section{}
		if dormant, ok := ev.(bus.Dormant); ok {
			head = dormant.Saved.(*keptEvent).Section
			source = head.Shape
		}
		at, met := bySource[source]
		if typ, ok := source.(reflect.Type); ok && !met {
			known.add(typ)
			t, err := wr.prepare(typ, known)
			if err != nil {
				return nil, nil, err
			}
			head = snapshot.Section{Name: codec.Name(typ), Shape: &t.Shape}
		}
		if !met {
			key := string(head.Shape.Append(codec.AppendString(nil, head.Name)))
			if at, met = byHead[key]; !met {
				at, sections = len(sections), append(sections, eventSection{Section: head})
			}
			bySource[source], byHead[key] = at, at
		}
		sections[at].events, places = append(sections[at].events, ev), append(places, uint32(at))
	}
	return sections, places, nil
}

func (wr *writer) writeEvents() error {
	p, record := wr.pending, &wr.file.World
	sections, places, err := wr.groupEvents(slices.Concat(p.Timers, p.Posted, p.Queued))
	if err != nil {
		return err
	}
	for i := range record.Timers {
		record.Timers[i].Event = places[i]
	}
	places = places[len(p.Timers):]
	record.Posted = append([]uint32(nil), places[:len(p.Posted)]...)
	record.Queued = append([]uint32(nil), places[len(p.Posted):]...)
	for _, s := range sections {
		var value reflect.Value
		for _, ev := range s.events {
			if dormant, ok := ev.(bus.Dormant); ok {
				wr.Raw(dormant.Saved.(*keptEvent).Data[0])
				continue
			}
			typ := reflect.TypeOf(ev)
			if !value.IsValid() {
				value = reflect.New(typ)
			}
			value.Elem().Set(reflect.ValueOf(ev))
			if _, err := wr.Values(wr.types[typ], value.UnsafePointer(), 1); err != nil {
				return codec.At(err, "the waiting event "+typ.String())
			}
		}
		s.Count, s.Data = len(s.events), wr.Take()
		wr.add(snapshot.Events, s.Section)
	}
	return nil
}

// readEvents decodes the events. One that is dropped is nil in a timer, and
// absent from a queue.
func (rd *reader) readEvents() error {
	known, record := rd.eventTypes(), &rd.file.World
	sections := make([][]any, len(rd.file.Sections[snapshot.Events]))
	for i, s := range rd.file.Sections[snapshot.Events] {
		t, wanted, err := rd.resolve(known, s.Name)
		if sections[i] = make([]any, s.Count); wanted && t != nil {
			err = rd.decodeEvents(s, t, sections[i])
		} else if wanted {
			err, rd.unusedEvents = rd.keepEvents(s, sections[i]), append(rd.unusedEvents, s.Name)
		}
		if err != nil {
			return err
		}
	}
	next := func(section uint32) (ev any) {
		ev, sections[section] = sections[section][0], sections[section][1:]
		return ev
	}
	queue := func(order []uint32) (events []any) {
		for _, section := range order {
			if ev := next(section); ev != nil {
				events = append(events, ev)
			}
		}
		return events
	}
	for _, t := range record.Timers {
		ev := next(t.Event)
		if dormant, ok := ev.(bus.Dormant); ok {
			dormant.Saved.(*keptEvent).repeats = t.Period > 0
		}
		rd.pending.Timers = append(rd.pending.Timers, ev)
	}
	rd.pending.Posted = queue(record.Posted)
	rd.pending.Queued = queue(record.Queued)
	return nil
}

func (k *keeper) decodeEvents(s snapshot.Section, t reflect.Type, events []any) error {
	if t.Kind() == reflect.Interface {
		return codec.Damaged("an event is of the interface type %v", t)
	}
	first, err := k.decode(s, t, newArray(t, s.Count), unlabelled)
	if err != nil {
		return err
	}
	values := reflect.SliceAt(t, first, s.Count)
	for i := range events {
		events[i] = values.Index(i).Interface()
	}
	return nil
}

func (rd *reader) keepEvents(s snapshot.Section, events []any) error {
	s, err := keep(s)
	r := codec.NewReader(s.Data[0])
	for i := 0; i < len(events) && err == nil; i++ {
		s.Count, s.Data = 1, [][]byte{r.Skip(s.Shape, 1)}
		events[i] = bus.Dormant{Saved: &keptEvent{keeper: rd.keeper, Section: s}}
	}
	return err
}

// keptEvent is one saved event of a type that the program had not used.
type keptEvent struct {
	keeper *keeper
	snapshot.Section
	// repeats is set for the event of a timer that goes on holding it.
	repeats bool
	// value is the event, once it is decoded.
	value any
}

// Wake decodes the event, if its type is in use by now. One that does not fit is
// queued in every later save.
func (e *keptEvent) Wake() any {
	if e.value != nil {
		return e.value
	}
	k := e.keeper
	t, err := k.eventTypes().find(e.Name)
	if err == nil && (t == nil || codec.OptsOut(t)) {
		return nil
	}
	var events [1]any
	if err == nil {
		err = k.decodeEvents(e.Section, t, events[:])
	}
	if err != nil {
		if k.lateFault(e.Name, err); !e.repeats {
			k.undelivered = append(k.undelivered, bus.Dormant{Saved: e})
		}
		return nil
	}
	e.value = events[0]
	return e.value
}
