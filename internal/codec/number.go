package codec

import (
	"fmt"
	"math"
	"unsafe"
)

// loadBits returns the size bytes at p as a number.
func loadBits(p unsafe.Pointer, size uintptr) uint64 {
	switch size {
	case 1:
		return uint64(*(*uint8)(p))
	case 2:
		return uint64(*(*uint16)(p))
	case 4:
		return uint64(*(*uint32)(p))
	}
	return *(*uint64)(p)
}

func storeBits(p unsafe.Pointer, size uintptr, v uint64) {
	switch size {
	case 1:
		*(*uint8)(p) = uint8(v)
	case 2:
		*(*uint16)(p) = uint16(v)
	case 4:
		*(*uint32)(p) = uint32(v)
	default:
		*(*uint64)(p) = v
	}
}

func appendBits(b []byte, v uint64, width int) []byte {
	for i := range width {
		b = append(b, byte(v>>(8*i)))
	}
	return b
}

func (r *Reader) bits(width int) (v uint64) {
	for i, c := range r.Bytes(width) {
		v |= uint64(c) << (8 * i)
	}
	return v
}

// extend copies the sign of a number of the given size into its upper bits.
func extend(v uint64, size int) int64 {
	shift := 64 - 8*size
	return int64(v<<shift) >> shift
}

// number reads a value of a real kind as an int64, a uint64 or a float64.
func (r *Reader) number(k kind) (i int64, u uint64, f float64) {
	v := r.bits(k.width())
	switch {
	case k.signed():
		return extend(v, k.width()), 0, 0
	case k == kindFloat32:
		return 0, 0, float64(math.Float32frombits(uint32(v)))
	case k == kindFloat64:
		return 0, 0, math.Float64frombits(v)
	}
	return 0, v, 0
}

// convertNumber reads a number of kind from into t, if t can hold it exactly.
func (r *Reader) convertNumber(from kind, t *Type, p unsafe.Pointer) error {
	i, u, f := r.number(from)
	// A whole number is held as a sign and a magnitude, which fit any integer.
	negative, whole, exact := i < 0, true, true
	switch {
	case from.float():
		negative, whole = f < 0, f == math.Trunc(f) && math.Abs(f) < 1<<64
		u = uint64(math.Abs(f))
	default:
		if from.signed() {
			u = uint64(max(i, -i)) // The least int64 is its own magnitude.
		}
		f = float64(u)
		exact = f < 1<<64 && uint64(f) == u
		if negative {
			f = -f
		}
	}
	bits, top := u, uint64(math.MaxUint64)>>(64-8*t.size)
	switch {
	case t.kind == kindFloat64:
		bits = math.Float64bits(f)
	case t.kind == kindFloat32:
		bits, exact = uint64(math.Float32bits(float32(f))), exact && (float64(float32(f)) == f || math.IsNaN(f))
	case negative:
		bits, exact = -u, whole && t.kind.signed() && u <= top/2+1
	case t.kind.signed():
		exact = whole && u <= top/2
	default:
		exact = whole && u <= top
	}
	if !exact {
		saved := any(u)
		if from.float() {
			saved = f
		} else if negative {
			saved = i
		}
		return fmt.Errorf("the saved %v %v does not fit in %v; %s", from, saved, t.typ, convertFix)
	}
	storeBits(p, t.size, bits)
	return nil
}
