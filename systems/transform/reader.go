package transform

import (
	"slices"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
)

// Reader gives the world transforms of many entities. It works each ancestor
// out once per pass, so a pass takes linear time for any tree in any order, and
// allocates nothing once it has seen its largest pass. Make one in setup.
type Reader struct {
	world     *ecs.World
	positions *ecs.Store[components.Position]
	rotations *ecs.Store[components.Rotation]
	scales    *ecs.Store[components.Scale]
	known     []ancestor
	// where maps an entity's index to its position in known. It is never
	// cleared: a position counts only if known names the entity there.
	where []uint32
	line  []ecs.Entity
}

type ancestor struct {
	entity ecs.Entity
	world  components.Transform
}

// NewReader returns a reader for w.
func NewReader(w *ecs.World) *Reader {
	return &Reader{
		world: w, positions: ecs.StoreOf[components.Position](w),
		rotations: ecs.StoreOf[components.Rotation](w), scales: ecs.StoreOf[components.Scale](w),
	}
}

// Reset begins a pass. Call it again within a pass after moving or re-parenting
// an entity that has children.
func (r *Reader) Reset() { r.known = r.known[:0] }

// Of returns exactly what [Of] does, provided that e's ancestors have not moved
// since Reset. The entity's own components and parent are always read afresh.
func (r *Reader) Of(e ecs.Entity) (world components.Transform) {
	var above *components.Transform
	if parent := r.world.Parent(e); !parent.IsZero() {
		if above = r.recall(parent); above == nil {
			above = r.learn(parent)
		}
	}
	place(&world, r.positions.Get(e), r.rotations.Get(e), r.scales.Get(e), above)
	return world
}

func (r *Reader) recall(e ecs.Entity) *components.Transform {
	if i := int(e.Index()); i < len(r.where) {
		if at := int(r.where[i]); at < len(r.known) && r.known[at].entity == e {
			return &r.known[at].world
		}
	}
	return nil
}

// learn climbs to the nearest known entity and remembers all on the way back.
func (r *Reader) learn(e ecs.Entity) (above *components.Transform) {
	r.line = r.line[:0]
	for above == nil && !e.IsZero() {
		r.line = append(r.line, e)
		e = r.world.Parent(e)
		above = r.recall(e)
	}
	for _, e := range slices.Backward(r.line) {
		if missing := int(e.Index()) + 1 - len(r.where); missing > 0 {
			r.where = append(r.where, make([]uint32, missing)...)
		}
		r.where[e.Index()] = uint32(len(r.known))
		r.known = append(r.known, ancestor{entity: e})
		world := &r.known[len(r.known)-1].world
		place(world, r.positions.Get(e), r.rotations.Get(e), r.scales.Get(e), above)
		above = world
	}
	return above
}
