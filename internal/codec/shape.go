package codec

import (
	"encoding/binary"
	"fmt"
	"slices"
)

// kind is how a value is laid out. The numbers are part of the format.
type kind uint8

const (
	kindBool kind = iota + 1
	kindInt8
	kindInt16
	kindInt32
	kindInt64
	kindUint8
	kindUint16
	kindUint32
	kindUint64
	kindFloat32
	kindFloat64
	kindComplex64
	kindComplex128
	kindString
	kindBinary
	kindTime
	kindInterface
	kindArray
	kindSlice
	kindMap
	kindPointer
	kindStruct
)

func (k kind) String() string {
	return [...]string{"", "bool", "int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64",
		"float32", "float64", "complex64", "complex128", "string", "marshalled bytes", "time.Time", "interface",
		"array", "slice", "map", "pointer", "struct"}[k]
}

// width is the size of a bool or a number, and zero for the other kinds.
func (k kind) width() int {
	return int([kindStruct + 1]uint8{0, 1, 1, 2, 4, 8, 1, 2, 4, 8, 4, 8, 8, 16}[k])
}

func (k kind) signed() bool { return kindInt8 <= k && k <= kindInt64 }
func (k kind) float() bool  { return k == kindFloat32 || k == kindFloat64 }
func (k kind) real() bool   { return kindInt8 <= k && k <= kindFloat64 }
func (k kind) list() bool   { return k == kindArray || k == kindSlice }

// A Shape describes saved values. Shapes may be recursive through slices, maps
// and pointers.
type Shape struct {
	kind  kind
	count int      // of an array
	parts []*Shape // the element, a map's key and element, or a struct's fields
	names []string // of a struct's fields

	least int  // the fewest bytes in a value: at least one, so bytes bound work
	fixed bool // every value takes exactly least bytes
	depth int  // levels that a value nests without following a reference
}

func (s *Shape) elem() *Shape { return s.parts[len(s.parts)-1] }

// measure fills in least, fixed and depth. It reports false for a shape that
// contains itself or that no save could hold.
func (s *Shape) measure() bool {
	if s.depth != 0 {
		return s.depth > 0
	}
	s.depth = -1
	least, fixed, depth := int64(s.kind.width()), s.kind.width() > 0, 0
	if s.kind == kindArray || s.kind == kindStruct {
		fixed = true
		for _, p := range s.parts {
			if !p.measure() {
				return false
			}
			least, fixed, depth = least+int64(p.least), fixed && p.fixed, max(depth, p.depth)
		}
		if s.kind == kindArray {
			least *= int64(s.count)
		}
	}
	s.least, s.fixed, s.depth = int(max(least, 1)), fixed, depth+1
	return least <= MaxSize && depth < maxInline
}

// hollow reports whether s has nothing in it. Such a value is one zero byte.
func (s *Shape) hollow() bool {
	return s.kind == kindStruct && len(s.parts) == 0 || s.kind == kindArray && s.count == 0
}

// table lists s and the shapes that it is made of, in the order first reached.
func (s *Shape) table() ([]*Shape, map[*Shape]int) {
	table, index := []*Shape{s}, map[*Shape]int{s: 0}
	for i := 0; i < len(table); i++ {
		for _, p := range table[i].parts {
			if _, ok := index[p]; !ok {
				index[p] = len(table)
				table = append(table, p)
			}
		}
	}
	return table, index
}

// Append appends the encoding of s to b.
func (s *Shape) Append(b []byte) []byte {
	table, index := s.table()
	b = binary.AppendUvarint(b, uint64(len(table)))
	for _, s := range table {
		b = append(b, byte(s.kind))
		switch s.kind {
		case kindArray:
			b = binary.AppendUvarint(b, uint64(s.count))
		case kindStruct:
			b = binary.AppendUvarint(b, uint64(len(s.parts)))
		}
		for i, p := range s.parts {
			if s.kind == kindStruct {
				b = AppendString(b, s.names[i])
			}
			b = binary.AppendUvarint(b, uint64(index[p]))
		}
	}
	return b
}

// Shape reads what [Shape.Append] wrote. It returns nil if r has failed.
func (r *Reader) Shape() *Shape {
	n := r.Number(min(maxShapes, r.Len()))
	if n == 0 {
		r.Fail("a type has no description")
		return nil
	}
	table := make([]Shape, n)
	for i := range table {
		s, parts := &table[i], 0
		switch s.kind = kind(r.Byte()); s.kind {
		case kindArray:
			s.count, parts = r.Number(MaxSize), 1
		case kindSlice, kindPointer:
			parts = 1
		case kindMap:
			parts = 2
		case kindStruct:
			parts = r.Number(r.Len())
		}
		if s.kind < kindBool || s.kind > kindStruct {
			r.Fail("a type is of unknown kind %d", s.kind)
		}
		for ; parts > 0 && r.err == nil; parts-- {
			if s.kind == kindStruct {
				s.names = append(s.names, string(r.Text()))
			}
			s.parts = append(s.parts, &table[r.Number(n-1)])
		}
		if len(slices.Compact(slices.Sorted(slices.Values(s.names)))) != len(s.names) {
			r.Fail("a struct has two fields with one name")
		}
	}
	for i := range table {
		if r.err == nil && !table[i].measure() {
			r.Fail("a type contains itself or is past the limits")
		}
	}
	if r.err != nil {
		return nil
	}
	return &table[0]
}

// Equal reports whether two shapes lay their values out alike, under the same
// field names.
func (s *Shape) Equal(o *Shape) bool {
	seen := map[[2]*Shape]bool{}
	var equal func(a, b *Shape) bool
	equal = func(a, b *Shape) bool {
		if a == b || seen[[2]*Shape{a, b}] {
			return true
		}
		seen[[2]*Shape{a, b}] = true
		return a.kind == b.kind && a.count == b.count && slices.Equal(a.names, b.names) &&
			slices.EqualFunc(a.parts, b.parts, equal)
	}
	return equal(s, o)
}

// describe names a shape for a message, down to the given number of levels.
func (s *Shape) describe(levels int) string {
	if levels == 0 {
		return s.kind.String()
	}
	switch s.kind {
	case kindArray:
		return fmt.Sprintf("[%d]%s", s.count, s.elem().describe(levels-1))
	case kindSlice:
		return "[]" + s.elem().describe(levels-1)
	case kindPointer:
		return "*" + s.elem().describe(levels-1)
	case kindMap:
		return fmt.Sprintf("map[%s]%s", s.parts[0].describe(levels-1), s.elem().describe(levels-1))
	}
	return s.kind.String()
}
