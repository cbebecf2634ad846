package codec

import (
	"reflect"
	"unsafe"
)

// An arena allocates short strings and slices many at a time. A survivor keeps
// its whole batch alive, so batches are small.
type arena struct {
	bytes   []byte
	batches map[*Type]*batch
}

const (
	batchSize = 2048
	maxShort  = batchSize / 8
)

// batch is the part of an array of elements that has not been handed out.
type batch struct {
	next unsafe.Pointer
	left int
}

func (a *arena) text(b []byte) string {
	if len(b) == 0 || len(b) > maxShort {
		return string(b)
	}
	if len(b) > len(a.bytes) {
		a.bytes = make([]byte, batchSize)
	}
	s := unsafe.String(&a.bytes[0], copy(a.bytes, b))
	a.bytes = a.bytes[len(b):]
	return s
}

// slice sets the slice at p to n zero elements, and returns their address. The
// capacity is n, so that append never reaches a neighbour.
func (a *arena) slice(t *Type, p unsafe.Pointer, n int) unsafe.Pointer {
	size := uintptr(n) * t.item.size
	var data unsafe.Pointer
	// A batch that held pointers would keep what dead neighbours refer to alive.
	if size == 0 || size > maxShort || !t.item.plain {
		data = reflect.MakeSlice(t.typ, n, n).UnsafePointer()
	} else {
		data = a.take(t, n)
	}
	*(*sliceHeader)(p) = sliceHeader{data, n, n}
	return data
}

func (a *arena) take(t *Type, n int) unsafe.Pointer {
	b := a.batches[t]
	if b == nil {
		if a.batches == nil {
			a.batches = map[*Type]*batch{}
		}
		b = new(batch)
		a.batches[t] = b
	}
	if b.left <= n { // One element stays over, so that next never points past the array.
		b.left = batchSize / int(t.item.size)
		b.next = reflect.MakeSlice(t.typ, b.left, b.left).UnsafePointer()
	}
	data := b.next
	b.next, b.left = unsafe.Add(data, uintptr(n)*t.item.size), b.left-n
	return data
}
