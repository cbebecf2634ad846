package codec

import "unsafe"

// A piece is a part of a value that is saved as it lies in memory. A struct of
// numbers and flags is a list of them, whatever its padding.
type piece struct {
	offset uintptr
	span   int
	flag   bool // it must be 0 or 1
}

// flatten returns the pieces that the steps read, or nil if one does more than copy.
func flatten(steps []step) (pieces []piece) {
	for _, s := range steps {
		switch {
		case s.span > 0:
			pieces = append(pieces, piece{offset: s.offset, span: s.span})
		case s.convert != nil || s.plan.flat == nil || len(pieces)+len(s.plan.flat) > maxPieces:
			return nil
		default:
			for _, inner := range s.plan.flat {
				inner.offset += s.offset
				pieces = append(pieces, inner)
			}
		}
	}
	return pieces
}

const (
	// maxPieces keeps structs that nest from multiplying their lists.
	maxPieces = 64
	// spreadBatch is how many values spread takes at once, to stay in the cache.
	spreadBatch = 128
)

// spread decodes n flat values to p, one piece of many values at a time. If they
// are damaged it consumes nothing and returns false, for the general path to say how.
func (d *Decoder) spread(item *plan, p unsafe.Pointer, n int) bool {
	width := 0
	for _, piece := range item.flat {
		width += piece.span
	}
	if n > d.Len()/width {
		return false
	}
	for first := 0; first < n; first += spreadBatch {
		count := min(n-first, spreadBatch)
		from := d.data[d.at+first*width:][:count*width]
		for _, piece := range item.flat {
			if !piece.copy(unsafe.Add(p, uintptr(first)*item.size+piece.offset), item.size, from, width, count) {
				return false
			}
			from = from[piece.span:]
		}
	}
	d.at += n * width
	return true
}

// copy moves the piece of n values that are width apart in from, and size apart at to.
func (c piece) copy(to unsafe.Pointer, size uintptr, from []byte, width, n int) bool {
	for i := range n {
		at, saved := unsafe.Add(to, uintptr(i)*size), from[i*width:]
		switch c.span {
		case 1:
			if c.flag && saved[0] > 1 {
				return false
			}
			*(*byte)(at) = saved[0]
		case 4:
			*(*[4]byte)(at) = [4]byte(saved)
		case 8:
			*(*[8]byte)(at) = [8]byte(saved)
		default:
			copy(unsafe.Slice((*byte)(at), c.span), saved)
		}
	}
	return true
}
