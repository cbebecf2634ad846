package codec

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"time"
	"unsafe"
)

// chunkSize is about how much an Encoder gathers before it starts a new chunk.
// Chunks spare a large save the copies and slack of one growing buffer.
const chunkSize = 64 << 10

// An Encoder gathers the values of columns. Get one from [Encode].
type Encoder struct {
	buf     []byte
	chunks  [][]byte
	total   int // bytes in all chunks so far
	depth   int
	inMap   int // how many enclosing maps still have to sort their entries in buf
	copying int // how many enclosing fields allow a copy
	claims  claims
	watch   *sharedError
}

// sliceHeader is the layout of any slice.
type sliceHeader struct {
	data     unsafe.Pointer
	len, cap int
}

var errTooLarge = fmt.Errorf("the save would be over the limit of %d MiB; save less, or %s", MaxSize>>20, skipFix)

// Values encodes the n values that start at p. On failure it also returns the
// index of the value at fault.
func (e *Encoder) Values(t *Type, p unsafe.Pointer, n int) (int, error) {
	if !e.fits(n, t.least) {
		return 0, errTooLarge
	}
	if t.plain {
		e.Raw(unsafe.Slice((*byte)(p), n*t.least))
		return 0, nil
	}
	if t.kind == kindStruct && !t.hollow() {
		return e.structs(t, p, n)
	}
	for i := range n {
		if err := e.value(t, unsafe.Add(p, uintptr(i)*t.size)); err != nil {
			return i, err
		}
		if len(e.buf) >= chunkSize && e.inMap == 0 {
			e.cut()
		}
	}
	return 0, nil
}

// Lasting is Values for memory that stays as it is while the result of
// [Encoder.Take] is in use. A long stretch of plain values is then not copied.
func (e *Encoder) Lasting(t *Type, p unsafe.Pointer, n int) (int, error) {
	if !t.plain || !e.fits(n, t.least) || n*t.least < chunkSize/4 {
		return e.Values(t, p, n)
	}
	e.cut()
	e.chunks, e.total = append(e.chunks, unsafe.Slice((*byte)(p), n*t.least)), e.total+n*t.least
	return 0, nil
}

// Copies is Values for values that may share memory with others.
func (e *Encoder) Copies(t *Type, p unsafe.Pointer, n int) (int, error) {
	e.copying++
	defer func() { e.copying-- }()
	return e.Values(t, p, n)
}

// Raw adds values that are already encoded.
func (e *Encoder) Raw(b []byte) {
	if e.buf = append(e.buf, b...); len(e.buf) >= chunkSize && e.inMap == 0 {
		e.cut()
	}
}

// Take returns the bytes encoded since the last Take, in pieces.
func (e *Encoder) Take() [][]byte {
	e.cut()
	chunks := e.chunks
	e.chunks = nil
	return chunks
}

func (e *Encoder) cut() {
	e.total += len(e.buf)
	if len(e.buf) > 16*chunkSize {
		e.chunks, e.buf = append(e.chunks, e.buf), nil
	} else if len(e.buf) > 0 {
		e.chunks, e.buf = append(e.chunks, bytes.Clone(e.buf)), e.buf[:0]
	}
}

func (e *Encoder) fits(n, each int) bool {
	return int64(e.total)+int64(len(e.buf))+int64(min(n, MaxSize+1))*int64(each) <= MaxSize
}

func (e *Encoder) value(t *Type, p unsafe.Pointer) (err error) {
	if t.plain {
		e.buf = append(e.buf, unsafe.Slice((*byte)(p), t.size)...)
		return nil
	}
	if t.hollow() {
		e.buf = append(e.buf, 0)
		return nil
	}
	switch t.kind {
	case kindStruct:
		_, err = e.structs(t, p, 1)
	case kindString:
		s := *(*string)(p)
		if !e.fits(len(s), 1) {
			return errTooLarge
		}
		e.buf = AppendString(e.buf, s)
	case kindArray:
		return e.list(t.item, p, t.count)
	case kindSlice, kindMap, kindPointer:
		return e.reference(t, p)
	case kindTime:
		e.buf = appendTime(e.buf, *(*time.Time)(p))
	case kindInterface:
		e.buf, err = appendBoxed(e.buf, t.value(p))
	case kindBinary:
		return e.marshalled(t.value(p))
	case kindComplex64, kindComplex128:
		half := t.size / 2
		e.buf = appendBits(e.buf, loadBits(p, half), int(half))
		e.buf = appendBits(e.buf, loadBits(unsafe.Add(p, half), half), int(half))
	default:
		v := loadBits(p, t.size)
		if t.kind.signed() {
			v = uint64(extend(v, int(t.size)))
		}
		e.buf = appendBits(e.buf, v, t.least)
	}
	return err
}

