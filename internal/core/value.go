package core

import (
	"reflect"
	"unsafe"
)

// Invariant for this file: a value's memory was allocated with its own type,
// and each of its pointer words is written as a pointer before any plain copy
// touches it, so the garbage collector sees every write.

// Address is where a component value lies.
type Address = unsafe.Pointer

const (
	// largestInline is the size above which a page holds pointers to values,
	// so that a rare large component does not cost 64 times its size.
	largestInline = 128
	wordSize      = unsafe.Sizeof(uintptr(0))
)

// layout says how to copy and release the values of one type.
type layout struct {
	size uintptr
	// stride is the distance between two slots of a page.
	stride   uintptr
	pointers []uintptr
	// direct types are held in an interface's data word, not behind it.
	direct bool
}

func layoutOf(t reflect.Type) layout {
	l := layout{size: t.Size(), stride: t.Size(), pointers: appendPointers(nil, t, 0)}
	if l.boxed() {
		l.stride = wordSize
	}
	if l.size == wordSize && len(l.pointers) == 1 {
		zero := reflect.Zero(t).Interface()
		l.direct = (*interfaceWords)(unsafe.Pointer(&zero)).data == nil
	}
	return l
}

func (l *layout) boxed() bool { return l.size > largestInline }

func appendPointers(offsets []uintptr, t reflect.Type, at uintptr) []uintptr {
	switch t.Kind() {
	case reflect.Pointer, reflect.UnsafePointer, reflect.Map, reflect.Chan, reflect.Func,
		reflect.Slice, reflect.String:
		return append(offsets, at)
	case reflect.Interface:
		return append(offsets, at+wordSize)
	case reflect.Struct:
		for i := range t.NumField() {
			f := t.Field(i)
			offsets = appendPointers(offsets, f.Type, at+f.Offset)
		}
	case reflect.Array:
		within := appendPointers(nil, t.Elem(), 0)
		for i := 0; i < t.Len() && len(within) > 0; i++ {
			for _, offset := range within {
				offsets = append(offsets, at+uintptr(i)*t.Elem().Size()+offset)
			}
		}
	}
	return offsets
}

// addressIn returns the address of the value that *v holds.
func (l *layout) addressIn(v *any) Address {
	words := (*interfaceWords)(unsafe.Pointer(v))
	if l.direct {
		return unsafe.Pointer(&words.data)
	}
	return words.data
}

// AddressOf returns p without its type.
func AddressOf[T any](p *T) Address { return unsafe.Pointer(p) }

func (l *layout) bytes(p Address) []byte { return unsafe.Slice((*byte)(p), l.size) }

func (l *layout) copy(dst, src Address) {
	for _, offset := range l.pointers {
		*(*unsafe.Pointer)(unsafe.Add(dst, offset)) = *(*unsafe.Pointer)(unsafe.Add(src, offset))
	}
	copy(l.bytes(dst), l.bytes(src))
}

// release zeroes a value, so that what it points to can be collected.
func (l *layout) release(p Address) {
	for _, offset := range l.pointers {
		*(*unsafe.Pointer)(unsafe.Add(p, offset)) = nil
	}
	clear(l.bytes(p))
}

// cell returns the i'th slot of a page's data.
func (l *layout) cell(data Address, i int) Address { return unsafe.Add(data, uintptr(i)*l.stride) }

// at returns the address of the i'th value of a page's data.
func (l *layout) at(data Address, i int) Address {
	cell := unsafe.Add(data, uintptr(i)*l.stride)
	if l.size > largestInline {
		return *(*Address)(cell)
	}
	return cell
}

// Boxed is layout.boxed for a known type.
func Boxed[T any]() bool { return unsafe.Sizeof(*new(T)) > largestInline }

// Values is the data of a page or a stretch, for a known type.
type Values[T any] struct{ data Address }

// At is layout.at where the size test costs nothing. It calls nothing generic,
// which would leave a load and a check in every loop.
func (v Values[T]) At(i int) *T {
	if unsafe.Sizeof(*(*T)(v.data)) > largestInline {
		return *(**T)(unsafe.Add(v.data, uintptr(i)*wordSize))
	}
	return (*T)(unsafe.Add(v.data, uintptr(i)*unsafe.Sizeof(*(*T)(v.data))))
}

