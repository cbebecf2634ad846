package core

// SetEnabled sets whether e itself is enabled.
func (w *World) SetEnabled(e Entity, enabled bool) {
	w.MustBeSerial("Enable or Disable")
	p := w.pageOf(e)
	if p == nil || enabled && p.side == nil {
		return
	}
	w.setOff(p, e, !enabled)
	w.refreshActive(e)
}

func (w *World) setOff(p *page, e Entity, off bool) {
	side := p.sideTable()
	if was := side.off&e.bit() != 0; off && !was {
		side.off, w.disabled = side.off|e.bit(), w.disabled+1
	} else if was && !off {
		side.off, w.disabled = side.off&^e.bit(), w.disabled-1
	}
}

// Enabled reports whether e is alive, and neither it nor an ancestor is disabled.
func (w *World) Enabled(e Entity) bool {
	i := uint(uint32(e.bits) >> pageBits)
	return i < uint(len(w.pages)) &&
		w.pages[i].active&(1<<(e.bits%pageSize)) != 0 && *w.pages[i].entities.at(e.bits) == e
}

// Active is Enabled for an entity that is known to have a component.
func (w *World) Active(e Entity) bool {
	return w.dying|w.disabled == 0 || w.pages[e.page()].active&e.bit() != 0
}

// shown reports whether e's children may be active. A dead entity has lost its
// active bit, so its ancestors are asked.
func (w *World) shown(e Entity) bool {
	for ; !e.IsZero() && !w.Alive(e); e = w.Parent(e) {
		if w.pages[e.page()].isOff(e) {
			return false
		}
	}
	return e.IsZero() || w.Enabled(e)
}

func (p *page) isOff(e Entity) bool { return p.side != nil && p.side.off&e.bit() != 0 }

// refreshActive brings root and its descendants in line with root's parent.
func (w *World) refreshActive(root Entity) {
	var changed bool
	for slot := root.slot(); slot != 0; slot = w.nextInSubtree(slot, root.slot(), changed) {
		e, p := w.entityAt(slot), w.pages[slot>>pageBits]
		if changed = true; p.alive&e.bit() == 0 {
			continue
		}
		active := !p.isOff(e) && w.shown(w.Parent(e))
		if changed = active != (p.active&e.bit() != 0); changed {
			w.touch(e)
			p.active ^= e.bit()
			// Components that were held back from starting may do so now.
			for s := range p.stores() {
				if c := s.column(p.index); active && c.fresh&e.bit() != 0 {
					s.markFresh(c, p.index, e.bit())
				}
			}
		}
	}
}
