package collision

import (
	"cmp"
	"slices"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/systems/collision/internal/geom"
)

// contacts is the resource that holds who touches whom, in the order of their
// keys. A save keeps it, so that nothing enters twice.
type contacts struct{ List []contact }

// A contact is between A and B, of which A has the lower index.
type contact struct {
	A, B           ecs.Entity
	LayerA, LayerB components.Layers
	Point, Normal  vec
	Depth          float64
	Entered        bool // its Enter was published
	Brief          bool // they do not overlap: one passed the other, or was stopped by it
}

func keyOf(a, b ecs.Entity) uint64 { return uint64(a.Index())<<32 | uint64(b.Index()) }

func (c *contact) key() uint64 { return keyOf(c.A, c.B) }

// newContact makes the contact of a and b from their overlap as a sees it.
func newContact(a, b *proxy, at geom.Contact, brief bool) contact {
	if a.entity.Index() > b.entity.Index() {
		a, b, at.Normal = b, a, at.Normal.Neg()
	}
	return contact{a.entity, b.entity, a.layer, b.layer, at.Point, at.Normal, at.Depth, false, brief}
}

// Touching reports whether a and b have had their CollisionEnter, and no
// CollisionExit since.
func (s *Space) Touching(a, b ecs.Entity) bool {
	s.mustBeInstalled()
	if a.Index() > b.Index() {
		a, b = b, a
	}
	list := s.contacts.List
	i, ok := slices.BinarySearchFunc(list, keyOf(a, b), func(c contact, key uint64) int { return cmp.Compare(c.key(), key) })
	return ok && list[i].A == a && list[i].B == b && list[i].Entered
}

// entered reports whether c, which may be nil, is an entered contact of the same two entities as other.
func (c *contact) entered(other *contact) bool {
	return c != nil && c.Entered && c.A == other.A && c.B == other.B
}