// Slice returns n values from the i'th on. For a large type, n must be one.
func (v Values[T]) Slice(i, n int) []T { return unsafe.Slice(v.At(i), n) }

// handles is the entities of one page.
type handles [pageSize]Entity

// at returns the handle in a slot. Indexing would first read the array's start,
// to check it for nil, and that is a second cache miss.
func (h *handles) at(slot uint64) *Entity {
	return (*Entity)(unsafe.Add(Address(h), slot%pageSize*8))
}

// write copies the value at src into the i'th slot of some data, and returns
// the address of the copy.
func (s *Store) write(data Address, i int, src Address) (dst Address) {
	Inline(func() {
		switch size := uint(s.plain); {
		case size == 16:
			dst = unsafe.Add(data, i*16)
			*(*[16]byte)(dst) = *(*[16]byte)(src)
		case size-8 < 8:
			dst = copyEnds[[8]byte](data, i, src, size)
		case size-16 <= 16:
			dst = copyEnds[[16]byte](data, i, src, size)
		case size-4 < 4:
			dst = copyEnds[[4]byte](data, i, src, size)
		case s.size == 0:
			dst = data
		default:
			dst = s.writeAny(data, i, src)
		}
	})
	return
}

// copyEnds is write for a size between that of one B and that of two.
func copyEnds[B any](data Address, i int, src Address, size uint) Address {
	dst, last := unsafe.Add(data, uint(i)*size), size-uint(unsafe.Sizeof(*(*B)(src)))
	*(*B)(dst), *(*B)(unsafe.Add(dst, last)) = *(*B)(src), *(*B)(unsafe.Add(src, last))
	return dst
}

func (s *Store) writeAny(data Address, i int, src Address) Address {
	dst := s.cell(data, i)
	if s.boxed() {
		box := (*Address)(dst)
		if *box == nil {
			if *box = s.spareBoxes.Take(); *box == nil {
				*box = reflect.New(s.typ).UnsafePointer()
			}
		}
		dst = *box
	}
	s.copy(dst, src)
	return dst
}

// newSlab returns zeroed or stale, but pointer-free, data for 1<<class pages.
func (s *Store) newSlab(class uint8) Address {
	if s.size == 0 {
		return unsafe.Pointer(&struct{}{})
	}
	if slab := s.spareSlabs[class].Take(); slab != nil {
		return slab
	}
	elem := s.typ
	if s.boxed() {
		elem = reflect.TypeFor[Address]()
	}
	return reflect.MakeSlice(reflect.SliceOf(elem), pageSize<<class, pageSize<<class).UnsafePointer()
}

// freeSlab takes back the data of 1<<class empty pages.
func (s *Store) freeSlab(slab Address, class uint8) {
	if s.size != 0 {
		s.spareSlabs[class].Put(slab)
	}
}

// Callback is a lifecycle system without its component's type.
type Callback func(w *World, e Entity, component Address)

// Untyped returns fn as a Callback. W must be defined from World; pointers of
// all types are then passed alike, so no wrapper has to be called in between.
func Untyped[W, T any](fn func(w *W, e Entity, c *T)) Callback {
	return *(*Callback)(unsafe.Pointer(&fn))
}

// UntypedReceiver is Untyped for a system that also takes an event.
func UntypedReceiver[W, T, E any](fn func(w *W, e Entity, c *T, ev E)) func(*W, Entity, Address, E) {
	return *(*func(*W, Entity, Address, E))(unsafe.Pointer(&fn))
}

// SameBits reports whether *a and *b are equal byte for byte.
func SameBits[T any](a, b *T) bool {
	size := unsafe.Sizeof(*a)
	return unsafe.String((*byte)(unsafe.Pointer(a)), size) == unsafe.String((*byte)(unsafe.Pointer(b)), size)
}

// settable returns v without the restrictions of an unexported field.
func settable(v reflect.Value) reflect.Value {
	return reflect.NewAt(v.Type(), unsafe.Pointer(v.UnsafeAddr())).Elem()
}
