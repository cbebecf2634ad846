package codec

import (
	"bytes"
	"cmp"
	"fmt"
	"reflect"
	"time"
	"unsafe"
)

const convertFix = "convert it with save.ConvertField or save.Convert"

// A Decoder reads saved values into a Go type that may have changed since.
type Decoder struct {
	Reader
	// Room is how many bytes the saved fields of new values may still take. A
	// type that has grown makes much of few bytes, which their count cannot bound.
	Room int64

	root       *plan
	migrations []Migration
	plans      map[planKey]*plan
	byFields   map[reflect.Type]*Type
	zones      zones
	arena      arena
}

type planKey struct {
	from *Shape
	to   *Type
}

// A plan reads values of one shape into one type.
type plan struct {
	size  uintptr
	plain bool    // the saved bytes are the value's memory
	flat  []piece // set if they are pieces of its memory
	read  func(p unsafe.Pointer) error
}

// NewDecoder returns a Decoder for data, which holds values of the shape from.
func NewDecoder(data []byte, from *Shape, to *Type, migrations []Migration) *Decoder {
	d := &Decoder{
		Reader: *NewReader(data), Room: RoomFor(len(data)), migrations: migrations,
		plans: map[planKey]*plan{}, byFields: map[reflect.Type]*Type{}, zones: zones{},
	}
	d.root = d.plan(from, to)
	return d
}

// RoomFor returns the [Decoder.Room] for saved values of the given size.
func RoomFor(size int) int64 { return spareRoom + maxGrowth*int64(size) }

var errNoRoom = fmt.Errorf("the values would take over %d times the size of the save, since their type has grown so much; "+
	"put what was added behind a slice or a pointer", maxGrowth)

// Reserve takes the room for n new values of t.
func (d *Decoder) Reserve(t *Type, n int) error {
	if d.Room -= int64(n) * int64(t.least); d.Room < 0 {
		return errNoRoom
	}
	return nil
}

// Plain reports whether decoding is a copy, which cannot fail on data of the
// right length.
func (d *Decoder) Plain() bool { return d.root.plain }

// Values decodes the next n values to p. Fields that the save does not have
// keep their values, and nothing that the old values refer to is written. On
// failure it also returns the index of the value at fault.
func (d *Decoder) Values(p unsafe.Pointer, n int) (int, error) { return d.list(d.root, p, n) }

func (d *Decoder) list(item *plan, p unsafe.Pointer, n int) (int, error) {
	if item.plain {
		d.copyTo(p, n*int(item.size))
		return 0, d.err
	}
	if n > 1 && item.flat != nil && d.spread(item, p, n) {
		return 0, nil
	}
	for i := range n {
		if err := item.read(unsafe.Add(p, uintptr(i)*item.size)); err != nil || d.err != nil {
			return i, d.cause(err)
		}
	}
	return 0, nil
}

// cause prefers damage to the errors that follow from it.
func (d *Decoder) cause(err error) error {
	if d.err != nil {
		return d.err
	}
	return err
}

func (d *Decoder) copyTo(p unsafe.Pointer, size int) {
	copy(unsafe.Slice((*byte)(p), size), d.Bytes(size))
}

func (d *Decoder) plan(from *Shape, to *Type) *plan {
	if pl := d.plans[planKey{from, to}]; pl != nil {
		return pl
	}
	pl := &plan{size: to.size}
	d.plans[planKey{from, to}] = pl
	if pl.read = d.conversion(from, to); pl.read != nil {
		return pl
	}
	if to.plain && !to.checked && from.Equal(&to.Shape) {
		pl.flat = []piece{{span: int(to.size)}}
		pl.plain, pl.read = true, func(p unsafe.Pointer) error { d.copyTo(p, int(to.size)); return nil }
		return pl
	}
	switch {
	case from.kind == kindStruct && to.kind == kindStruct && !from.hollow():
		steps := d.structSteps(from, to)
		pl.flat, pl.read = flatten(steps), d.stepReader(steps)
		return pl
	case from.kind == kindBool && to.kind == kindBool:
		pl.flat = []piece{{span: 1, flag: true}}
	}
	pl.read = d.reader(from, to)
	return pl
}

func (d *Decoder) reader(from *Shape, to *Type) func(unsafe.Pointer) error {
	switch {
	case from.kind.real() && to.kind.real() && (from.kind != to.kind || from.least != int(to.size)):
		return func(p unsafe.Pointer) error { return d.convertNumber(from.kind, to, p) }
	case from.kind.list() && to.kind.list():
		return d.listReader(from, to)
	case to.kind == kindBinary && from.kind != kindBinary:
		// The type has gained its marshalling methods since the save.
		fields, known := d.byFields[to.typ]
		if !known {
			fields, _ = compiler{}.run(to.typ, true)
			d.byFields[to.typ] = fields
		}
		if fields != nil {
			return d.reader(from, fields)
		}
	case from.kind == to.kind:
		return d.sameKindReader(from, to)
	}
	return func(unsafe.Pointer) error {
		return fmt.Errorf("it was saved as %s and is now %v; %s", from.describe(3), to.typ, convertFix)
	}
}

