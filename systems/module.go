package systems

import (
	"errors"
	"fmt"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/internal/core"
)

// Module is the [ecs.Scope] of one feature: what its setup registers lasts until
// the module is uninstalled or its setup runs again.
type Module struct{ anchor }

type anchor = core.Anchor

// World returns the module's world.
func (m *Module) World() *ecs.World { return (*ecs.World)(core.WorldOf(m)) }

// Install runs setup and puts what it registers into effect, all at once. Then
// it fires the module's Load systems on the components that exist. A module of
// the same name is replaced, and the new one takes its place in the order.
//
// A setup only registers: it runs again at every [Reload], so spawning in it is
// an error. If it panics or its systems cannot be ordered, Install returns the
// error and changes nothing.
func Install(w *ecs.World, name string, setup func(*Module)) error {
	cw := (*core.World)(w)
	if err := maySwap(cw, "Install"); err != nil {
		return err
	}
	if cw.WindingDown() {
		return fmt.Errorf("systems: Install of %q was called from the clean-up of a module that is going; call it afterwards", name)
	}
	if name == "" || setup == nil {
		return fmt.Errorf("systems: Install got no name or no setup for module %q; pass both", name)
	}
	module := cw.Module(name)
	if module == nil {
		module = cw.NewModule(name)
	}
	m := &Module{module.Anchor()}
	return cw.Swap([]core.Replacement{{Module: module, Setup: func() { setup(m) }}}, scheduleOf(cw).checkSwap, false)
}

// Uninstall ends all that a module has registered and that its Load systems have
// made. Its components stay. An unknown name is ignored.
func Uninstall(w *ecs.World, name string) {
	cw := (*core.World)(w)
	if cw.InSetup() {
		panic(maySwap(cw, "Uninstall"))
	}
	if module := cw.Module(name); module != nil {
		module.End()
	}
}

// Installed reports whether w has a module of that name.
func Installed(w *ecs.World, name string) bool { return (*core.World)(w).Module(name) != nil }

// Reload runs every module's setup again, swaps the results in with their order
// kept, and fires Load on every component. Data and timers stay, and Awake and
// Start do not repeat. If a setup fails, Reload returns the error and the old
// systems stay.
//
// Called from a system, handler or task, it happens when this tick ends or,
// outside one, the next, and that Tick returns the error.
func Reload(w *ecs.World) error {
	cw := (*core.World)(w)
	if err := maySwap(cw, "Reload"); err != nil {
		return err
	}
	s := scheduleOf(cw)
	if cw.Depth() > 0 {
		s.reloadDue = true
		return nil
	}
	return cw.Reload(s.checkSwap)
}

func maySwap(w *core.World, op string) error {
	w.MustBeSerial(op)
	switch {
	case w.Closed():
		return fmt.Errorf("systems: cannot %s: %w", op, ecs.ErrClosed)
	case w.InSetup():
		return errors.New("systems: " + op + " was called in a module's setup; call it outside, or call the other module's setup directly")
	}
	return nil
}
