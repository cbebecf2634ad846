package save

import (
	"errors"
	"fmt"
	"io"
	"log/slog"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/tendon/tendon/internal/bus"
	"github.com/tendon/tendon/internal/codec"
	"github.com/tendon/tendon/internal/core"
	"github.com/tendon/tendon/internal/snapshot"
)

// reader decodes all of a file before it touches the world, so that a failure
// changes nothing.
type reader struct {
	*keeper
	file *snapshot.File
	// known has the store of each component type in use.
	known map[string]*core.Store

	fills          []fill
	newResources   map[core.Address]reflect.Value
	keptComponents map[string][]column
	keptResources  map[string]snapshot.Section
	pending        bus.Pending
	unusedEvents   []string
	// zeroed names the resources that lose what start-up code wrote.
	zeroed []string
}

// fill is decoded values for a store.
type fill struct {
	name string
	// seen is set for the values that a Change system has seen.
	seen   *core.Store
	pages  []snapshot.Presence
	values core.Address
}

func read(w *core.World, in io.Reader) error {
	if err := idle(w); err != nil {
		return err
	}
	if w.Len() > 0 {
		return fmt.Errorf("it has %d entities; read into a new world with its modules installed, or call Clear first", w.Len())
	}
	if w.InLoop() {
		return errors.New("a loop over a query is under way; call it after the loop or, if a panic left the loop, after the next Tick")
	}
	file, err := snapshot.Read(in)
	if err != nil {
		return err
	}
	rd := reader{
		keeper: keeperOf(w), file: file, known: map[string]*core.Store{}, newResources: map[core.Address]reflect.Value{},
		keptComponents: map[string][]column{}, keptResources: map[string]snapshot.Section{},
	}
	for _, s := range w.Stores() {
		if !s.Dormant() {
			rd.known[s.Name()] = s
		}
	}
	room := rd.room
	rd.room = codec.RoomFor(file.Size)
	for _, step := range []func() error{rd.renameTypes, rd.checkSpread, rd.readComponents, rd.readSeen, rd.readResources, rd.readEvents} {
		if err := step(); err != nil {
			rd.room = room
			return err
		}
	}
	rd.commit()
	return nil
}

// resolve returns the Go type for a saved name, or nil if the program has not
// used it. wanted is false if its values are to be dropped.
func (rd *reader) resolve(known typesByName, name string) (t reflect.Type, wanted bool, err error) {
	t, err = known.find(name)
	return t, err == nil && !rd.dropped(name) && (t == nil || !codec.OptsOut(t)), err
}

// checkSpread bounds the tables for unknown types. Each takes an entry for every
// page from its first to its last, and a file can name any number of them.
func (rd *reader) checkSpread() error {
	record := &rd.file.World
	spans := map[string][2]int{}
	widen := func(name string, first, last int) {
		if span, ok := spans[name]; ok {
			first, last = min(first, span[0]), max(last, span[1])
		}
		spans[name] = [2]int{first, last}
	}
	kinds, page := make([][2]int, len(record.Kinds)), 1
	for _, x := range record.Extents {
		if page += 1 << x.Class; len(x.Pages) > 0 {
			if kinds[x.Kind][1] = page; kinds[x.Kind][0] == 0 {
				kinds[x.Kind][0] = page - len(x.Pages)
			}
		}
	}
	for i, names := range record.Kinds {
		for _, name := range names {
			widen(name, kinds[i][0], kinds[i][1])
		}
	}
	for i, pages := range record.Components {
		widen(rd.file.Sections[snapshot.Components][i].Name, int(pages[0].Page), int(pages[len(pages)-1].Page))
	}
	allowed := 1<<18 + 8*int64(rd.file.Size)
	for name, span := range spans {
		if rd.known[name] == nil {
			allowed -= int64(span[1] - span[0])
		}
	}
	if allowed < 0 {
		return errors.New("it spreads too many unknown types over too many slots; install the modules that use them first")
	}
	return nil
}

func (rd *reader) decodeColumn(c column, t reflect.Type) (core.Address, error) {
	return rd.decode(c.Section, t, nil, func(i int) string {
		return codec.EntityName(rd.file.World.Pages().Handle(c.slot(i))) + "'s "
	})
}

func (rd *reader) readComponents() error {
	known := rd.componentTypes()
	for i, s := range rd.file.Sections[snapshot.Components] {
		c := column{s, rd.file.World.Components[i]}
		t, wanted, err := rd.resolve(known, s.Name)
		f := fill{name: s.Name, pages: c.pages, values: core.AddressOf(&struct{}{})}
		if wanted && t != nil {
			f.values, err = rd.decodeColumn(c, t)
		} else if wanted {
			c.Section, err = keep(s)
			rd.keptComponents[s.Name] = append(rd.keptComponents[s.Name], c)
		}
		if err != nil {
			return err
		}
		if wanted {
			rd.fills = append(rd.fills, f)
		}
	}
	return nil
}