func (d *Decoder) sameKindReader(from *Shape, to *Type) func(unsafe.Pointer) error {
	switch to.kind {
	case kindStruct:
		return d.structReader(from, to)
	case kindMap:
		return d.mapReader(from, to)
	case kindPointer:
		return d.pointerReader(from, to)
	case kindBool:
		return func(p unsafe.Pointer) error { *(*bool)(p) = d.flag(); return nil }
	case kindString:
		return func(p unsafe.Pointer) error { *(*string)(p) = d.arena.text(d.Text()); return nil }
	case kindTime:
		return func(p unsafe.Pointer) error { *(*time.Time)(p) = d.zones.time(d.instant()); return nil }
	case kindInterface:
		return func(p unsafe.Pointer) error { return d.boxed().into(to.value(p)) }
	case kindBinary:
		return func(p unsafe.Pointer) error {
			v, data := to.value(p), bytes.Clone(d.marshalled())
			if v.SetZero(); data == nil {
				return nil
			}
			return guard("UnmarshalBinary", func() error { return v.Addr().Interface().(marshaller).UnmarshalBinary(data) })
		}
	case kindComplex64, kindComplex128:
		return func(p unsafe.Pointer) error {
			half := to.size / 2
			storeBits(p, half, d.bits(int(half)))
			storeBits(unsafe.Add(p, half), half, d.bits(int(half)))
			return nil
		}
	}
	return func(p unsafe.Pointer) error { storeBits(p, to.size, d.bits(from.least)); return nil }
}

// listReader reads an array or a slice into either.
func (d *Decoder) listReader(from *Shape, to *Type) func(unsafe.Pointer) error {
	item, short := d.plan(from.elem(), to.item), new(batch)
	fill := func(p unsafe.Pointer, n int) error {
		room := to.count
		if to.kind == kindSlice {
			if err := d.Reserve(to.item, n); err != nil {
				return err
			}
			room, p = n, short.slice(to, p, n)
		} else if n < room {
			to.value(p).Slice(n, room).Clear()
		}
		if i, err := d.list(item, p, min(n, room)); err != nil {
			return atIndex(err, i)
		}
		if n > room && !AllZero(d.Skip(from.elem(), n-room)) {
			return fmt.Errorf("the %d saved elements do not fit in %v; %s", n, to.typ, convertFix)
		}
		return nil
	}
	if from.kind == kindArray {
		return func(p unsafe.Pointer) error {
			if from.hollow() {
				d.Byte()
			} else if from.least > d.Len() {
				d.short()
				return d.err
			}
			return fill(p, from.count)
		}
	}
	return d.referenceReader(from, to, fill)
}

// referenceReader deals with the head of a slice, map or pointer, and calls
// fill if it is not nil.
func (d *Decoder) referenceReader(from *Shape, to *Type, fill func(p unsafe.Pointer, n int) error) func(unsafe.Pointer) error {
	return func(p unsafe.Pointer) error {
		n := d.enter(from)
		if n < 0 {
			if to.kind == kindArray || *(*unsafe.Pointer)(p) != nil {
				to.value(p).SetZero()
			}
			return d.err
		}
		err := fill(p, n)
		d.leave(from)
		return err
	}
}

func (d *Decoder) pointerReader(from *Shape, to *Type) func(unsafe.Pointer) error {
	item := d.plan(from.elem(), to.item)
	return d.referenceReader(from, to, func(p unsafe.Pointer, _ int) error {
		if err := d.Reserve(to.item, 1); err != nil {
			return err
		}
		target := reflect.New(to.item.typ).UnsafePointer()
		*(*unsafe.Pointer)(p) = target
		return item.read(target)
	})
}

func (d *Decoder) mapReader(from *Shape, to *Type) func(unsafe.Pointer) error {
	keys, items := d.plan(from.parts[0], to.key), d.plan(from.elem(), to.item)
	return d.referenceReader(from, to, func(p unsafe.Pointer, n int) error {
		if err := cmp.Or(d.Reserve(to.key, n), d.Reserve(to.item, n)); err != nil {
			return err
		}
		m := reflect.MakeMapWithSize(to.typ, n)
		to.value(p).Set(m)
		key, item := reflect.New(to.key.typ).Elem(), reflect.New(to.item.typ).Elem()
		for i := 0; i < n && d.err == nil; i++ {
			key.SetZero()
			item.SetZero()
			if err := keys.read(key.Addr().UnsafePointer()); err != nil {
				return At(err, "[key]")
			}
			if err := items.read(item.Addr().UnsafePointer()); err != nil {
				return At(err, fmt.Sprintf("[%v]", key))
			}
			if m.SetMapIndex(key, item); m.Len() <= i {
				return fmt.Errorf("two saved keys are both %v now; %s", key, convertFix)
			}
		}
		return nil
	})
}
