package codec

import (
	"encoding/binary"
	"fmt"
)

// AppendString appends s with its length in front.
func AppendString(b []byte, s string) []byte {
	return append(binary.AppendUvarint(b, uint64(len(s))), s...)
}

// A Reader takes bytes that cannot be trusted apart. After its first failure it
// returns zeros, so that callers may check [Reader.Err] once.
type Reader struct {
	data  []byte
	at    int
	err   error
	spare int // bytes that no count has laid claim to
	depth int
}

// NewReader returns a Reader of data, which it does not copy.
func NewReader(data []byte) *Reader { return &Reader{data: data, spare: len(data)} }

// Len returns the number of bytes left.
func (r *Reader) Len() int { return len(r.data) - r.at }

// Err returns the first failure, which wraps [ErrDamaged].
func (r *Reader) Err() error { return r.err }

// End is Err for a Reader that should have no bytes left.
func (r *Reader) End() error {
	if r.Len() > 0 {
		r.Fail("%d bytes belong to no value", r.Len())
	}
	return r.err
}

// Fail records a failure, unless there has been one.
func (r *Reader) Fail(format string, args ...any) {
	if r.err == nil {
		r.err = Damaged("%s", fmt.Sprintf(format, args...))
	}
	r.at = len(r.data)
}

// Bytes returns the next n bytes, or nil if there are not that many.
func (r *Reader) Bytes(n int) []byte {
	if n > r.Len() {
		r.short()
		return nil
	}
	r.at += n
	return r.data[r.at-n : r.at : r.at]
}

func (r *Reader) short() { r.Fail("a value is longer than its section") }

// Byte returns the next byte.
func (r *Reader) Byte() byte {
	if b := r.Bytes(1); b != nil {
		return b[0]
	}
	return 0
}

// Number returns the next unsigned varint, which may not exceed limit.
func (r *Reader) Number(limit int) int {
	if r.at < len(r.data) {
		if v := int(r.data[r.at]); v < oneByte && v <= limit {
			r.at++
			return v
		}
	}
	v, n := binary.Uvarint(r.data[r.at:])
	if n <= 0 || v > uint64(limit) {
		r.Fail("a count is missing or larger than the data allows")
		return 0
	}
	r.at += n
	return int(v)
}

func (r *Reader) varint() int64 {
	v, n := binary.Varint(r.data[r.at:])
	if n <= 0 {
		r.short()
		return 0
	}
	r.at += n
	return v
}

// Text returns what [AppendString] wrote.
func (r *Reader) Text() []byte {
	if rest := r.data[r.at:]; len(rest) > 0 && int(rest[0]) < min(oneByte, len(rest)) {
		end := 1 + int(rest[0])
		r.at += end
		return rest[1:end:end]
	}
	return r.Bytes(r.Number(MaxSize))
}

// marshalled returns what a MarshalBinary method gave, or nil for a zero value.
func (r *Reader) marshalled() []byte {
	if n := r.Number(MaxSize); n > 0 {
		return r.Bytes(n - 1)
	}
	return nil
}

// flag reads a byte that must be 0 or 1.
func (r *Reader) flag() bool {
	b := r.Byte()
	if b > 1 {
		r.Fail("a flag is %d", b)
	}
	return b == 1
}

// enter reads the head of a slice, map or pointer and returns its length, or -1
// for nil or a failure. The caller must call leave after a length.
//
// The elements are charged to r.spare at once, so that the lengths in the data,
// however they nest, never add up to more than its bytes could hold.
func (r *Reader) enter(s *Shape) int {
	limit := MaxSize
	if s.kind == kindPointer {
		limit = 1
	}
	n := r.Number(limit) - 1
	if n < 0 {
		return -1
	}
	if s.kind == kindPointer {
		n = 1
	}
	need := int64(n) * int64(s.elem().least)
	if s.kind == kindMap {
		need += int64(n) * int64(s.parts[0].least)
	}
	if need > int64(min(r.spare, r.Len())) {
		r.Fail("a %v claims %d elements, more than the data can hold", s.kind, n)
		return -1
	}
	r.spare -= int(need)
	if r.depth += s.step(); r.depth > MaxDepth {
		r.Fail("a value nests more than %d levels deep", MaxDepth)
		return -1
	}
	return n
}

func (r *Reader) leave(s *Shape) { r.depth -= s.step() }

// step is the depth that following the reference s adds.
func (s *Shape) step() int { return max(s.parts[0].depth, s.elem().depth) }

// Skip passes over n values and returns their bytes.
func (r *Reader) Skip(s *Shape, n int) []byte {
	start := r.at
	switch {
	case int64(n)*int64(s.least) > int64(r.Len()):
		r.short()
	case s.fixed:
		r.at += n * s.least
	default:
		for ; n > 0 && r.err == nil; n-- {
			r.skipVariable(s)
		}
	}
	return r.data[start:r.at]
}

func (r *Reader) skipVariable(s *Shape) {
	if s.hollow() {
		r.Byte()
		return
	}
	switch s.kind {
	case kindString:
		r.Text()
	case kindBinary:
		r.marshalled()
	case kindTime:
		r.instant()
	case kindInterface:
		r.boxed()
	case kindArray:
		r.Skip(s.elem(), s.count)
	case kindStruct:
		for _, p := range s.parts {
			r.Skip(p, 1)
		}
	default:
		n := r.enter(s)
		if n < 0 {
			return
		}
		if s.kind != kindMap {
			r.Skip(s.elem(), n)
		}
		for ; s.kind == kindMap && n > 0 && r.err == nil; n-- {
			r.Skip(s.parts[0], 1)
			r.Skip(s.parts[1], 1)
		}
		r.leave(s)
	}
}

// AllZero reports whether b holds only zeros, as the encoding of a zero value does.
func AllZero(b []byte) bool {
	for _, c := range b {
		if c != 0 {
			return false
		}
	}
	return true
}
