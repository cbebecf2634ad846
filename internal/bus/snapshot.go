package bus

import (
	"log/slog"
	"math"
	"reflect"
	"slices"
	"time"

	"github.com/tendon/tendon/internal/core"
	"github.com/tendon/tendon/internal/snapshot"
)

// Dormant stands in for a saved event whose type the program had not used.
type Dormant struct {
	// Saved.Wake returns the event, or nil if there is nobody to take it.
	Saved interface{ Wake() any }
}

// Pending is the events that wait in a world, as values.
type Pending struct {
	// Timers has an event for each of the record's timers.
	Timers, Posted, Queued []any
}

// Types returns the event types that the world has met, in no order.
func (b *Bus) Types() map[reflect.Type]bool { return b.used }

// Export returns the record of the world, and the events for which saved is true.
func (b *Bus) Export(x *core.Export, saved func(ev any) bool) (out snapshot.World, p Pending) {
	var timers []snapshot.Timer
	dropped, vacant := map[uint64]bool{}, append([]uint32(nil), b.vacant...)
	b.w.EachItem(func(item core.Item) {
		typed, ok := item.(interface{ parts() (*timer, any) })
		if !ok {
			return
		}
		if t, ev := typed.parts(); x.Holds(t.ScopeID()) && saved(ev) {
			timers = append(timers, snapshot.Timer{ID: t.id, Due: t.due, Period: t.period, Scope: t.ScopeID().Saved(), Component: t.Tag()})
			p.Timers = append(p.Timers, ev)
		} else {
			dropped[t.id], vacant = true, append(vacant, uint32(t.id%MaxTimers))
		}
	})
	out = x.World(dropped)
	out.Timers, out.TimerSerial, out.VacantTimers = timers, b.timerSerial, vacant

	if in, ok := b.w.Inbox().Load().(*inbox); ok {
		in.mu.Lock()
		p.Posted = in.filling.events()
		in.mu.Unlock()
	}
	unsaved := func(ev any) bool { return !saved(ev) }
	p.Posted, p.Queued = slices.DeleteFunc(p.Posted, unsaved), slices.DeleteFunc(b.queue.events(), unsaved)
	return out, p
}

func (t *timerOf[E]) parts() (*timer, any) { return &t.timer, t.event }

func (l *lane[E]) peek(i int) any { return l.events[l.head+i] }

func (q *queue) events() (events []any) {
	taken := map[anyLane]int{}
	for _, t := range q.order {
		l := t.lane.(interface{ peek(int) any })
		for i := range t.n {
			events = append(events, l.peek(taken[t.lane]+i))
		}
		taken[t.lane] += t.n
	}
	return events
}

// Restore replaces the timers and the queue. was is the time on the clock that
// r has replaced. Events that were posted to this world follow the saved ones.
// The result must be called once the Load systems have run.
func (b *Bus) Restore(r *core.Restoration, saved *snapshot.World, p Pending, was time.Duration) (loaded func()) {
	b.queue.discard()
	for _, ev := range p.Queued {
		push(&b.queue, ev, 0)
	}
	if len(p.Posted) > 0 {
		in := inboxOf(b.w)
		in.mu.Lock()
		events := slices.Concat(p.Posted, in.filling.events())
		in.filling.discard()
		for _, ev := range events {
			push(in.filling, ev, 0)
		}
		in.count = len(events)
		in.pending.Store(true)
		in.mu.Unlock()
	}
	b.restoreTimers(r, saved, p.Timers, was)
	b.rewakeSleepers(was)
	return func() {
		// Timers end in the reverse of this order, which decides the next ones' ids.
		for _, s := range saved.Timers {
			if t := b.timer(s.ID); t != nil {
				t.MoveLast()
			}
		}
	}
}

// rewakeSleepers lets the tasks of setups keep their time left on the new clock.
func (b *Bus) rewakeSleepers(was time.Duration) {
	old := b.alarms[sleepers]
	b.alarms[sleepers] = agenda[*Task]{}
	for old.advance(math.MaxInt64); old.anyDue(); {
		if e, _ := old.take(b.lastWait); !staleWait(e) {
			e.due = b.w.Clock().Later(max(0, e.due-was))
			e.item.due = e.due
			b.alarms[sleepers].add(e)
		}
	}
}

// setupTimers is how the timers of this world's setups relate to a save's.
type setupTimers struct {
	// heirs has, by saved id, the running timers that take a saved one's place.
	heirs map[uint64]*timer
	// gone has the saved timers that no setup makes any more.
	gone map[uint64]bool
	// added lists the records of the running timers that the save lacks.
	added []*core.KeptTimer
}

func (b *Bus) matchSetups(r *core.Restoration, saved *snapshot.World) setupTimers {
	m := setupTimers{heirs: map[uint64]*timer{}, gone: map[uint64]bool{}}
	r.EachSetup(func(module string, timers *[]core.KeptTimer) {
		made, old := len(*timers), map[core.KeptTimer][]uint64{}
		if at := slices.IndexFunc(saved.Setups, func(s snapshot.Setup) bool { return s.Module == module }); at >= 0 {
			for _, t := range saved.Setups[at].Timers {
				key := core.KeptTimer{Scope: r.ScopeID(t.Scope), Event: t.Event}
				if t.Scope.Entity == 0 {
					old[key], m.gone[t.ID] = append(old[key], t.ID), true
				} else { // This world's setup had no entity to make it on.
					key.ID = t.ID
					*timers = append(*timers, key)
				}
			}
		}
		for i := range made {
			record := &(*timers)[i]
			t, key := b.timer(record.ID), core.KeptTimer{Scope: record.Scope, Event: record.Event}
			switch ids := old[key]; {
			case len(ids) > 0:
				record.ID, old[key], m.gone[ids[0]], m.heirs[ids[0]] = ids[0], ids[1:], false, t
			case t != nil:
				m.added = append(m.added, record)
			default:
				record.ID = 0
			}
		}
	})
	return m
}

func (b *Bus) restoreTimers(r *core.Restoration, saved *snapshot.World, events []any, was time.Duration) {
	setups, old, stays := b.matchSetups(r, saved), b.timers, map[*timer]bool{}
	b.timers = timers{
		table:  make([]*timer, len(saved.Timers)+len(saved.VacantTimers)),
		vacant: saved.VacantTimers, timerSerial: saved.TimerSerial,
	}
	for i, s := range saved.Timers {
		t := setups.heirs[s.ID]
		if t == nil && !setups.gone[s.ID] {
			t = b.newSavedTimer(r, s, events[i])
		}
		if t == nil {
			b.vacant = append(b.vacant, uint32(s.ID%MaxTimers))
			continue
		}
		stays[t], t.id, t.due = true, s.ID, max(s.Due, b.w.Clock().Now)
		b.table[s.ID%MaxTimers] = t
		b.dueTimers.add(entry[struct{}]{due: t.due, id: t.id})
	}
	for _, record := range setups.added {
		t := old.table[record.ID%MaxTimers]
		stays[t], record.ID = true, b.schedule(t, t.due-was)
	}
	for _, t := range old.table {
		if t != nil && !stays[t] {
			t.End()
		}
	}
}

func (b *Bus) newSavedTimer(r *core.Restoration, s snapshot.Timer, ev any) *timer {
	if ev == nil {
		return nil
	}
	t := channelOf[any](b.w).timers.take(b.w)
	if !r.Bind(&t.Reg, t, s.Scope, s.Component) {
		slog.Warn("tendon: a saved timer ends, since its module is not installed", "module", s.Scope.Module)
		return nil
	}
	t.event, t.period, t.cause = ev, s.Period, 0
	return &t.timer
}
