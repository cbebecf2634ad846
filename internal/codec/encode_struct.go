package codec

import "unsafe"

// oneByte is the first number whose varint takes more than a byte.
const oneByte = 0x80

// structs is [Encoder.Values] for structs with fields. Most of a save's time is
// spent here, so the usual fields are encoded in line, into a local slice.
func (e *Encoder) structs(t *Type, p unsafe.Pointer, n int) (int, error) {
	buf := e.buf
	for i := range n {
		for j := range t.steps {
			f := &t.steps[j]
			at := unsafe.Add(p, uintptr(i)*t.size+f.offset)
			if f.span > 0 {
				buf = append(buf, unsafe.Slice((*byte)(at), f.span)...)
				continue
			}
			if f.kind == kindString && len(*(*string)(at)) < oneByte {
				buf = append(append(buf, byte(len(*(*string)(at)))), *(*string)(at)...)
				continue
			}
			if f.kind == kindSlice && e.claimShort(f, (*sliceHeader)(at)) {
				s := (*sliceHeader)(at)
				buf = append(append(buf, byte(s.len+1)), unsafe.Slice((*byte)(s.data), s.len*f.item.least)...)
				continue
			}
			e.buf = buf
			if err := e.field(f, at); err != nil {
				return i, At(err, "."+f.name)
			}
			buf = e.buf
		}
		if len(buf) >= chunkSize && e.inMap == 0 {
			e.buf = buf
			if e.cut(); e.total > MaxSize {
				return i, errTooLarge
			}
			buf = e.buf
		}
	}
	e.buf = buf
	return 0, nil
}

// claimShort reports whether s is a short slice of plain values that may be saved,
// and claims it if so. Any other takes the general path, which finds its error.
func (e *Encoder) claimShort(f *field, s *sliceHeader) bool {
	if !f.item.plain || s.data == nil || s.len >= oneByte-1 || f.item.size > maxShort || e.depth+f.item.depth > MaxDepth || e.watch != nil {
		return false
	}
	from := uintptr(s.data)
	return f.copied || e.copying > 0 || e.claims.claim(from, from+uintptr(s.len)*f.item.size)
}

func (e *Encoder) field(f *field, p unsafe.Pointer) error {
	copying := e.copying
	if f.copied {
		e.copying++
	}
	err := e.value(f.Type, p)
	e.copying = copying
	return err
}
