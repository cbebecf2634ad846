package codec

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"unsafe"
)

// A Migration says how a saved value that no longer matches gets into Type.
//
// With Field and To it renames a field, and with Field alone it drops one. With
// Old and Apply it converts the field or, if there is no Field, the whole value.
type Migration struct {
	Type      reflect.Type
	Field, To string
	Old       reflect.Type
	Apply     func(old, value unsafe.Pointer)

	old *Type
}

// Prepare checks that m can apply, and that it never applies to a save of the
// current release. It must be called before m is used.
func (m *Migration) Prepare() error {
	t, err := Compile(m.Type)
	if err != nil {
		return At(err, m.Type.String())
	}
	if m.Old != nil {
		if m.old, err = Compile(m.Old); err != nil {
			return At(err, m.Old.String())
		}
	}
	current := t.field(m.Field)
	switch {
	case m.Field == "" && m.old == nil:
		return errors.New("the field's name is empty")
	case m.Field == "" && m.old.Equal(&t.Shape):
		return fmt.Errorf("%v and %v look alike in a save, so every read would convert again; rename a field", m.Old, m.Type)
	case m.Field == "":
	case m.Type.Kind() != reflect.Struct:
		return fmt.Errorf("%v is not a struct", m.Type)
	case m.To != "" && t.field(m.To) == nil:
		return fmt.Errorf("%v has no saved field %s; give the field's current name", m.Type, m.To)
	case m.To == "" && current != nil && m.old == nil:
		return fmt.Errorf("%v still has the field %s; remove it, or tag it `save:\"-\"`", m.Type, m.Field)
	case m.old != nil && current != nil && m.old.Equal(&current.Shape):
		return fmt.Errorf("%v.%s still looks like %v in a save, so every read would convert it again; rename the field", m.Type, m.Field, m.Old)
	}
	return nil
}

func (t *Type) field(name string) *field {
	if i := slices.Index(t.names, name); i >= 0 {
		return &t.fields[i]
	}
	return nil
}

// conversion returns a reader that converts the whole value, if one applies.
func (d *Decoder) conversion(from *Shape, to *Type) func(unsafe.Pointer) error {
	for _, m := range d.migrations {
		if m.Type == to.typ && m.Field == "" && from.Equal(&m.old.Shape) {
			old := d.plan(from, m.old)
			return func(p unsafe.Pointer) error {
				v := reflect.New(m.Old).UnsafePointer()
				if err := old.read(v); err != nil || d.err != nil {
					return d.cause(err)
				}
				return m.apply(v, p)
			}
		}
	}
	return nil
}

func (m *Migration) apply(old, value unsafe.Pointer) error {
	return guard("the migration", func() error { m.Apply(old, value); return nil })
}

// fieldMigration picks the migration for field i of a saved struct. One that
// names the saved type exactly comes before one that is merely all there is.
func (d *Decoder) fieldMigration(from *Shape, i int, to *Type) (found *Migration) {
	for j := range d.migrations {
		m := &d.migrations[j]
		switch {
		case m.Type != to.typ || m.Field == "" || m.Field != from.names[i]:
		case m.old != nil && from.parts[i].Equal(&m.old.Shape):
			return m
		case m.To != "":
			// A save that has the new name is from after the rename.
			if !slices.Contains(from.names, m.To) {
				found = m
			}
		case found == nil && to.field(m.Field) == nil:
			found = m
		}
	}
	return found
}

// A step reads one saved field, or several that are plain memory.
type step struct {
	name    string
	offset  uintptr
	span    int
	plan    *plan
	convert *Migration
}

func (d *Decoder) structSteps(from *Shape, to *Type) (steps []step) {
	filled := map[*field]string{}
	for i, name := range from.names {
		saved, m, f := from.parts[i], d.fieldMigration(from, i, to), to.field(name)
		if m != nil {
			f = to.field(m.To)
		}
		s := step{name: name}
		switch {
		case m != nil && m.old != nil:
			s.plan, s.convert = d.plan(saved, m.old), m
		case f == nil:
			s.plan = d.discard(saved, m != nil || slices.Contains(to.skipped, name))
		case filled[f] != "":
			err := fmt.Errorf("it and %s are both renamed to %s; %s", filled[f], f.name, convertFix)
			s.plan = &plan{read: func(unsafe.Pointer) error { return err }}
		default:
			filled[f] = name
			if s.offset, s.plan = f.offset, d.plan(saved, f.Type); s.plan.plain {
				s.span = int(f.size)
			}
		}
		if n := len(steps) - 1; s.span > 0 && n >= 0 && steps[n].span > 0 && steps[n].offset+uintptr(steps[n].span) == s.offset {
			steps[n].span += s.span
		} else {
			steps = append(steps, s)
		}
	}
	return steps
}

// discard passes over a field that is gone, if that is allowed or loses nothing.
func (d *Decoder) discard(saved *Shape, allowed bool) *plan {
	return &plan{read: func(unsafe.Pointer) error {
		if data := d.Skip(saved, 1); allowed || AllZero(data) {
			return nil
		}
		return errors.New("the field is gone, and its saved value would be lost; add save.RenameField, save.ConvertField or save.DropField")
	}}
}

func (d *Decoder) structReader(from *Shape, to *Type) func(unsafe.Pointer) error {
	if from.hollow() {
		return func(unsafe.Pointer) error { d.Byte(); return nil }
	}
	return d.stepReader(d.structSteps(from, to))
}

func (d *Decoder) stepReader(steps []step) func(unsafe.Pointer) error {
	return func(p unsafe.Pointer) error {
		type pending struct {
			*step
			old unsafe.Pointer
		}
		var conversions []pending
		for i := range steps {
			s := &steps[i]
			at := unsafe.Add(p, s.offset)
			if s.span > 0 {
				d.copyTo(at, s.span)
				continue
			}
			if s.convert != nil {
				at = reflect.New(s.convert.Old).UnsafePointer()
				conversions = append(conversions, pending{s, at})
			}
			if err := s.plan.read(at); err != nil || d.err != nil {
				return At(d.cause(err), "."+s.name)
			}
		}
		// Conversions come last, so that they can use the other fields.
		for _, c := range conversions {
			if err := c.convert.apply(c.old, p); err != nil {
				return At(err, "."+c.name)
			}
		}
		return nil
	}
}
