package core

import "weak"

// Spares holds unused memory weakly. A busy world takes it back and so
// allocates nothing, and a world that has shrunk loses it at the next
// collection. Nothing but allocation counts may depend on which happens.
type Spares[T any] struct{ list weak.Pointer[[]T] }

// Put offers v for reuse.
func (s *Spares[T]) Put(v T) {
	list := s.list.Value()
	if list == nil {
		list = new([]T)
		s.list = weak.Make(list)
	}
	*list = append(*list, v)
}

// Take returns a spare, or the zero value if there is none.
func (s *Spares[T]) Take() (v T) {
	if list := s.list.Value(); list != nil && len(*list) > 0 {
		v = Pop(list)
	}
	return v
}

// Shelve moves *list to the shelf if its memory is large.
func Shelve[T any](shelf *Spares[[]T], list *[]T) {
	if cap(*list) > KeptEntries {
		shelf.Put(*list)
		*list = nil
	}
}

// Push appends to a list that may have been shelved while empty.
func Push[T any](shelf *Spares[[]T], list *[]T, v T) {
	if *list == nil {
		*list = shelf.Take()
	}
	*list = append(*list, v)
}

// Pop takes the last element off a list.
func Pop[T any](list *[]T) T {
	var zero T
	last := len(*list) - 1
	v := (*list)[last]
	(*list)[last] = zero
	*list = (*list)[:last]
	return v
}

// KeptEntries is the capacity up to which a work list keeps its memory.
const KeptEntries = 1 << 14

// Emptied returns list with no elements, and without its memory if one burst
// made it much larger than its present use.
func Emptied[T any](list []T) []T {
	if cap(list) > KeptEntries && len(list) < cap(list)/8 {
		return nil
	}
	clear(list)
	return list[:0]
}

// extend adds an element to a list, which the caller must fill. Appending a
// literal would build it on the stack and stall on the copy.
func extend[T any](list *[]T) *T {
	n := len(*list)
	if n == cap(*list) {
		*list = append(*list, *new(T))
	}
	*list = (*list)[:n+1]
	return &(*list)[n]
}