func (rd *reader) readSeen() error {
	for i, seen := range rd.file.World.Seen {
		s := rd.file.Sections[snapshot.SeenValues][i]
		store := rd.known[s.Name]
		if store == nil || codec.OptsOut(store.Type()) {
			continue
		}
		for _, watch := range store.Watches() {
			if watch.Key() == (core.SystemKey{Module: seen.Module, Name: seen.System}) {
				values, err := rd.decodeColumn(column{s, seen.Pages}, store.Type())
				if err != nil {
					return err
				}
				rd.fills = append(rd.fills, fill{name: s.Name, seen: watch.Seen(), pages: seen.Pages, values: values})
			}
		}
	}
	return nil
}

// readResources decodes each resource over a copy of its present value, so that
// the fields that the save lacks stay as they are.
func (rd *reader) readResources() error {
	known, present := rd.resourceTypes(), map[reflect.Type]reflect.Value{}
	for _, r := range rd.w.Resources() {
		present[r.Type().Elem()] = r
	}
	for _, s := range rd.file.Sections[snapshot.Resources] {
		t, wanted, err := rd.resolve(known, s.Name)
		if wanted && t != nil {
			value := reflect.New(t)
			value.Elem().Set(present[t].Elem())
			_, err = rd.decode(s, t, value.UnsafePointer, unlabelled)
			rd.newResources[present[t].UnsafePointer()] = value.Elem()
		} else if wanted {
			rd.keptResources[s.Name], err = keep(s)
		}
		if err != nil {
			return err
		}
	}
	rd.zeroAbsentResources()
	return nil
}

// zeroAbsentResources gives the resources that the save lacks the value that they
// had in its world. One that a setup has made is new since, and keeps its defaults.
func (rd *reader) zeroAbsentResources() {
	for _, r := range rd.w.Resources() {
		typ := r.Type().Elem()
		if _, saved := rd.newResources[r.UnsafePointer()]; saved || codec.OptsOut(typ) || rd.w.MadeBySetup(typ) {
			continue
		}
		if t, err := rd.compile(typ); err == nil {
			value := reflect.New(typ)
			value.Elem().Set(r.Elem())
			t.Zero(value.UnsafePointer())
			rd.newResources[r.UnsafePointer()] = value.Elem()
			if rd.w.Clock().Ticks == 0 && !r.Elem().IsZero() && value.Elem().IsZero() {
				rd.zeroed = append(rd.zeroed, codec.Name(typ))
			}
		}
	}
}

func (rd *reader) store(name string) *core.Store {
	if s := rd.known[name]; s != nil {
		return s
	}
	return rd.dormantStore(name)
}

func (rd *reader) commit() {
	w, record := rd.w, &rd.file.World
	was := w.Clock().Now
	r := w.Restore(record, rd.store)
	rd.components, rd.resources, rd.undelivered = rd.keptComponents, rd.keptResources, nil
	for _, f := range rd.fills {
		if s := rd.store(f.name); f.seen == nil {
			s.Fill(f.pages, f.values)
		} else if !slices.ContainsFunc(f.pages, func(p snapshot.Presence) bool { return p.Slots&^s.Slots(p.Page) != 0 }) {
			f.seen.Fill(f.pages, f.values)
		}
	}
	for _, resource := range w.Resources() {
		if value, ok := rd.newResources[resource.UnsafePointer()]; ok && resource.Type().Elem().Size() > 0 {
			resource.Elem().Set(value)
		}
	}
	if _, ok := rd.resources[codec.Name(reflect.TypeFor[core.Freeze]())]; ok {
		core.Resource[core.Freeze](w) // The clock obeys it, though the program may never use it.
	}
	r.Finish(bus.Of(w).Restore(r, record, rd.pending, was))
	if rd.logUnused(); len(rd.zeroed) > 0 {
		slog.Info("tendon: the save lacks resources that start-up code wrote, so they are zero now; set their defaults in a module's setup to keep them", "types", rd.zeroed)
	}
}

// logUnused names the kept types, since one may have been renamed. The ready-made
// modules' own never are, unless they have a game's type as an argument.
func (rd *reader) logUnused() {
	modules := strings.TrimSuffix(reflect.TypeFor[reader]().PkgPath(), "ecs/save") + "systems/"
	events := slices.DeleteFunc(rd.unusedEvents, func(name string) bool { return rd.eventTypes()[name] != nil })
	names := slices.Concat(slices.Collect(maps.Keys(rd.components)), slices.Collect(maps.Keys(rd.resources)), events)
	names = slices.DeleteFunc(names, func(name string) bool { return strings.HasPrefix(name, modules) && !strings.Contains(name, "[") })
	if slices.Sort(names); len(names) > 0 {
		slog.Info("tendon: the save has types that the program has not used yet; they are kept", "types", slices.Compact(names))
	}
}
