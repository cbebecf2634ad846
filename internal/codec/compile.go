package codec

import (
	"encoding"
	"encoding/binary"
	"errors"
	"fmt"
	"reflect"
	"time"
	"unsafe"
)

// A Type is a Go type, compiled for encoding and decoding.
type Type struct {
	Shape
	typ       reflect.Type
	size      uintptr
	key, item *Type
	fields    []field
	skipped   []string // names of the fields that opt out
	steps     []field  // fields, with neighbours that are plain memory merged

	plain      bool // the value's memory is its encoding
	checked    bool // plain, but some byte patterns are no value
	references bool // the value may hold a slice, a map or a pointer
}

// The framework's handles are saved under field names that no Go type has, so
// that a reader can tell them from other structs.
const (
	entityField = "@entity"
	timerField  = "@timer"
)

type field struct {
	*Type
	name   string
	offset uintptr
	copied bool // tagged `save:"copy"`
	span   int  // in a step, the bytes of plain memory to copy, or zero
}

// Plain reports whether a value of t is saved as the bytes of its memory.
func (t *Type) Plain() bool { return t.plain }

// References reports whether values of t can share memory with others.
func (t *Type) References() bool { return t.references }

// value views the memory at p as a settable t, even inside an unexported field.
func (t *Type) value(p unsafe.Pointer) reflect.Value { return reflect.NewAt(t.typ, p).Elem() }

// Zero clears what a save holds of the value at p, and leaves the fields that opt out.
func (t *Type) Zero(p unsafe.Pointer) {
	switch {
	case t.kind == kindStruct:
		for _, f := range t.fields {
			f.Zero(unsafe.Add(p, f.offset))
		}
	case t.kind == kindArray && !t.plain:
		for i := range t.count {
			t.item.Zero(unsafe.Add(p, uintptr(i)*t.item.size))
		}
	default:
		t.value(p).SetZero()
	}
}

// OptsOut reports whether t is a struct with a blank field tagged `save:"-"`,
// or a pointer to one.
func OptsOut(t reflect.Type) bool {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct {
		return false
	}
	for f := range t.Fields() {
		if f.Name == "_" && f.Tag.Get("save") == "-" {
			return true
		}
	}
	return false
}

// Compile prepares t, or names the field that cannot be saved. The path in the
// error starts inside t.
func Compile(t reflect.Type) (*Type, error) {
	return compiler{bulk: binary.NativeEndian.Uint16([]byte{1, 0}) == 1}.run(t, false)
}

type compiler struct {
	bulk  bool // numbers are little-endian in memory, as in a save
	types map[reflect.Type]*Type
}

// run compiles t. With byFields it overlooks t's own marshalling methods.
func (c compiler) run(t reflect.Type, byFields bool) (*Type, error) {
	c.types = map[reflect.Type]*Type{}
	root, err := c.compile(t, byFields)
	if err != nil {
		return nil, err
	}
	if len(c.types) > maxShapes {
		return nil, fmt.Errorf("it is made of more than %d types; split it", maxShapes)
	}
	for _, t := range c.types {
		if !t.measure() {
			return nil, fmt.Errorf("it is larger than a save may be, or its structs nest more than %d deep; %s", maxInline, skipFix)
		}
	}
	done := map[*Type]bool{}
	for _, t := range c.types {
		c.lay(t, done)
	}
	return root, nil
}

func (c compiler) compile(typ reflect.Type, byFields bool) (t *Type, err error) {
	if t = c.types[typ]; t != nil {
		return t, nil
	}
	t = &Type{typ: typ, size: typ.Size()}
	c.types[typ] = t
	switch t.kind = kindOf(typ); {
	case t.kind == 0:
		return nil, &unsavableError{typ: typ}
	case t.kind != kindTime && !byFields && marshals(typ):
		t.kind = kindBinary
	case t.kind == kindStruct:
		return t, c.compileFields(t)
	case t.kind == kindMap:
		if holdsPointer(typ.Key()) {
			return nil, errors.New("a map's key holds a pointer, which would match nothing once read back; use an ecs.Entity or an id as the key")
		}
		if t.key, err = c.compile(typ.Key(), false); err != nil {
			return nil, At(err, "[key]")
		}
		t.parts = append(t.parts, &t.key.Shape)
		fallthrough
	case t.kind.list() || t.kind == kindPointer:
		if t.kind == kindArray {
			t.count = typ.Len()
		}
		if t.item, err = c.compile(typ.Elem(), false); err != nil {
			if t.kind != kindPointer {
				err = At(err, "[]")
			}
			return nil, err
		}
		t.parts = append(t.parts, &t.item.Shape)
	}
	return t, nil
}

