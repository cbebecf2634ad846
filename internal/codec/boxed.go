package codec

import (
	"fmt"
	"math"
	"reflect"
	"slices"
)

// boxable lists the types that an interface may hold. A value's place in the
// list, counted from one, is part of the format. No other type could be found
// again by its name, since there is no list of a game's types.
func boxable() [14]reflect.Type {
	return [...]reflect.Type{
		reflect.TypeFor[bool](), reflect.TypeFor[string](), reflect.TypeFor[float32](), reflect.TypeFor[float64](),
		reflect.TypeFor[int](), reflect.TypeFor[int8](), reflect.TypeFor[int16](), reflect.TypeFor[int32](), reflect.TypeFor[int64](),
		reflect.TypeFor[uint](), reflect.TypeFor[uint8](), reflect.TypeFor[uint16](), reflect.TypeFor[uint32](), reflect.TypeFor[uint64](),
	}
}

// appendBoxed appends the interface value v.
func appendBoxed(b []byte, v reflect.Value) ([]byte, error) {
	if v.IsNil() {
		return append(b, 0), nil
	}
	v = v.Elem()
	types := boxable()
	code := slices.Index(types[:], v.Type()) + 1
	if code == 0 {
		return b, fmt.Errorf("an interface that holds a %v cannot be saved; use a concrete type, or %s", v.Type(), skipFix)
	}
	b = append(b, byte(code))
	k := kindOf(v.Type())
	var bits uint64
	switch {
	case k == kindString:
		return AppendString(b, v.String()), nil
	case k == kindFloat32:
		bits = uint64(math.Float32bits(float32(v.Float())))
	case k == kindFloat64:
		bits = math.Float64bits(v.Float())
	case v.CanInt():
		bits = uint64(v.Int())
	case v.CanUint():
		bits = v.Uint()
	case v.Bool():
		bits = 1
	}
	return appendBits(b, bits, k.width()), nil
}

// box is a saved interface value. Its type is nil if the interface was.
type box struct {
	typ  reflect.Type
	data []byte
}

func (r *Reader) boxed() box {
	types := boxable()
	code := r.Number(len(types))
	if code == 0 {
		return box{}
	}
	typ := types[code-1]
	return box{typ, r.Skip(scalarShape(typ), 1)}
}

func scalarShape(t reflect.Type) *Shape {
	s := &Shape{kind: kindOf(t)}
	s.measure()
	return s
}

// into sets the interface v.
func (b box) into(v reflect.Value) error {
	if b.typ == nil {
		v.SetZero()
		return nil
	}
	if !b.typ.AssignableTo(v.Type()) {
		return fmt.Errorf("the saved %v is no %v; %s", b.typ, v.Type(), convertFix)
	}
	held, r := reflect.New(b.typ), NewReader(b.data)
	switch k := kindOf(b.typ); k {
	case kindString:
		held.Elem().SetString(string(r.Text()))
	case kindBool:
		held.Elem().SetBool(r.flag())
	default:
		t := Type{Shape: Shape{kind: k}, typ: b.typ, size: b.typ.Size()}
		if err := r.convertNumber(k, &t, held.UnsafePointer()); err != nil {
			return err
		}
	}
	v.Set(held.Elem())
	return r.err
}
