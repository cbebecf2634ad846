package core

import "time"

// Freeze is the resource that holds game time still. Saves know it by its name
// and package, so neither may change.
type Freeze struct{ Left time.Duration }

// Freeze returns the world's Freeze, or nil if it has never had one.
func (w *World) Freeze() *Freeze { return (*Freeze)(w.resources.Get(KeyFor[Freeze]())) }

// spend uses a step up, and returns what is left of it for game time.
func (f *Freeze) spend(dt time.Duration) time.Duration {
	held := min(max(f.Left, 0), dt)
	f.Left -= held
	return dt - held
}
