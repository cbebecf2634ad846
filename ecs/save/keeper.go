package save

import (
	"bytes"
	"fmt"
	"reflect"

	"github.com/tendon/tendon/internal/bus"
	"github.com/tendon/tendon/internal/codec"
	"github.com/tendon/tendon/internal/core"
	"github.com/tendon/tendon/internal/snapshot"
)

// keeper is a world's state for saves: its migrations, and the saved values of
// the types that the program has not used yet.
type keeper struct {
	w          *core.World
	types      map[reflect.Type]*codec.Type
	migrations []*migration
	// announcing is set while BeforeWrite is published.
	announcing bool

	stores     map[string]*core.Store
	components map[string][]column
	resources  map[string]snapshot.Section
	// undelivered has the saved events that did not fit their types when they were due.
	undelivered []any
	// room is the [codec.Decoder.Room] that the last save has left.
	room int64
	// events indexes the first eventCount event types that the world met.
	events     typesByName
	eventCount int
}

// column is saved values, with the slots that they belong to.
type column struct {
	snapshot.Section
	pages []snapshot.Presence
}

func keeperOf(w *core.World) *keeper {
	k, ok := (*w.Keeper()).(*keeper)
	if !ok {
		k = &keeper{w: w, types: map[reflect.Type]*codec.Type{}, stores: map[string]*core.Store{}}
		*w.Keeper() = k
	}
	return k
}

func (k *keeper) compile(typ reflect.Type) (t *codec.Type, err error) {
	if t = k.types[typ]; t == nil {
		if t, err = codec.Compile(typ); err != nil {
			return nil, codec.At(err, typ.String())
		}
		k.types[typ] = t
	}
	return t, nil
}

// dormantStore returns the store that stands in for a name.
func (k *keeper) dormantStore(name string) *core.Store {
	if k.stores[name] == nil {
		k.stores[name] = k.w.NewDormantStore(name)
	}
	return k.stores[name]
}

// A place returns the address that a section's values are decoded to.
type place func() core.Address

// decode reads a section's values as a typ, side by side, and returns their
// address. With no place, that is a new one or the section's own bytes. label
// names the i'th value for an error.
func (k *keeper) decode(s snapshot.Section, typ reflect.Type, to place, label func(i int) string) (core.Address, error) {
	t, err := k.compile(typ)
	if err != nil {
		return nil, err
	}
	d := codec.NewDecoder(s.Data[0], s.Shape, t, k.valueMigrations())
	if to == nil && d.Plain() {
		values := d.Skip(s.Shape, s.Count)
		return reflect.ValueOf(values).UnsafePointer(), d.End()
	}
	d.Room = k.room
	if err := d.Reserve(t, s.Count); err != nil {
		return nil, codec.At(err, typ.String())
	}
	if to == nil {
		to = newArray(typ, s.Count)
	}
	values := to()
	if i, err := d.Values(values, s.Count); err != nil {
		return nil, codec.At(err, label(i)+typ.String())
	}
	k.room = d.Room
	return values, d.End()
}

func newArray(typ reflect.Type, n int) place {
	return func() core.Address { return reflect.MakeSlice(reflect.SliceOf(typ), n, n).UnsafePointer() }
}

func unlabelled(int) string { return "" }

// slot returns the slot of the i'th value.
func (c column) slot(i int) uint32 {
	for _, p := range c.pages {
		for slot := range snapshot.Slots(p.Page, p.Slots) {
			if i--; i < 0 {
				return slot
			}
		}
	}
	return 0
}

