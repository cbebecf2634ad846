package core

import "slices"

// debt is the Destroy systems that one component is owed.
type debt struct {
	store   *Store
	systems []*Hook
}

// withDebt inserts a debt. An entity's components go in the order of their
// first Destroy systems, which is the same in every run.
func withDebt(debts []debt, s *Store, systems []*Hook) []debt {
	if len(systems) == 0 {
		return debts
	}
	debts = append(debts, debt{s, systems})
	for i := len(debts) - 1; i > 0 && systems[0].Place.Compare(debts[i-1].systems[0].Place) < 0; i-- {
		debts[i], debts[i-1] = debts[i-1], debts[i]
	}
	return debts
}

// farewell is a Destroy system that every entity of a kind is owed, as long as
// it has all the kind's components.
type farewell struct {
	system *Hook
	store  *Store
	// slab is the store's position in the kind.
	slab int
}

func (k *kind) orderFarewells() {
	var debts []debt
	for _, s := range k.hooked {
		debts = withDebt(debts, s, s.hooks.systems[Destroy])
	}
	k.farewells, k.ordered = nil, true
	for _, d := range debts {
		for _, h := range d.systems {
			k.farewells = append(k.farewells, farewell{h, d.store, slices.Index(k.stores, d.store)})
		}
	}
}

// callDestroySystems works out what a dead entity is owed, in every case, and calls it.
func (w *World) callDestroySystems(p *page, e Entity) {
	k := p.extent.kind
	if !k.ordered {
		k.orderFarewells()
	}
	var room [8]debt
	debts := room[:0]
	for _, stores := range [...][]*Store{k.hooked, p.late} {
		for _, s := range stores {
			if s.hooks != nil && s.columnOf(e).bits&e.bit() != 0 {
				debts = withDebt(debts, s, w.owed(e, s))
			}
		}
	}
	for _, d := range debts {
		value := d.store.ValueOf(e)
		for _, h := range d.systems {
			w.call(h, e, value)
		}
	}
}

// owed returns the Destroy systems that e's component in s has yet to get. It
// takes them over from a Remove that is under way.
func (w *World) owed(e Entity, s *Store) []*Hook {
	switch t, due := w.halt(e, s); {
	case t != nil:
		systems := t.hooks.systems[Destroy][t.next:]
		t.next, t.state = t.next+int32(len(systems)), gone
		return systems
	case due:
		return s.hooks.systems[Destroy]
	}
	return nil
}
