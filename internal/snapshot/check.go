package snapshot

import (
	"errors"
	"iter"
	"math"
	"math/bits"

	"github.com/tendon/tendon/internal/codec"
)

// LargestClass is the class of the largest extent.
const LargestClass = 6

// Pages is a world's pages by number. Those that no kind owns are nil.
type Pages []*Page

// Pages indexes the world's pages.
func (w *World) Pages() Pages {
	pages := Pages{nil}
	for _, x := range w.Extents {
		for i := range x.Pages {
			pages = append(pages, &x.Pages[i])
		}
		if len(x.Pages) == 0 {
			pages = append(pages, make(Pages, 1<<x.Class)...)
		}
	}
	return pages
}

func (p Pages) masks(page uint32) (alive, derived uint64) {
	if uint64(page) >= uint64(len(p)) || p[page] == nil {
		return 0, 0
	}
	return p[page].Alive, p[page].Derived
}

// Alive reports whether a slot holds a saved entity.
func (p Pages) Alive(slot uint32) bool {
	alive, _ := p.masks(slot / PageSize)
	return alive>>(slot%PageSize)&1 != 0
}

func (p Pages) derived(slot uint32) bool {
	_, derived := p.masks(slot / PageSize)
	return derived>>(slot%PageSize)&1 != 0
}

// Handle returns the last handle of a slot on a page that exists.
func (p Pages) Handle(slot uint32) uint64 {
	return uint64(p[slot/PageSize].Generations[slot%PageSize])<<32 | uint64(slot)
}

// Slots yields the slots of a page that are in mask.
func Slots(page uint32, mask uint64) iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		for ; mask != 0 && yield(page*PageSize+uint32(bits.TrailingZeros64(mask))); mask &= mask - 1 {
		}
	}
}

// Count returns the number of values that pages has.
func Count(pages []Presence) (n int) {
	for _, p := range pages {
		n += bits.OnesCount64(p.Slots)
	}
	return n
}

// check makes sure that restoring f cannot fail half way.
func (f *File) check() error {
	if err := f.World.checkExtents(); err != nil {
		return err
	}
	pages := f.World.Pages()
	for _, check := range []func(Pages) error{f.checkClock, f.checkTree, f.checkColumns, f.checkLoads, f.checkEvents} {
		if err := check(pages); err != nil {
			return err
		}
	}
	return nil
}

func (w *World) checkExtents() error {
	pages := 1
	for _, x := range w.Extents {
		released := len(x.Pages) == 0
		if x.Class > LargestClass || released && x.Floor == math.MaxUint32 ||
			!released && (len(x.Pages) != 1<<x.Class || uint64(x.Kind) >= uint64(len(w.Kinds))) {
			return codec.Damaged("an extent of slots is malformed")
		}
		if pages += 1 << x.Class; pages > math.MaxUint32/PageSize {
			return codec.Damaged("it has more slots than a handle can name")
		}
		for i := range x.Pages {
			p := &x.Pages[i]
			ok := p.Alive&p.Derived == 0 && p.Disabled&^p.Alive == 0
			for slot := range Slots(0, p.Alive) {
				ok = ok && p.Generations[slot] != 0
			}
			if !ok {
				return codec.Damaged("a page of slots contradicts itself")
			}
		}
	}
	return nil
}

func (f *File) checkClock(Pages) error {
	if c := f.World.Clock; c.Now >= 0 && c.Scale >= 0 && c.Scale <= math.MaxFloat64 && c.Fraction >= 0 && c.Fraction < 1 {
		return nil
	}
	return codec.Damaged("its clock is out of range")
}

func (f *File) checkTree(pages Pages) error {
	parents := make(map[uint32]uint32, len(f.World.Tree))
	for _, l := range f.World.Tree {
		whole := pages.Alive(l.Child) && pages.Alive(l.Parent)
		if parents[l.Child] != 0 || !whole && (!pages.derived(l.Child) || !pages.Alive(l.Parent) && !pages.derived(l.Parent)) {
			return codec.Damaged("its tree gives slot %d two parents, or links it to no entity", l.Child)
		}
		parents[l.Child] = l.Parent
	}
	// Each walk towards a root stops at the trail of an earlier one.
	trails := make(map[uint32]int, len(parents))
	for i, l := range f.World.Tree {
		slot := l.Child
		for ; slot != 0 && trails[slot] == 0; slot = parents[slot] {
			trails[slot] = i + 1
		}
		if trails[slot] == i+1 {
			return codec.Damaged("its tree has a cycle through %s", codec.EntityName(pages.Handle(slot)))
		}
	}
	for _, slot := range f.World.Doomed {
		if !pages.Alive(slot) {
			return codec.Damaged("slot %d is to be destroyed, but has no entity", slot)
		}
	}
	return nil
}

