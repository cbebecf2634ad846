package core

import (
	"reflect"
	"unsafe"
)

// Invariant for this file: an interface is two words, of which the first is an
// address that is unique to the value's type and never moves. A table's mask
// keeps every probe within its entries.

type interfaceWords struct{ typ, data unsafe.Pointer }

// TypeKey identifies a type.
type TypeKey uintptr

// KeyFor returns the key that stands for T. It is that of *T, which generic code
// has at hand.
func KeyFor[T any]() TypeKey { return KeyOfValue((*T)(nil)) }

// keyFor is KeyFor for a type that is known only at run time.
func keyFor(t reflect.Type) TypeKey {
	return KeyOfValue(reflect.Zero(reflect.PointerTo(t)).Interface())
}

// KeyOfValue returns the key of v's dynamic type, or zero for nil.
func KeyOfValue(v any) TypeKey {
	return TypeKey((*interfaceWords)(unsafe.Pointer(&v)).typ)
}

// TypeMap is an open-addressed table from types to pointers. Each table holds
// pointers of one kind, which its owner knows.
type TypeMap struct {
	entries []typeEntry
	// mask cuts a hash down to the offset of an entry, in bytes.
	mask  uintptr
	count int
}

type typeEntry struct {
	key   TypeKey
	value unsafe.Pointer
}

const entrySize = unsafe.Sizeof(typeEntry{})

// Init makes the table ready for use.
func (m *TypeMap) Init() { m.resize(4) }

func (m *TypeMap) resize(n int) {
	*m = TypeMap{entries: make([]typeEntry, n), mask: uintptr(n-1) * entrySize}
}

// find returns k's entry, or the empty one where it belongs.
func (m *TypeMap) find(k TypeKey) *typeEntry {
	for i := uintptr(uint32(k) * 0x61c88647 >> 12); ; i += entrySize {
		if e := (*typeEntry)(unsafe.Add(Address(unsafe.SliceData(m.entries)), i&m.mask)); e.key == k || e.key == 0 {
			return e
		}
	}
}

// Get returns the pointer stored for k, or nil.
func (m *TypeMap) Get(k TypeKey) unsafe.Pointer { return m.find(k).value }

// Put stores a pointer for a key that has none. The table stays at most a
// quarter full, so that most look-ups take one probe.
func (m *TypeMap) Put(k TypeKey, value unsafe.Pointer) {
	if old := m.entries; m.count >= len(old)/4 {
		m.resize(2 * len(old))
		for _, e := range old {
			if e.key != 0 {
				m.Put(e.key, e.value)
			}
		}
	}
	*m.find(k) = typeEntry{k, value}
	m.count++
}

// Lookup is Get for a table that holds pointers to V.
func Lookup[V any](m *TypeMap, k TypeKey) *V { return (*V)(m.Get(k)) }

// Insert is Put for a table that holds pointers to V.
func Insert[V any](m *TypeMap, k TypeKey, v *V) { m.Put(k, unsafe.Pointer(v)) }
