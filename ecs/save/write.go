package save

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/tendon/tendon/internal/bus"
	"github.com/tendon/tendon/internal/codec"
	"github.com/tendon/tendon/internal/core"
	"github.com/tendon/tendon/internal/snapshot"
)

// purpose says what a world is encoded for.
type purpose int

const (
	// forReading refuses closures that reading would not bring back.
	forReading purpose = iota
	forDump
	// forHash leaves out what does not show in how a world behaves.
	forHash
)

// writer turns a world into a file.
type writer struct {
	*keeper
	*codec.Encoder
	export  *core.Export
	file    snapshot.File
	pending bus.Pending
}

// encode returns the file in pieces. Some are the memory of components, so they
// are good until the world changes.
func encode(w *core.World, use purpose) ([][]byte, error) {
	if err := idle(w); err != nil {
		return nil, err
	}
	k := keeperOf(w)
	if err := k.announce(); err != nil {
		return nil, err
	}
	export, err := w.Export()
	if err == nil && use == forReading {
		err = export.Lost()
	}
	if err != nil {
		return nil, err
	}
	record, pending := bus.Of(w).Export(export, func(ev any) bool { return !codec.OptsOut(reflect.TypeOf(ev)) })
	pending.Queued = slices.Concat(k.undelivered, pending.Queued)
	if use == forHash {
		sortTimers(record.Timers, pending.Timers)
	}
	var wr writer
	err = codec.Encode(func(e *codec.Encoder) error {
		wr = writer{k, e, export, snapshot.File{World: record}, pending}
		for _, step := range []func() error{wr.claim, wr.writeComponents, wr.writeResources, wr.writeEvents} {
			if err := step(); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if use == forHash {
		keepEssence(&wr.file)
	}
	return wr.file.Encode()
}

func (k *keeper) announce() error {
	k.announcing = true
	defer func() { k.announcing = false }()
	if fault := k.w.FaultOf(func() { bus.Publish(k.w, BeforeWrite{}) }); fault != nil {
		return fmt.Errorf("a handler of BeforeWrite failed: %w", fault)
	}
	return idle(k.w)
}

func (wr *writer) add(role snapshot.Role, s snapshot.Section) {
	wr.file.Sections[role] = append(wr.file.Sections[role], s)
}

// claim marks the memory of all components and resources, saved or not, so that
// a pointer into one is refused.
func (wr *writer) claim() error {
	if !wr.mayPoint() {
		return nil
	}
	for _, s := range wr.w.Stores() {
		err := s.Runs(s.Presence(noSlots), func(_ uint32, n int, values core.Address) error {
			return wr.Claim(values, uintptr(n)*s.Type().Size())
		})
		if err != nil {
			return codec.At(err, "the component "+s.Type().String())
		}
	}
	for _, r := range wr.w.Resources() {
		if t := r.Type().Elem(); t.Size() > 0 {
			if err := wr.Claim(r.UnsafePointer(), t.Size()); err != nil {
				return codec.At(err, "the resource "+t.String())
			}
		}
	}
	return nil
}

// mayPoint reports whether any saved value can hold a slice, map or pointer.
func (wr *writer) mayPoint() bool {
	points := func(typ reflect.Type) bool {
		t, err := wr.compile(typ)
		return err == nil && t.References()
	}
	return len(wr.pending.Timers)+len(wr.pending.Posted)+len(wr.pending.Queued) > 0 ||
		slices.ContainsFunc(wr.w.Stores(), func(s *core.Store) bool { return points(s.Type()) }) ||
		slices.ContainsFunc(wr.w.Resources(), func(r reflect.Value) bool { return points(r.Type().Elem()) })
}

// prepare compiles a type that has values to save.
func (wr *writer) prepare(typ reflect.Type, known typesByName) (*codec.Type, error) {
	name := codec.Name(typ)
	if _, err := known.find(name); err != nil {
		return nil, err
	}
	if err := wr.checkName(name); err != nil {
		return nil, err
	}
	return wr.compile(typ)
}

func (wr *writer) writeComponents() error {
	known := wr.componentTypes()
	for _, s := range wr.w.Stores() {
		if s.Dormant() {
			wr.writeDormant(s, known)
			continue
		}
		pages := s.Presence(wr.export.Derived)
		if len(pages) == 0 || codec.OptsOut(s.Type()) {
			continue
		}
		t, err := wr.prepare(s.Type(), known)
		if err != nil {
			return err
		}
		if err := wr.writeColumn(snapshot.Components, s.Name(), s, t, pages); err != nil {
			return err
		}
		wr.file.World.Components = append(wr.file.World.Components, pages)
		if err := wr.writeSeen(s, t, pages); err != nil {
			return err
		}
	}
	return nil
}

// writeDormant writes back the values of a type that the program has not used,
// or that did not fit it. In that case a value that was added since wins.
func (wr *writer) writeDormant(s *core.Store, known typesByName) {
	replaced := noSlots
	if types := known[s.Name()]; len(types) > 0 {
		replaced = wr.w.Store(types[0]).Slots
	}
	for _, c := range wr.components[s.Name()] {
		if c = c.only(s.Presence(replaced)); c.Count > 0 {
			wr.add(snapshot.Components, c.Section)
			wr.file.World.Components = append(wr.file.World.Components, c.pages)
		}
	}
}

func (wr *writer) writeColumn(role snapshot.Role, name string, s *core.Store, t *codec.Type, pages []snapshot.Presence) error {
	values := wr.Lasting
	if role == snapshot.SeenValues {
		values = wr.Copies
	}
	err := s.Runs(pages, func(slot uint32, n int, first core.Address) error {
		if i, err := values(t, first, n); err != nil {
			return codec.At(err, fmt.Sprintf("%v's %v", wr.export.EntityAt(slot+uint32(i)), s.Type()))
		}
		return nil
	})
	wr.add(role, snapshot.Section{Name: name, Shape: &t.Shape, Count: snapshot.Count(pages), Data: wr.Take()})
	return err
}

func (wr *writer) writeSeen(s *core.Store, t *codec.Type, pages []snapshot.Presence) error {
	for _, watch := range slices.SortedFunc(slices.Values(s.Watches()), func(a, b *core.Watch) int {
		return cmp.Or(strings.Compare(a.Key().Module, b.Key().Module), strings.Compare(a.Key().Name, b.Key().Name))
	}) {
		if pending := watch.Pending(pages, t.Plain()); len(pending) > 0 {
			if err := wr.writeColumn(snapshot.SeenValues, s.Name(), watch.Seen(), t, pending); err != nil {
				return err
			}
			wr.file.World.Seen = append(wr.file.World.Seen, snapshot.Seen{Module: watch.Key().Module, System: watch.Key().Name, Pages: pending})
		}
	}
	return nil
}

func (wr *writer) writeResources() error {
	known, values := wr.resourceTypes(), map[string]reflect.Value{}
	for _, r := range wr.w.Resources() {
		if t := r.Type().Elem(); !codec.OptsOut(t) {
			values[codec.Name(t)] = r
		}
	}
	for name := range wr.resources {
		values[name] = reflect.Value{}
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if kept, ok := wr.resources[name]; ok {
			wr.add(snapshot.Resources, kept)
			continue
		}
		typ := values[name].Type().Elem()
		t, err := wr.prepare(typ, known)
		if err != nil {
			return err
		}
		if _, err := wr.Values(t, values[name].UnsafePointer(), 1); err != nil {
			return codec.At(err, typ.String())
		}
		wr.add(snapshot.Resources, snapshot.Section{Name: name, Shape: &t.Shape, Count: 1, Data: wr.Take()})
	}
	return nil
}
