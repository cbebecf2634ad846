package collision

import (
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/internal/radix"
	"github.com/tendon/tendon/systems/collision/internal/bvh"
	"github.com/tendon/tendon/systems/collision/internal/geom"
)

// A sighting is a contact that was found in this step.
type sighting struct {
	contact
	impact  int32 // one more than its index in finder.impacts, if it has one
	leaving bool  // they overlapped only at the start of the path
}

// An impact is where, and at which fraction of the tick, a Fast collider hit.
type impact struct {
	time          float64
	point, normal vec
}

// An arrival is a contact that is due its Enter.
type arrival struct{ contact, impact int32 }

// A finder works out the contacts of each step, and how they differ from the last.
type finder struct {
	s       *Space
	pairs   []bvh.Pair
	found   []sighting
	impacts []impact
	order   []uint64 // the low halves index found
	sorter  radix.Sorter
	start   geom.Shape // a Fast collider at the start of its path
	spare   []contact

	exits  []contact
	enters []arrival
	stays  []int32
}

// find updates the contacts, with those at which bodies were stopped.
func (f *finder) find(stops []contact) {
	f.found, f.impacts = f.found[:0], f.impacts[:0]
	f.pairs = f.s.index.Pairs(f.pairs[:0])
	proxies, kept := f.s.proxies, f.pairs[:0]
	// A short loop of its own has the proxies of many pairs fetched from memory at once.
	for _, pair := range f.pairs {
		if a, b := &proxies[pair.A], &proxies[pair.B]; !a.static || !b.static {
			if a.entity.Index() > b.entity.Index() {
				pair.A, pair.B = pair.B, pair.A
			}
			kept = append(kept, pair)
		}
	}
	for _, pair := range kept {
		f.test(&proxies[pair.A], &proxies[pair.B])
	}
	for _, c := range stops {
		f.found = append(f.found, sighting{contact: c})
	}
	f.sort()
	f.merge()
}

// test looks for a contact between a and b, of which a has the lower index.
func (f *finder) test(a, b *proxy) {
	at, overlap := geom.Overlap(&a.shape, &b.shape)
	var seen sighting
	if a.fast || b.fast {
		drift := f.s.motionOf(b)
		d := f.s.motionOf(a).Sub(drift)
		f.start.SetMoved(&a.shape, d.Neg())
		if hit, ok := geom.Cast(&f.start, d, &b.shape); ok && !d.IsZero() {
			f.start.SetMoved(&f.start, d.Scale(hit.Time))
			point := geom.Meeting(&f.start, &b.shape, hit.Normal).Sub(drift.Scale(1 - hit.Time))
			f.impacts = append(f.impacts, impact{hit.Time, point, hit.Normal})
			seen.impact = int32(len(f.impacts))
			if !overlap {
				at = geom.Contact{Point: point, Normal: hit.Normal}
				seen.leaving = hit.Inside || hit.Time == 0 && hit.Normal.Dot(d) >= 0
			}
		}
	}
	if overlap || seen.impact != 0 {
		seen.contact = newContact(a, b, at, !overlap)
		f.found = append(f.found, seen)
	}
}

// sort lists found by key in order. Sightings of one pair stay as they came.
func (f *finder) sort() {
	f.order = f.order[:0]
	for i := range f.found {
		f.order = append(f.order, uint64(f.found[i].B.Index())<<32|uint64(i))
	}
	f.sorter.Sort(f.order)
	n := len(f.order)
	for rank, key := range f.order[:n] {
		f.order = append(f.order, uint64(f.found[uint32(key)].A.Index())<<32|uint64(rank))
	}
	byB, byA := f.order[:n], f.order[n:]
	f.sorter.Sort(byA)
	for i, key := range byA {
		byA[i] = byB[uint32(key)]
	}
	f.order = f.order[:copy(f.order, byA)]
}

// merge walks the old contacts and the sightings together.
func (f *finder) merge() {
	s := f.s
	old, order := s.contacts.List, f.order
	next := f.spare[:0]
	f.exits, f.enters, f.stays = f.exits[:0], f.enters[:0], f.stays[:0]
	for len(old) > 0 || len(order) > 0 {
		key := ^uint64(0)
		if len(order) > 0 {
			key = f.found[uint32(order[0])].key()
		}
		var was, is *contact
		if len(old) > 0 && old[0].key() <= key {
			was, key, old = &old[0], old[0].key(), old[1:]
			if !was.Brief && s.still.has(was.A) && s.still.has(was.B) || was.Brief && s.held(was.A) && s.held(was.B) {
				is = was
			}
		}
		var impact int32
		for ; len(order) > 0 && f.found[uint32(order[0])].key() == key; order = order[1:] {
			if seen := &f.found[uint32(order[0])]; is == nil && (!seen.leaving || !was.entered(&seen.contact)) {
				is, impact = &seen.contact, seen.impact
			}
		}
		// A disabled static collider keeps its contacts, unentered, for when it comes back.
		stays := is != nil && was.entered(is) && s.w.Enabled(is.A) && s.w.Enabled(is.B)
		if !stays && was != nil && was.Entered {
			f.exits = append(f.exits, *was)
		}
		if is == nil {
			continue
		}
		if stays {
			f.stays = append(f.stays, int32(len(next)))
		} else {
			f.enters = append(f.enters, arrival{int32(len(next)), impact})
		}
		next = append(next, *is)
		next[len(next)-1].Entered = stays
	}
	f.spare = s.contacts.List
	if len(next) == 0 {
		// Equal worlds must save alike, and a save tells an empty list from none.
		next = append(next, contact{})[:0]
	}
	s.contacts.List = next
}

// held reports whether no game time has passed, and e's collider is where it was.
func (s *Space) held(e ecs.Entity) bool {
	if s.w.Delta() > 0 {
		return false
	}
	id, ok := s.find(e)
	return ok && s.proxies[id].placed && s.w.Enabled(e) && s.motionOf(&s.proxies[id]).IsZero()
}
