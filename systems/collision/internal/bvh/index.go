// Package bvh is a spatial index of boxes on layers. It needs no tuning: boxes
// of any size may lie any distance apart, and those that rest cost nothing.
package bvh

import "github.com/tendon/tendon/systems/collision/internal/geom"

// Index holds boxes under small whole ids. Its zero value is empty.
//
// Entries that change are in a tree that is rebuilt in each pass. Once keeping
// idle ones there has cost as much as rebuilding the tree of resting entries,
// they move to that. Newcomers wait in a plain list until the next build.
type Index struct {
	sets    [3]tree
	places  []place // by id
	builder builder

	pass    uint32
	changed int     // entries set in this pass
	removed int     // entries removed in this pass
	moved   []int32 // entries of the moving tree that its nodes may not hold
	widened int     // how often nodes were widened since the last build
	listed  int     // how many loose entries queries have read since the last build
	waste   int     // work spent on idle and removed entries since they last settled
	holes   int     // removed entries in the resting tree
}

const (
	loose = iota
	moving
	resting
)

type place struct {
	at   int32
	set  uint8
	used bool
}

// Set adds or changes an entry. Its layer must not be zero.
func (x *Index) Set(id int32, bounds geom.Rect, layer, mask uint32) {
	for int(id) >= len(x.places) {
		x.places = append(x.places, place{})
	}
	e := entry{volume{boxOf(bounds), layer, mask}, id, x.pass}
	x.changed++
	p := &x.places[id]
	if !p.used || p.set == resting {
		x.Remove(id)
		list := &x.sets[loose].entries
		*p = place{int32(len(*list)), loose, true}
		*list = append(*list, e)
		return
	}
	x.sets[p.set].entries[p.at] = e
	if p.set == moving {
		if x.widened++; !x.worn() {
			x.moved = append(x.moved, p.at)
		}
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
	before := len(still.entries)
	for i := range x.sets[moving].entries {
		if e := &x.sets[moving].entries[i]; e.layer != 0 && e.pass != x.pass {
			still.entries = append(still.entries, *e)
			e.layer = 0
		}
	}
	if x.holes > 0 || len(still.entries) > before {
		x.build(resting)
	}
	x.waste, x.holes = 0, 0
	x.rebuild()
}

// rebuild makes a new moving tree, with the loose entries in it.
func (x *Index) rebuild() {
	active, list := &x.sets[moving], &x.sets[loose]
	active.entries = append(active.entries, list.entries...)
	list.entries, x.moved, x.widened, x.listed = list.entries[:0], x.moved[:0], 0, 0
	x.build(moving)
}

func (x *Index) build(set uint8) {
	t := &x.sets[set]
	kept := 0
	for i := range t.entries {
		if t.entries[i].layer != 0 {
			if kept != i {
				t.entries[kept] = t.entries[i]
			}
			kept++
		}
	}
	t.entries = t.entries[:kept]
	x.builder.build(t)
	for i := range t.entries {
		x.places[t.entries[i].id] = place{int32(i), set, true}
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
	for _, i := range x.moved {
		active.cover(i)
	}
	x.moved = x.moved[:0]
}