func (f *File) checkColumns(pages Pages) (err error) {
	w := &f.World
	if len(w.Components) != len(f.Sections[Components]) || len(w.Seen) != len(f.Sections[SeenValues]) {
		return codec.Damaged("its sections are not those that its world lists")
	}
	column := func(s Section, list []Presence) error {
		last := uint32(0)
		for _, p := range list {
			if alive, _ := pages.masks(p.Page); p.Page <= last || p.Slots == 0 || p.Slots&^alive != 0 || p.Waiting&^p.Slots != 0 {
				return codec.Damaged("%s is on a slot that has no entity", s.Name)
			}
			last = p.Page
		}
		if Count(list) != s.Count || s.Count == 0 {
			return codec.Damaged("%s has %d values for %d entities", s.Name, s.Count, Count(list))
		}
		return nil
	}
	for i := 0; i < len(w.Components) && err == nil; i++ {
		err = column(f.Sections[Components][i], w.Components[i])
	}
	for i := 0; i < len(w.Seen) && err == nil; i++ {
		err = column(f.Sections[SeenValues][i], w.Seen[i].Pages)
	}
	for _, s := range f.Sections[Resources] {
		if s.Count != 1 {
			return codec.Damaged("the resource %s has %d values", s.Name, s.Count)
		}
	}
	return err
}

func (s Scope) check(pages Pages) error {
	if s.Entity != 0 && !pages.Alive(s.Entity) {
		return codec.Damaged("a timer belongs to slot %d, which has no entity", s.Entity)
	}
	return nil
}

func (f *File) checkLoads(pages Pages) (err error) {
	timers := func(list []MadeTimer) {
		for i := 0; i < len(list) && err == nil; i++ {
			err = list[i].Scope.check(pages)
		}
	}
	spawned := map[uint32]bool{}
	for _, l := range f.World.Loads {
		if timers(l.Timers); !pages.Alive(l.Entity) {
			return codec.Damaged("a Load ran on slot %d, which has no entity", l.Entity)
		}
		for _, slot := range l.Spawned {
			if spawned[slot] || !pages.derived(slot) {
				return codec.Damaged("a Load claims slot %d, which is not kept for it", slot)
			}
			spawned[slot] = true
		}
	}
	for _, s := range f.World.Setups {
		timers(s.Timers)
	}
	return err
}

func (f *File) checkEvents(pages Pages) error {
	w, ok := &f.World, true
	taken := make([]int, len(f.Sections[Events]))
	take := func(section uint32) {
		if ok = ok && uint64(section) < uint64(len(taken)); ok {
			taken[section]++
		}
	}
	used := make([]bool, len(w.Timers)+len(w.VacantTimers))
	use := func(position uint64) {
		if ok = ok && position < uint64(min(len(used), TimerPositions)) && !used[position]; ok {
			used[position] = true
		}
	}
	var err error
	for _, t := range w.Timers {
		take(t.Event)
		use(t.ID % TimerPositions)
		ok = ok && t.ID >= TimerPositions && t.ID/TimerPositions <= w.TimerSerial && t.Period >= 0
		if err == nil {
			err = t.Scope.check(pages)
		}
	}
	for _, position := range w.VacantTimers {
		use(uint64(position))
	}
	for _, queue := range [][]uint32{w.Posted, w.Queued} {
		for _, section := range queue {
			take(section)
		}
	}
	for i, s := range f.Sections[Events] {
		ok = ok && s.Count == taken[i]
	}
	if !ok || w.TimerSerial >= math.MaxInt64/TimerPositions {
		return errors.Join(err, codec.Damaged("its timers and events do not match its sections"))
	}
	return err
}
