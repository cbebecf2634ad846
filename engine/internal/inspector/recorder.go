package inspector

import (
	"iter"
	"math/bits"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/internal/core"
)

// The trace keeps between so many calls and events. It grows to hold a whole tick.
const shortestTrace, longestTrace = 1 << 15, 1 << 19

// recorder traces a world during ticks only, so that drawing is left out. It
// reads a trace that the game runs itself rather than replace it.
type recorder struct {
	own    core.Trace
	used   *core.Trace
	from   uint64
	needed uint64
}

func (r *recorder) begin(world *ecs.World) {
	w := (*core.World)(world)
	if r.used = w.Trace(); r.used == nil {
		if size := min(max(r.needed, shortestTrace), longestTrace); size > uint64(len(r.own.Ring)) {
			r.own = core.Trace{Ring: make([]core.Span, size), PassesOnly: true}
		}
		r.used = &r.own
		w.SetTrace(r.used)
	}
	r.from = r.used.Last
}

func (r *recorder) end(world *ecs.World) spans {
	if w := (*core.World)(world); w.Trace() == &r.own {
		w.SetTrace(nil)
	}
	r.needed = 1 << bits.Len64(r.used.Last-r.from)
	return spans{r.used, r.from}
}

// spans is the part of a trace that one tick wrote: the IDs above from.
type spans struct {
	trace *core.Trace
	from  uint64
}

// lost counts those that did not fit.
func (s spans) lost() uint64 {
	written := s.trace.Last - s.from
	return written - min(written, uint64(len(s.trace.Ring)))
}

func (s spans) all() iter.Seq[*core.Span] {
	return func(yield func(*core.Span) bool) {
		for id := s.from + s.lost() + 1; id <= s.trace.Last; id++ {
			if !yield(s.trace.Span(id)) {
				return
			}
		}
	}
}

// find returns a span of this tick or an earlier one, or nil if it is not kept.
func (s spans) find(id uint64) *core.Span {
	if span := s.trace.Span(id); id != 0 && span.ID == id {
		return span
	}
	return nil
}

func isEvent(s *core.Span) bool { return s.Site.Kind == "Publish" }

// isPassOf reports whether outer is the turn of a Change system, and inner its
// call for one entity.
func isPassOf(outer, inner *core.Span) bool {
	return inner.Site.Kind == "Change" && outer.Site == inner.Site
}

func isTimer(s *core.Site) bool { return s.Kind == "After" || s.Kind == "Every" }
