package save

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/internal/codec"
	"github.com/tendon/tendon/internal/core"
	"github.com/tendon/tendon/internal/snapshot"
)

// RenameType reads the components, resources and events that were saved under
// the name old as T. A name has its full import path, as [DumpSave] shows it:
// "example.com/game/units.Hull", or "main.Hull".
//
// Like every migration, it lasts as long as s, applies only to saves that need
// it, and panics if it cannot be right. In a setup, Install returns that error.
func RenameType[T any](s ecs.Scope, old string) {
	register(s, "RenameType", &migration{from: old, to: codec.Name(reflect.TypeFor[T]())})
}

// DropType discards the components, resources and events that were saved under
// the name old. Without it they are kept, and written back by every save.
func DropType(s ecs.Scope, old string) { register(s, "DropType", &migration{from: old}) }

// RenameField reads T's saved field old into the field named now. T may be any
// struct, wherever it is nested.
func RenameField[T any](s ecs.Scope, old, now string) {
	if now == "" {
		panic("save: RenameField got no new name; pass it, or call DropField")
	}
	register(s, "RenameField", &migration{value: &codec.Migration{Type: reflect.TypeFor[T](), Field: old, To: now}})
}

// DropField discards T's saved field old. Without it, a save in which the field
// is not zero cannot be read.
func DropField[T any](s ecs.Scope, old string) {
	register(s, "DropField", &migration{value: &codec.Migration{Type: reflect.TypeFor[T](), Field: old}})
}

// ConvertField hands T's saved field to convert, once the other fields of v are
// restored. It applies if T no longer has the field, or if the field was saved
// as exactly an Old. To change a field's meaning but not its type, rename it.
func ConvertField[T, Old any](s ecs.Scope, field string, convert func(old Old, v *T)) {
	if field == "" {
		panic("save: ConvertField got no field; name it, or call Convert")
	}
	register(s, "ConvertField", &migration{value: &codec.Migration{
		Type: reflect.TypeFor[T](), Field: field, Old: reflect.TypeFor[Old](),
		Apply: func(old, v core.Address) { convert(*(*Old)(old), (*T)(v)) },
	}})
}

// Convert makes a T from a value that was saved with exactly the fields and
// types of Old, which is a copy of T's earlier definition.
func Convert[T, Old any](s ecs.Scope, convert func(old Old) T) {
	register(s, "Convert", &migration{value: &codec.Migration{
		Type: reflect.TypeFor[T](), Old: reflect.TypeFor[Old](),
		Apply: func(old, v core.Address) { *(*T)(v) = convert(*(*Old)(old)) },
	}})
}

// migration changes values or, if value is nil, renames or drops a type.
type migration struct {
	reg      core.Reg
	keeper   *keeper
	value    *codec.Migration
	from, to string
}

func register(s ecs.Scope, op string, m *migration) {
	if m.value != nil {
		if err := m.value.Prepare(); err != nil {
			panic(fmt.Errorf("save: %s: %w", op, err))
		}
	} else if m.from == "" || m.from == m.to {
		panic(fmt.Errorf("save: %s got %q; pass the name that the type had in earlier saves", op, m.from))
	}
	w := core.WorldOf(s)
	// A migration takes effect at once, since the same setup may be the first to use the type.
	if m.keeper = keeperOf(w); m.reg.Bind(m, s, w.Origin()) {
		m.keeper.migrations = append(m.keeper.migrations, m)
	}
}

func (m *migration) Start() {}

func (m *migration) Stop() {
	m.keeper.migrations = slices.DeleteFunc(m.keeper.migrations, func(other *migration) bool { return other == m })
}

func (k *keeper) valueMigrations() (all []codec.Migration) {
	for _, m := range k.migrations {
		if m.value != nil {
			all = append(all, *m.value)
		}
	}
	return all
}

func (k *keeper) dropped(name string) bool {
	return slices.ContainsFunc(k.migrations, func(m *migration) bool { return m.value == nil && m.from == name && m.to == "" })
}

// checkName refuses to write a type under a name that a migration has retired,
// since reading would rename or drop it.
func (k *keeper) checkName(name string) error {
	if slices.ContainsFunc(k.migrations, func(m *migration) bool { return m.from == name }) {
		return fmt.Errorf("%s is in use, but RenameType or DropType takes that name for an earlier type's; give the type another", name)
	}
	return nil
}

// renameTypes gives every type in the file its present name.
func (rd *reader) renameTypes() error {
	renames := map[string]string{}
	for _, m := range rd.migrations {
		if m.to != "" {
			renames[m.from] = m.to
		}
	}
	if len(renames) == 0 {
		return nil
	}
	rename := func(name *string) {
		if to, ok := renames[*name]; ok {
			*name = to
		}
	}
	rd.file.World.EachTypeName(rename)
	for _, sections := range rd.file.Sections {
		for i := range sections {
			rename(&sections[i].Name)
		}
	}
	return rd.checkMerges()
}

// checkMerges refuses two saved values that would land in one place.
func (rd *reader) checkMerges() error {
	type spot struct {
		name string
		page uint32 // zero for a resource
	}
	taken, clash := map[spot]uint64{}, ""
	take := func(at spot, slots uint64) {
		if taken[at]&slots != 0 {
			clash = at.name
		}
		taken[at] |= slots
	}
	for i, s := range rd.file.Sections[snapshot.Components] {
		for _, p := range rd.file.World.Components[i] {
			take(spot{s.Name, p.Page}, p.Slots)
		}
	}
	for _, s := range rd.file.Sections[snapshot.Resources] {
		take(spot{name: s.Name}, 1)
	}
	if clash != "" {
		return fmt.Errorf("two saved types are both %s now, so one would overwrite the other; use DropType for one", clash)
	}
	return nil
}
