// Package shrink lets a list give back the memory of a peak that is over.
package shrink

// kept is the capacity up to which a list is never cut, so that one whose length
// swings from tick to tick allocates nothing.
const kept = 1 << 14

// Slice returns list, or a tight copy and true if it is large and mostly unused.
// The copy is never nil, since a save tells nil from empty.
func Slice[T any](list []T) ([]T, bool) {
	if cap(list) <= kept || len(list) >= cap(list)/8 {
		return list, false
	}
	return append([]T{}, list...), true
}