// only returns the part of a checked column that is on the slots in now, whose
// state of starting it takes over.
func (c column) only(now []snapshot.Presence) column {
	var data []byte
	r, kept := codec.NewReader(c.Data[0]), column{Section: c.Section}
	for _, p := range c.pages {
		for len(now) > 0 && now[0].Page < p.Page {
			now = now[1:]
		}
		var slots uint64
		if len(now) > 0 && now[0].Page == p.Page {
			slots = p.Slots & now[0].Slots
		}
		if slots != 0 {
			kept.pages = append(kept.pages, snapshot.Presence{Page: p.Page, Slots: slots, Waiting: now[0].Waiting & slots})
		}
		for slot := range snapshot.Slots(0, p.Slots) {
			if value := r.Skip(c.Shape, 1); slots>>slot&1 != 0 {
				data = append(data, value...)
			}
		}
	}
	kept.Count, kept.Data = snapshot.Count(kept.pages), [][]byte{data}
	return kept
}

// keep checks a section that cannot be decoded yet, and returns it with bytes of
// its own, so that the rest of the file can be collected.
func keep(s snapshot.Section) (snapshot.Section, error) {
	r := codec.NewReader(s.Data[0])
	s.Data = [][]byte{bytes.Clone(r.Skip(s.Shape, s.Count))}
	return s, r.End()
}

func noSlots(uint32) uint64 { return 0 }

// WakeStore gives t the saved components that are still on their entities.
func (k *keeper) WakeStore(t reflect.Type) bool {
	name := codec.Name(t)
	s := k.stores[name]
	if s == nil {
		return false
	}
	now := s.Presence(noSlots)
	if codec.OptsOut(t) && len(now) > 0 {
		s.Drop(now)
		now = nil
	}
	var fills []fill
	for _, c := range k.components[name] {
		if c = c.only(now); c.Count > 0 {
			values, err := k.decode(c.Section, t, nil, unlabelled)
			if err != nil {
				k.lateFault(name, err)
				return false
			}
			fills = append(fills, fill{name: name, pages: c.pages, values: values})
		}
	}
	delete(k.stores, name)
	delete(k.components, name)
	s.Wake(t)
	for _, f := range fills {
		s.Fill(f.pages, f.values)
	}
	return true
}

// WakeResource gives a new resource its saved value.
func (k *keeper) WakeResource(resource reflect.Value) {
	t := resource.Type().Elem()
	name := codec.Name(t)
	s, kept := k.resources[name]
	if kept && !codec.OptsOut(t) {
		if _, err := k.decode(s, t, resource.UnsafePointer, unlabelled); err != nil {
			resource.Elem().SetZero()
			k.lateFault(name, err)
			return
		}
	}
	delete(k.resources, name)
}

func (k *keeper) lateFault(name string, err error) {
	k.w.Report(&core.Site{Kind: "Read", Name: name}, core.Entity{},
		fmt.Errorf("save: the saved values do not fit the type, and are kept as they were: %w", err), "")
}

// typesByName finds the Go types of one role.
type typesByName map[string][]reflect.Type

func (m typesByName) add(t reflect.Type) {
	name := codec.Name(t)
	for _, other := range m[name] {
		if other == t {
			return
		}
	}
	m[name] = append(m[name], t)
}

// find returns nil for an unknown name.
func (m typesByName) find(name string) (reflect.Type, error) {
	switch len(m[name]) {
	case 0:
		return nil, nil
	case 1:
		return m[name][0], nil
	}
	return nil, fmt.Errorf("two different types are both named %s, so a save cannot tell them apart; rename one", name)
}

func (k *keeper) componentTypes() typesByName {
	types := typesByName{}
	for _, s := range k.w.Stores() {
		if !s.Dormant() {
			types.add(s.Type())
		}
	}
	return types
}

func (k *keeper) resourceTypes() typesByName {
	types := typesByName{}
	for _, r := range k.w.Resources() {
		types.add(r.Type().Elem())
	}
	return types
}

func (k *keeper) eventTypes() typesByName {
	if all := bus.Of(k.w).Types(); k.events == nil || k.eventCount != len(all) {
		k.events, k.eventCount = typesByName{}, len(all)
		for t := range all {
			k.events.add(t)
		}
	}
	return k.events
}
