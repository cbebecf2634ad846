package codec

import (
	"bufio"
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"time"
)

// Printer prints text. Its first error is kept for Flush to return.
type Printer struct{ *bufio.Writer }

// Print prints s.
func (out Printer) Print(s string) { _, _ = out.WriteString(s) }

// Quote prints s as a JSON string.
func (out Printer) Quote(s string) {
	b, _ := json.Marshal(s) // A string always marshals.
	_, _ = out.Write(b)
}

// JSON prints the next value on one line. A map is an object if its keys are
// strings and a list of pairs otherwise. What JSON has no form for is a string:
// NaN, infinities, times, and marshalled bytes in hexadecimal.
func (r *Reader) JSON(out Printer, s *Shape) {
	switch s.kind {
	case kindBool:
		out.Print(strconv.FormatBool(r.flag()))
	case kindString:
		out.Quote(string(r.Text()))
	case kindBinary:
		if data := r.marshalled(); data != nil {
			fmt.Fprintf(out, `"%x"`, data)
		} else {
			out.Print("null")
		}
	case kindTime:
		out.Quote(r.instant().fixed().Format(time.RFC3339Nano))
	case kindComplex64, kindComplex128:
		part := s.kind - kindComplex64 + kindFloat32
		r.sequence(out, "[]", 2, func(int) { r.numberJSON(out, part) })
	case kindInterface:
		if b := r.boxed(); b.typ != nil {
			NewReader(b.data).JSON(out, scalarShape(b.typ))
		} else {
			out.Print("null")
		}
	case kindArray:
		r.sequence(out, "[]", s.count, func(int) { r.JSON(out, s.elem()) })
	case kindStruct:
		if len(s.parts) == 1 && s.names[0] == entityField && s.elem().kind == kindUint64 {
			out.Quote(EntityName(r.bits(8)))
			return
		}
		r.sequence(out, "{}", len(s.parts), func(i int) {
			out.Quote(s.names[i])
			out.Print(": ")
			r.JSON(out, s.parts[i])
		})
	case kindSlice, kindMap, kindPointer:
		r.referenceJSON(out, s)
	default:
		r.numberJSON(out, s.kind)
	}
	if s.hollow() {
		r.Byte()
	}
}

func (r *Reader) referenceJSON(out Printer, s *Shape) {
	n := r.enter(s)
	switch {
	case n < 0:
		out.Print("null")
		return
	case s.kind == kindPointer:
		r.JSON(out, s.elem())
	case s.kind == kindSlice:
		r.sequence(out, "[]", n, func(int) { r.JSON(out, s.elem()) })
	case s.parts[0].kind == kindString:
		r.sequence(out, "{}", n, func(int) {
			r.JSON(out, s.parts[0])
			out.Print(": ")
			r.JSON(out, s.elem())
		})
	default:
		r.sequence(out, "[]", n, func(int) {
			r.sequence(out, "[]", 2, func(i int) { r.JSON(out, s.parts[i]) })
		})
	}
	r.leave(s)
}

func (r *Reader) sequence(out Printer, brackets string, n int, item func(int)) {
	out.Print(brackets[:1])
	for i := 0; i < n && r.err == nil; i++ {
		if i > 0 {
			out.Print(", ")
		}
		item(i)
	}
	out.Print(brackets[1:])
}

func (r *Reader) numberJSON(out Printer, k kind) {
	b := out.AvailableBuffer()
	switch i, u, f := r.number(k); {
	case k.signed():
		b = strconv.AppendInt(b, i, 10)
	case !k.float():
		b = strconv.AppendUint(b, u, 10)
	case math.IsNaN(f) || math.IsInf(f, 0):
		b = fmt.Appendf(b, `"%v"`, f)
	default:
		b = strconv.AppendFloat(b, f, 'g', -1, 8*k.width())
	}
	_, _ = out.Write(b)
}

// EntityName returns a saved handle as ecs.Entity's String method does.
func EntityName(handle uint64) string {
	if handle == 0 {
		return "none"
	}
	return fmt.Sprintf("e%dv%d", uint32(handle), handle>>32)
}
