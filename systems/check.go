package systems

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/tendon/tendon/internal/bus"
	"github.com/tendon/tendon/internal/core"
)

// stage is a set of systems that are ordered among each other: a phase of the
// tick, or the Awake, Load or Destroy systems of one type.
type stage struct {
	// tick numbers the phases of the tick from one.
	tick      int
	kind      string
	component reflect.Type
}

func stageOf(system *core.System) stage {
	switch kind := system.Site.Kind; {
	case kind == "Awake", kind == "Load", kind == "Destroy":
		return stage{kind: kind, component: system.Site.Component}
	case kind == "Start":
		return stage{tick: 1}
	case kind == "Change":
		return stage{tick: 3}
	case system.Options.Late:
		return stage{tick: 4}
	}
	return stage{tick: 2}
}

// checkSwap returns an error if the systems that setups add cannot be ordered.
func (s *schedule) checkSwap(added []core.Item, leaving func(*core.Reg) bool) error {
	all := slices.DeleteFunc(s.systems(), func(system *core.System) bool { return leaving(&system.Reg) })
	fresh := map[*core.System]bool{}
	for _, item := range added {
		switch item := item.(type) {
		case *pass:
			all, fresh[item.Base()] = append(all, item.Base()), true
		case *core.Hook:
			all, fresh[item.Base()] = append(all, item.Base()), true
		}
	}
	return errors.Join(append(s.mistakes(all, func(system *core.System) bool { return fresh[system] }), bus.CheckHandlers(added, leaving))...)
}

// newMistakes returns the mistakes in ordering that no tick has returned yet.
func (s *schedule) newMistakes() (errs []error) {
	if !s.unchecked {
		return nil
	}
	s.unchecked = false
	for _, err := range s.mistakes(s.systems(), func(*core.System) bool { return true }) {
		if !s.reported[err.Error()] {
			s.reported[err.Error()] = true
			errs = append(errs, err)
		}
	}
	return errs
}

// mistakes returns the cycles and unknown names that involve a system of concern.
func (s *schedule) mistakes(all []*core.System, concerns func(*core.System) bool) (errs []error) {
	checked := map[stage]bool{}
	for _, system := range all {
		if len(system.Options.Before)+len(system.Options.After) == 0 {
			continue
		}
		if concerns(system) {
			errs = append(errs, s.unknownNames(all, system, "Before", system.Options.Before, +1)...)
			errs = append(errs, s.unknownNames(all, system, "After", system.Options.After, -1)...)
		}
		if own := stageOf(system); !checked[own] {
			checked[own] = true
			peers := slices.DeleteFunc(slices.Clone(all), func(other *core.System) bool { return stageOf(other) != own })
			if _, cycle := core.OrderOrCycle(peers); slices.ContainsFunc(cycle, concerns) {
				errs = append(errs, cycleError(cycle))
			}
		}
	}
	return errs
}

// unknownNames returns an error for each name that is neither a module's nor
// that of a system in the same stage, or in a phase that lies the given way.
func (s *schedule) unknownNames(all []*core.System, system *core.System, option string, names []string, way int) (errs []error) {
	own := stageOf(system)
	for _, name := range names {
		cause := "no system or module has that name; give one systems.Named(%[3]q), and install it first"
		known := slices.ContainsFunc(all, func(other *core.System) bool {
			theirs := stageOf(other)
			if !other.Answers(name) {
				return false
			}
			cause = "that runs in another phase; move one of them, or drop the option"
			return theirs == own || own.tick != 0 && theirs.tick != 0 && (theirs.tick-own.tick)*way > 0
		})
		if !known && (s.w.Module(name) == nil || slices.ContainsFunc(all, func(other *core.System) bool { return other.Site.Name == name })) {
			errs = append(errs, fmt.Errorf("systems: %v has the option %s(%q), but "+cause, &system.Site, option, name))
		}
	}
	return errs
}

func cycleError(cycle []*core.System) error {
	var names []string
	for _, system := range slices.Backward(cycle) {
		names = append(names, system.Site.String())
	}
	return fmt.Errorf("systems: the order has a cycle: %s, then the first again; drop one of their Before or After options",
		strings.Join(names, ", then "))
}