func (c compiler) compileFields(t *Type) error {
	out := OptsOut(t.typ)
	for f := range t.typ.Fields() {
		tag := f.Tag.Get("save")
		if tag == entityField || tag == timerField {
			f.Name = tag
		} else if tag != "" && tag != "-" && tag != "copy" {
			return At(fmt.Errorf("the tag save:%q is unknown; use \"-\" or \"copy\"", tag), "."+f.Name)
		}
		if out || tag == "-" || f.Name == "_" || OptsOut(f.Type) {
			t.skipped = append(t.skipped, f.Name)
			continue
		}
		ft, err := c.compile(f.Type, false)
		if err != nil {
			return atField(err, t.typ, f)
		}
		t.fields = append(t.fields, field{Type: ft, name: f.Name, offset: f.Offset, copied: tag == "copy"})
		t.parts, t.names = append(t.parts, &ft.Shape), append(t.names, f.Name)
	}
	return nil
}

// kindOf returns zero for a type that cannot be saved.
func kindOf(t reflect.Type) kind {
	if t.Kind() == reflect.Struct && t.ConvertibleTo(reflect.TypeFor[time.Time]()) {
		return kindTime
	}
	if t.PkgPath() == "unique" || t == reflect.TypeFor[time.Location]() {
		return 0 // Their addresses are part of their meaning.
	}
	return [reflect.UnsafePointer + 1]kind{
		reflect.Bool: kindBool, reflect.String: kindString,
		reflect.Int8: kindInt8, reflect.Int16: kindInt16, reflect.Int32: kindInt32, reflect.Int64: kindInt64,
		reflect.Uint8: kindUint8, reflect.Uint16: kindUint16, reflect.Uint32: kindUint32, reflect.Uint64: kindUint64,
		reflect.Int: kindInt64, reflect.Uint: kindUint64, reflect.Uintptr: kindUint64,
		reflect.Float32: kindFloat32, reflect.Float64: kindFloat64,
		reflect.Complex64: kindComplex64, reflect.Complex128: kindComplex128,
		reflect.Interface: kindInterface, reflect.Array: kindArray, reflect.Slice: kindSlice,
		reflect.Map: kindMap, reflect.Pointer: kindPointer, reflect.Struct: kindStruct,
	}[t.Kind()]
}

type marshaller interface {
	encoding.BinaryMarshaler
	encoding.BinaryUnmarshaler
}

// marshals reports whether t is saved by its own methods. A struct that embeds
// a marshaller is not: methods promoted from one field would drop the others.
func marshals(t reflect.Type) bool {
	methods := reflect.TypeFor[marshaller]()
	if !reflect.PointerTo(t).Implements(methods) || OptsOut(t) {
		return false
	}
	if t.Kind() == reflect.Struct {
		for f := range t.Fields() {
			if f.Anonymous && (f.Type.Implements(methods) || reflect.PointerTo(f.Type).Implements(methods)) {
				return false
			}
		}
	}
	return true
}

func holdsPointer(key reflect.Type) bool {
	if kindOf(key) == kindTime || marshals(key) {
		return false
	}
	switch key.Kind() {
	case reflect.Array:
		return holdsPointer(key.Elem())
	case reflect.Struct:
		for f := range key.Fields() {
			if holdsPointer(f.Type) {
				return true
			}
		}
	}
	return key.Kind() == reflect.Pointer
}

// lay works out which parts of t can be copied as they lie in memory.
func (c compiler) lay(t *Type, done map[*Type]bool) {
	if done[t] {
		return
	}
	done[t] = true
	switch t.kind {
	case kindSlice, kindMap, kindPointer:
		t.references = true
	case kindArray:
		c.lay(t.item, done)
		t.plain, t.checked, t.references = t.item.plain && t.count > 0, t.item.checked, t.item.references
	case kindStruct:
		for _, f := range t.fields {
			c.lay(f.Type, done)
			t.checked, t.references = t.checked || f.checked, t.references || f.references
			if f.plain {
				f.span = int(f.size)
			}
			if n := len(t.steps) - 1; f.plain && n >= 0 && t.steps[n].plain && t.steps[n].offset+uintptr(t.steps[n].span) == f.offset {
				t.steps[n].span += f.span
			} else {
				t.steps = append(t.steps, f)
			}
		}
		t.plain = len(t.steps) == 1 && t.size > 0 && t.steps[0].span == int(t.size)
	default:
		t.plain, t.checked = c.bulk && t.kind.width() > 0 && t.kind.width() == int(t.size), t.kind == kindBool
	}
}
