package collision

import (
	"github.com/tendon/tendon/ecs"
)

// slots is a set of entities, by their index.
type slots []uint64

func (s slots) has(e ecs.Entity) bool {
	word := int(e.Index() / 64)
	return word < len(s) && s[word]>>(e.Index()%64)&1 != 0
}

func (s slots) remove(e ecs.Entity) {
	if word := int(e.Index() / 64); word < len(s) {
		s[word] &^= 1 << (e.Index() % 64)
	}
}

func (s *slots) add(e ecs.Entity) {
	word := int(e.Index() / 64)
	for word >= len(*s) {
		*s = append(*s, 0)
	}
	(*s)[word] |= 1 << (e.Index() % 64)
}
