package systems

import "github.com/tendon/tendon/internal/core"

// phase is a part of the tick whose systems are passes.
type phase int

const (
	updatePhase phase = iota
	changePhase
	latePhase
	phases
)

// schedule is a world's tick systems, in order.
type schedule struct {
	w      *core.World
	starts []*core.Hook
	passes [phases][]*pass
	// unsorted is set when a system has come or gone, and unchecked until the
	// next tick has looked for cycles and unknown names.
	unsorted, unchecked bool
	// reported has the mistakes in ordering that a Tick has returned.
	reported  map[string]bool
	reloadDue bool
}

func scheduleOf(w *core.World) *schedule {
	s, ok := (*w.Schedule()).(*schedule)
	if !ok {
		s = &schedule{w: w, reported: map[string]bool{}}
		*w.Schedule() = s
	}
	return s
}

func (s *schedule) changed() { s.unsorted, s.unchecked = true, true }

// sort brings the lists up to date. It makes new ones, since a phase may be
// walking the old.
func (s *schedule) sort() {
	if !s.unsorted {
		return
	}
	s.unsorted = false
	s.starts = core.Order(s.w.Hooks(core.Start))
	for phase, passes := range s.passes {
		s.passes[phase] = core.Order(livePasses(passes))
	}
}

// systems returns every system that is in effect.
func (s *schedule) systems() (all []*core.System) {
	for _, phase := range []core.Phase{core.Awake, core.Load, core.Start, core.Destroy} {
		for _, h := range s.w.Hooks(phase) {
			all = append(all, h.Base())
		}
	}
	for _, passes := range s.passes {
		for _, p := range livePasses(passes) {
			all = append(all, p.Base())
		}
	}
	return all
}
