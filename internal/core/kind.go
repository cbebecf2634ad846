package core

import (
	"encoding/binary"
	"slices"
)

// kind is a set of types that entities are spawned with. In its columns, the
// bits of empty slots are set, so that neither spawning nor destroying has to
// visit them.
type kind struct {
	// stores is sorted by id. hooked lists those of them with systems, and
	// cleanup those whose values have to be released.
	stores, hooked, cleanup []*Store
	// farewells has the stores' Destroy systems in the order of calling, if
	// ordered is set. It is replaced, never changed.
	farewells []farewell
	ordered   bool
	// extents is sorted by page, and open marks those with a free slot.
	extents []*extent
	open    bitset
	// current is an extent below which the kind has no free slot.
	current *extent
	// next is the page with the lowest free slot, or nil if that is not known.
	next *page
	// idle is the one empty extent that the kind may keep.
	idle *extent
}

// kindOf returns the kind for a set of stores.
func (w *World) kindOf(stores []*Store) *kind {
	stores = slices.Clip(slices.SortedFunc(slices.Values(stores), byID))
	var key []byte
	for _, s := range stores {
		key = binary.AppendUvarint(key, uint64(s.id))
	}
	k := w.kinds[string(key)]
	if k == nil {
		if w.kinds == nil {
			w.kinds = map[string]*kind{}
		}
		k = &kind{stores: stores, current: &w.barren}
		w.kinds[string(key)] = k
		for _, s := range stores {
			s.kinds = append(s.kinds, k)
			if s.hooks != nil {
				k.hooked = append(k.hooked, s)
			}
			if s.cleanup {
				k.cleanup = append(k.cleanup, s)
			}
		}
	}
	return k
}

func (k *kind) has(s *Store) bool {
	_, found := slices.BinarySearchFunc(k.stores, s, byID)
	return found
}
