package codec

import (
	"reflect"
	"unsafe"
)

// An arena allocates short strings many at a time, as a batch does slices. A
// survivor keeps its whole batch alive, so batches are small.
type arena struct {
	bytes []byte
	used  int
}

const (
	batchSize = 2048
	maxShort  = batchSize / 8
)

// batch is an array of elements, of which the last left have not been handed out.
type batch struct {
	first      unsafe.Pointer
	used, left int
}

func (a *arena) text(b []byte) string {
	if len(b) == 0 || len(b) > maxShort {
		return string(b)
	}
	if len(b) > len(a.bytes)-a.used {
		a.bytes, a.used = make([]byte, batchSize), 0
	}
	room := a.bytes[a.used:]
	a.used += len(b)
	return unsafe.String(&room[0], copy(room, b))
}

// slice sets the slice at p to n zero elements, and returns their address. The
// capacity is n, so that append never reaches a neighbour.
func (b *batch) slice(t *Type, p unsafe.Pointer, n int) unsafe.Pointer {
	size := uintptr(n) * t.item.size
	var data unsafe.Pointer
	switch {
	case n == 0:
		data = unsafe.Pointer(new(struct{}))
	// A batch that held pointers would keep what dead neighbours refer to alive.
	case size > maxShort || !t.item.plain:
		data = reflect.MakeSlice(t.typ, n, n).UnsafePointer()
	default:
		data = b.take(t, n)
	}
	*(*sliceHeader)(p) = sliceHeader{data, n, n}
	return data
}

func (b *batch) take(t *Type, n int) unsafe.Pointer {
	if b.left < n {
		b.used, b.left = 0, batchSize/int(t.item.size)
		b.first = reflect.MakeSlice(t.typ, b.left, b.left).UnsafePointer()
	}
	data := unsafe.Add(b.first, uintptr(b.used)*t.item.size)
	b.used, b.left = b.used+n, b.left-n
	return data
}
