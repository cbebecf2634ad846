// Package bvh is a spatial index of boxes on layers. It needs no tuning: boxes
// of any size may lie any distance apart, and those that rest cost nothing.
package bvh

import (
	"slices"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/systems/collision/internal/geom"
)

// Index holds boxes under small whole ids. Its zero value is empty.
//
// Entries that change are in a tree that is rebuilt in each pass. Once keeping
// idle ones there has cost as much as rebuilding the tree of resting entries,
// they move to that. Newcomers wait in a plain list until the next build.
type Index struct {
	latest  []entry // by id
	places  []place // by id
	sets    [3]tree
	builder builder

	pass    uint32
	changed int     // entries set in this pass
	removed int     // entries removed in this pass
	moved   []int32 // the ids whose copies in the moving tree are out of date
	widened int     // how often that was so since the last build
	listed  int     // how many loose entries queries have read since the last build
	waste   int     // work spent on idle and removed entries since they last settled
	holes   int     // removed entries in the resting tree
}

const (
	loose = iota
	moving
	resting
)

// A place says where the copy of an entry is.
type place struct {
	at     int32
	set    uint8
	used   bool
	member bool // listed in the moving tree's members, perhaps from an earlier use
}

// Set adds or changes an entry, which covers bounds while they move by path.
// The bounds must be within geom.Limit, the path within twice that, and the
// layer not zero.
func (x *Index) Set(id int32, bounds geom.Rect, path components.Vec2, layer, mask uint32) {
	for int(id) >= len(x.places) {
		x.places, x.latest = append(x.places, place{}), append(x.latest, entry{})
	}
	p, e := &x.places[id], &x.latest[id]
	e.box, e.layer, e.mask, e.id, e.pass = boxOf(bounds).swept(path), layer, mask, id, x.pass
	x.changed++
	switch {
	case p.used && p.set == moving:
		if x.widened++; !x.worn() {
			x.moved = append(x.moved, id)
		}
	case p.used && p.set == loose:
		x.sets[loose].entries[p.at] = *e
	default:
		x.Remove(id)
		if !p.member {
			x.sets[moving].members = append(x.sets[moving].members, id)
		}
		list := &x.sets[loose].entries
		*p = place{int32(len(*list)), loose, true, true}
		*list = append(*list, *e)
	}
}

// Remove takes an entry out, if it is there.
func (x *Index) Remove(id int32) {
	if int(id) >= len(x.places) || !x.places[id].used {
		return
	}
	p := &x.places[id]
	p.used = false
	x.sets[p.set].entries[p.at].layer = 0
	if p.set == resting {
		x.holes++
	} else {
		x.removed++
	}
}

// Pairs ends a pass. It appends to dst, in no set order, each two entries that
// meet and of which at least one was set in this pass.
func (x *Index) Pairs(dst []Pair) []Pair {
	active, still := &x.sets[moving], &x.sets[resting]
	x.waste += max(len(active.entries)-x.changed, 0) + x.holes
	if x.waste > 4*len(still.entries) {
		x.settle()
	} else if x.changed+x.removed > 0 {
		x.rebuild()
	}
	if x.changed > 0 && len(active.nodes) > 0 {
		p := pairing{active, active, x.pass, dst}
		p.within(&active.nodes[0])
		if p.b = still; len(still.nodes) > 0 && active.nodes[0].meets(&still.nodes[0].volume) {
			p.between(&active.nodes[0], &still.nodes[0])
		}
		dst = p.found
	}
	x.pass++
	x.changed, x.removed = 0, 0
	return dst
}

// settle moves the entries that were not set in this pass to the resting tree.
func (x *Index) settle() {
	still := &x.sets[resting]
	still.members = slices.DeleteFunc(still.members, func(id int32) bool { return !x.places[id].used || x.places[id].set != resting })
	before := len(still.members)
	for _, id := range x.sets[moving].members {
		if p := &x.places[id]; p.used && x.latest[id].pass != x.pass {
			p.set, still.members = resting, append(still.members, id)
		}
	}
	if x.holes > 0 || len(still.members) > before {
		x.build(resting)
	}
	x.waste, x.holes = 0, 0
	x.rebuild()
}

// rebuild makes a new moving tree, with the loose entries in it.
func (x *Index) rebuild() {
	active := &x.sets[moving]
	kept := active.members[:0]
	for _, id := range active.members {
		p := &x.places[id]
		if p.member = p.used && p.set != resting; p.member {
			p.set, kept = moving, append(kept, id)
		}
	}
	active.members, x.sets[loose].entries = kept, x.sets[loose].entries[:0]
	x.moved, x.widened, x.listed = x.moved[:0], 0, 0
	x.build(moving)
}

func (x *Index) build(set uint8) {
	t := &x.sets[set]
	x.builder.build(t, x.latest)
	for i, key := range x.builder.keys {
		x.places[uint32(key)].at = int32(i)
	}
}

// worn reports whether so much has moved that a new tree is better than a wider one.
func (x *Index) worn() bool { return x.widened > 16+len(x.sets[moving].entries)/2 }

// prepare readies the index for a query. Builds are paid for by the changes and
// the queries since the last, so the two may alternate freely.
func (x *Index) prepare() {
	active := &x.sets[moving]
	x.listed += len(x.sets[loose].entries)
	if x.worn() || x.listed > 16*(len(active.entries)+len(x.sets[loose].entries)) {
		x.rebuild()
	}
	for _, id := range x.moved {
		if p := x.places[id]; p.used && p.set == moving {
			active.entries[p.at] = x.latest[id]
			active.cover(p.at)
		}
	}
	x.moved = x.moved[:0]
}
