package core

// SetEnabled sets whether e itself is enabled.
func (w *World) SetEnabled(e Entity, enabled bool) {
	w.MustBeSerial("Enable or Disable")
	p := w.pageOf(e)
	if p == nil || enabled && p.side == nil {
		return
	}
	if side := p.sideTable(); enabled {
		side.off &^= e.bit()
	} else {
		side.off |= e.bit()
	}
	w.refreshActive(e)
}

// Enabled reports whether e is alive, and neither it nor an ancestor is disabled.
func (w *World) Enabled(e Entity) bool {
	i := uint(uint32(e.bits) >> pageBits)
	return i < uint(len(w.pages)) &&
		w.pages[i].active&(1<<(e.bits%pageSize)) != 0 && w.pages[i].entities[e.bits%pageSize] == e
}

// Active is Enabled for an entity that is known to have a component.
func (w *World) Active(e Entity) bool { return w.pages[e.page()].active&e.bit() != 0 }

// refreshActive brings root and its descendants in line with root's parent.
func (w *World) refreshActive(root Entity) {
	for slot, changed := root.slot(), false; slot != 0; slot = w.nextInSubtree(slot, root.slot(), changed) {
		e, p := w.entityAt(slot), w.pages[slot>>pageBits]
		parent := w.Parent(e)
		active := w.Alive(e) && (p.side == nil || p.side.off&e.bit() == 0) && (parent.IsZero() || w.Enabled(parent))
		if changed = active != w.Active(e); changed {
			w.touch()
			p.active ^= e.bit()
			// Components that were held back from starting may do so now.
			for _, s := range p.stores {
				if c := s.column(p.index); active && c.fresh&e.bit() != 0 {
					s.markFresh(c, p.index, e.bit())
				}
			}
		}
	}
}
