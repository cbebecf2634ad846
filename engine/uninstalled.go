package engine

import (
	"fmt"
	"log/slog"
	"reflect"
	"slices"
	"strings"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/particles"
	"github.com/tendon/tendon/systems/tween"
)

// need is a ready-made component that does nothing without a ready-made system.
type need struct {
	component reflect.Type
	system    string // its name starts with its package's
	first     func() ecs.Entity
}

func needs[T any](w *ecs.World, system string) need {
	q := ecs.NewQuery[T](w)
	return need{reflect.TypeFor[T](), system, func() ecs.Entity { e, _ := q.First(); return e }}
}

// uninstalled holds the needs whose component a world has not had yet.
type uninstalled []need

func watchUninstalled(w *ecs.World) uninstalled {
	return uninstalled{
		needs[components.Collider](w, "collision.step"),
		needs[components.Body](w, "collision.step"),
		needs[components.Velocity](w, "motion.move"),
		needs[components.Spin](w, "motion.spin"),
		needs[components.Animation](w, "animation.play"),
		needs[components.Lifetime](w, "lifetime.expire"),
		needs[particles.Emitter](w, "particles.emit"),
		needs[tween.Tween[float64]](w, "tween.advance"),
		needs[tween.Tween[components.Vec2]](w, "tween.advance"),
		needs[tween.Tween[components.Color]](w, "tween.advance"),
	}
}

// warn logs each component that has appeared without its module, once. It is no
// fault, since a game may give these components systems of its own.
func (u *uninstalled) warn(w *ecs.World, scene string) {
	*u = slices.DeleteFunc(*u, func(n need) bool {
		e := n.first()
		if e.IsZero() {
			return false
		}
		if !slices.ContainsFunc(systems.Registered(w), func(r systems.Registration) bool { return r.Name == n.system }) {
			module, _, _ := strings.Cut(n.system, ".")
			slog.Warn(fmt.Sprintf("engine: %v has a %v, which does nothing without its module; call systems.Install(w, %q, %[3]s.Module) in the Install of scene %q",
				e, n.component, module, scene))
		}
		return true
	})
}
