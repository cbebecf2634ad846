package core

import (
	"fmt"
	"math"
)

const (
	pageBits = 6
	pageSize = 1 << pageBits
	fullPage = ^uint64(0)

	lastGeneration = math.MaxUint32
)

// Entity is a slot in its low half and the slot's generation in its high half.
// Generations start at one, so the zero value is never issued.
type Entity struct {
	bits uint64 `save:"@entity"`
}

func makeEntity(slot, generation uint32) Entity {
	return Entity{uint64(generation)<<32 | uint64(slot)}
}

func (e Entity) slot() uint32       { return uint32(e.bits) }
func (e Entity) generation() uint32 { return uint32(e.bits >> 32) }
func (e Entity) page() uint32       { return uint32(e.bits) >> pageBits }
func (e Entity) index() int         { return int(e.bits % pageSize) }
func (e Entity) bit() uint64        { return 1 << (e.bits % pageSize) }

// IsZero reports whether e is the zero handle, which stands for no entity.
func (e Entity) IsZero() bool { return e.bits == 0 }

// Index returns a small number that no other live entity of the world has, for
// indexing tables. It is the same after a save, and is reused once e is dead.
func (e Entity) Index() uint32 { return uint32(e.bits) }

// Compare orders handles: it returns -1, 0 or +1. The order is the same in
// every run and after a save, and means nothing else.
func (e Entity) Compare(other Entity) int {
	a, b := e.bits<<32|e.bits>>32, other.bits<<32|other.bits>>32
	switch {
	case a < b:
		return -1
	case a > b:
		return +1
	}
	return 0
}

// String gives the slot and its generation, as in "e64v1", or "none".
func (e Entity) String() string {
	if e.IsZero() {
		return "none"
	}
	return fmt.Sprintf("e%dv%d", e.slot(), e.generation())
}

// pageOf returns e's page if e is alive, and nil otherwise.
func (w *World) pageOf(e Entity) *page {
	if i := uint(e.page()); i < uint(len(w.pages)) {
		if p := w.pages[i]; p.alive&e.bit() != 0 && *p.entities.at(e.bits) == e {
			return p
		}
	}
	return nil
}

// Alive reports whether e exists and is not being destroyed.
func (w *World) Alive(e Entity) bool { return w.pageOf(e) != nil }

// present is Alive, but stays true while e's Destroy systems run.
func (w *World) present(e Entity) bool {
	i := uint(e.page())
	return i != 0 && i < uint(len(w.pages)) && *w.pages[i].entities.at(e.bits) == e
}

// vacant turns a handle into what its slot holds while it has no entity, and
// back. That keeps the generation, and equals no handle of the slot.
func (e Entity) vacant() Entity { return Entity{e.bits ^ math.MaxUint32} }

func (w *World) entityAt(slot uint32) Entity {
	return *w.pages[slot>>pageBits].entities.at(uint64(slot))
}