// marshalled encodes v by its own method. A zero value needs none, and is a zero
// byte like any other.
func (e *Encoder) marshalled(v reflect.Value) error {
	if v.IsZero() {
		e.buf = append(e.buf, 0)
		return nil
	}
	return guard("MarshalBinary", func() error {
		b, err := v.Addr().Interface().(marshaller).MarshalBinary()
		e.buf = append(binary.AppendUvarint(e.buf, uint64(len(b))+1), b...)
		return err
	})
}

func (e *Encoder) list(t *Type, p unsafe.Pointer, n int) error {
	if i, err := e.Values(t, p, n); err != nil {
		return atIndex(err, i)
	}
	return nil
}

// reference encodes a slice, map or pointer. Each starts with the address of
// what it refers to.
func (e *Encoder) reference(t *Type, p unsafe.Pointer) (err error) {
	to := *(*unsafe.Pointer)(p)
	if to == nil {
		e.buf = append(e.buf, 0)
		return nil
	}
	n, head, size := 1, 1, t.item.size
	switch t.kind {
	case kindSlice:
		n = (*sliceHeader)(p).len
		head, size = n+1, uintptr(n)*size
	case kindMap:
		n = t.value(p).Len()
		head, size = n+1, 1
	}
	if !e.fits(n, t.item.least) {
		return errTooLarge
	}
	if err := e.Claim(to, size); err != nil {
		return err
	}
	if e.depth += t.step(); e.depth > MaxDepth {
		return fmt.Errorf("it is a cycle, or nests more than %d levels deep; hold the elements in a slice, and link them by index", MaxDepth)
	}
	e.buf = binary.AppendUvarint(e.buf, uint64(head))
	switch t.kind {
	case kindSlice:
		err = e.list(t.item, to, n)
	case kindMap:
		e.inMap++
		err = e.entries(t, t.value(p))
		e.inMap--
	default:
		err = e.value(t.item, to)
	}
	e.depth -= t.step()
	return err
}

// entries encodes a map's entries in the order of their bytes, so that equal
// maps give equal bytes.
func (e *Encoder) entries(t *Type, m reflect.Value) error {
	if m.Len() == 0 {
		return nil
	}
	type entry struct {
		from, mid, to int
		comparable    bool // false for a key with a NaN, which may rightly repeat
	}
	start, entries := len(e.buf), make([]entry, 0, m.Len())
	key, item := reflect.New(t.key.typ).Elem(), reflect.New(t.item.typ).Elem()
	for it := m.MapRange(); it.Next(); {
		key.SetIterKey(it)
		item.SetIterValue(it)
		from := len(e.buf)
		err := e.value(t.key, key.Addr().UnsafePointer())
		mid := len(e.buf)
		if err == nil {
			err = e.value(t.item, item.Addr().UnsafePointer())
		}
		if err != nil {
			return At(err, fmt.Sprintf("[%v]", key))
		}
		entries = append(entries, entry{from - start, mid - start, len(e.buf) - start, key.Equal(key)})
	}
	if len(entries) == 1 {
		return nil
	}
	all := bytes.Clone(e.buf[start:])
	slices.SortFunc(entries, func(a, b entry) int { return bytes.Compare(all[a.from:a.to], all[b.from:b.to]) })
	e.buf = e.buf[:start]
	var last []byte
	for _, en := range entries {
		if en.comparable && bytes.Equal(last, all[en.from:en.mid]) {
			return errors.New("two of the map's keys differ only in what is not saved; use a key that is saved whole")
		}
		e.buf, last = append(e.buf, all[en.from:en.to]...), all[en.from:en.mid]
	}
	return nil
}
