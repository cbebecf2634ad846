package core

// DestroyLater destroys e at the end of this tick or, outside one, the next.
func (w *World) DestroyLater(e Entity) {
	w.MustBeSerial("DestroyLater")
	if w.Alive(e) {
		Push(&w.spareDoomed, &w.doomed, e)
	}
}

// DestroyDoomed carries out DestroyLater, also where a Destroy system calls it.
// Systems that keep spawning and dooming entities are left for the next tick.
func (w *World) DestroyDoomed() {
	i := 0
	for budget := w.live + MaxDepth; i < len(w.doomed) && budget > 0; i++ {
		if e := w.doomed[i]; w.Alive(e) {
			w.Destroy(e)
			budget--
		}
	}
	if i == len(w.doomed) {
		w.doomed = w.doomed[:0]
		Shelve(&w.spareDoomed, &w.doomed)
	} else {
		w.doomed = append(w.doomed[:0], w.doomed[i:]...)
	}
}
