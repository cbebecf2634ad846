package bus

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/tendon/tendon/internal/core"
)

// A timer's id is its serial number above its position in the table, so ids
// sort as the timers were made, and one that has ended is never issued again.
const (
	positionBits = 24
	// MaxTimers is how many timers a world can have at once.
	MaxTimers = 1 << positionBits
)

type timers struct {
	table []*timer
	// vacant lists the empty positions of the table, the next to be used last.
	vacant      []uint32
	timerSerial uint64
	dueTimers   agenda[struct{}]
	// warmth keeps the reads of warmTimers from being optimised away.
	warmth int
}

type timer struct {
	id          uint64
	due, period time.Duration
	typed       anyTimer
	b           *Bus
	cause       uint64
	core.Reg
}

type anyTimer interface {
	fire()
	warm() int
	site() core.Site
}

type timerOf[E any] struct {
	event E
	block *timerBlock[E]
	bit   uint32
	timer
}

// SetTimer publishes ev after d and then, unless period is zero, every period.
// It returns the timer's handle, or zero if the scope has ended.
func SetTimer[E any](s core.Scope, d, period time.Duration, ev E) uint64 {
	w := core.WorldOf(s)
	w.MustBeSerial("a timer")
	mustHaveValue("a timer", ev)
	t := channelOf[E](w).timers.take(w)
	b := t.b
	if !t.Bind(t, s, nil) {
		t.block.giveBack(t.bit)
		return 0
	}
	t.event, t.period, t.cause = ev, period, w.Cause()
	origin := w.Origin()
	if origin == nil || !origin.Keeps(s) {
		return b.schedule(&t.timer, d)
	}

	name := core.TypeName(typeOf(ev))
	id, again := origin.ClaimTimer(s, name)
	if again {
		t.id = id
		t.EndWith(origin)
		t.Reg.Start()
	} else {
		id = b.schedule(&t.timer, d)
	}
	return origin.KeepTimer(s, name, id)
}

func (b *Bus) schedule(t *timer, d time.Duration) uint64 {
	position := uint32(len(b.table))
	switch {
	case len(b.vacant) > 0:
		position = core.Pop(&b.vacant)
		b.table[position] = t
	case position == MaxTimers:
		t.End()
		panic(fmt.Sprintf("events: a world can have %d timers at once; cancel those that are no longer needed", MaxTimers))
	default:
		b.table = append(b.table, t)
	}
	b.timerSerial++
	t.id, t.due = b.timerSerial<<positionBits|uint64(position), b.w.Clock().Later(max(d, 0))
	b.dueTimers.add(entry[struct{}]{due: t.due, id: t.id})
	return t.id
}

// trimTable cuts the empty end off a table that is large and mostly empty. That
// changes later ids, so it depends only on what a save holds.
func (b *Bus) trimTable() {
	n := len(b.table)
	if n <= core.KeptEntries || n-len(b.vacant) > n/8 {
		return
	}
	for n > 0 && b.table[n-1] == nil {
		n--
	}
	if n < len(b.table)/2 {
		b.table = append([]*timer(nil), b.table[:n]...)
		b.vacant = append([]uint32(nil), slices.DeleteFunc(b.vacant, func(position uint32) bool { return int(position) >= n })...)
	}
}

// timer returns the running timer with an id, or nil.
func (b *Bus) timer(id uint64) *timer {
	if position := id % MaxTimers; position < uint64(len(b.table)) {
		if t := b.table[position]; t != nil && t.id == id {
			return t
		}
	}
	return nil
}

// Start has a timer that a setup or Load made again take the old one's place,
// with its time left. If the old one has ended, so has this.
func (t *timer) Start() {
	old := t.b.timer(t.id)
	if old == nil {
		t.End()
		return
	}
	t.EndWith(nil)
	t.due, t.b.table[t.id%MaxTimers] = old.due, t
	old.End()
}

// OutlivesReload marks a timer as plain data.
func (t *timer) OutlivesReload() {}

func (t *timerOf[E]) Stop() {
	b := t.b
	if b.timer(t.id) == &t.timer {
		b.table[t.id%MaxTimers], b.vacant = nil, append(b.vacant, uint32(t.id%MaxTimers))
		if t.due >= 0 {
			b.dueTimers.cancelled(func(e entry[struct{}]) bool { return b.timer(e.id) == nil })
		}
	}
	var zero E
	t.event, t.id = zero, 0
	t.block.giveBack(t.bit)
}

// offAgenda is the due time of a timer that is firing for the last time.
const offAgenda = -1

func (t *timerOf[E]) fire() {
	w, ev := t.b.w, t.event
	if t.due == offAgenda {
		t.End()
	}
	Publish(w, ev)
}

func (t *timerOf[E]) site() core.Site {
	if t.period > 0 {
		return core.Site{Kind: "Every", Event: typeOf(t.event)}
	}
	return core.Site{Kind: "After", Event: typeOf(t.event)}
}

// Info describes the timer.
func (t *timer) Info() core.Info {
	site := t.typed.site()
	t.Describe(&site)
	return core.Info{Site: &site, Scope: t.ScopeID(), Left: t.Left()}
}

// Left returns the game time until the timer fires.
func (t *timer) Left() time.Duration { return max(0, t.due-t.b.w.Clock().Now) }

// fireTimers fires the timers that are due. Those that are set meanwhile wait
// for the next tick, so that a timer of no duration cannot keep this one going.
func (b *Bus) fireTimers() {
	w, a := b.w, &b.dueTimers
	if a.advance(w.Clock().Now); !a.anyDue() {
		return
	}
	for n, last := 0, (b.timerSerial+1)<<positionBits-1; ; n++ {
		if n%warmed == 0 && len(b.table) > cachedTimers {
			b.warmTimers(a.batch.rest())
		}
		e, ok := a.take(last)
		if !ok {
			return
		}
		t := b.timer(e.id)
		switch {
		case t == nil:
			a.stale--
			continue
		case t.period > 0 && t.due <= math.MaxInt64-t.period:
			t.due += t.period
			a.add(entry[struct{}]{due: t.due, id: t.id})
		default:
			t.due = offAgenda
		}
		if w.Trace() != nil {
			b.fireTraced(t)
		} else {
			t.typed.fire()
		}
	}
}

const (
	// cachedTimers is about how many timers stay in the processor's cache.
	cachedTimers = 2048
	// warmed is how many timers are read ahead at a time.
	warmed = 32
)

// warmTimers reads timers that are about to fire. Here the cache misses
// overlap, and between handlers they would come one by one.
func (b *Bus) warmTimers(entries []entry[struct{}]) {
	entries, warmth := entries[:min(warmed, len(entries))], 0
	// One pass reads each timer from end to end, and the next what it points to.
	for _, e := range entries {
		if t := b.timer(e.id); t != nil && t.Live() && t.Recurs() {
			warmth++
		}
	}
	for _, e := range entries {
		if t := b.timer(e.id); t != nil {
			warmth += t.typed.warm()
		}
	}
	b.warmth = warmth
}

func (t *timerOf[E]) warm() int { return t.Warm() + int(t.block.idle) }

func (b *Bus) fireTraced(t *timer) {
	outer, site := b.w.SwapCause(t.cause), t.typed.site()
	span := b.w.BeginSpan(&site, t.ScopeID().Entity)
	t.typed.fire()
	b.w.EndSpan(span)
	b.w.SwapCause(outer)
}

// CancelTimer ends a timer, if it is running.
func (b *Bus) CancelTimer(id uint64) {
	if t := b.timer(id); t != nil {
		t.End()
	}
}

// TimerRunning reports whether a timer has yet to fire or repeats.
func (b *Bus) TimerRunning(id uint64) bool { return b.timer(id) != nil }

// TimerLeft returns the game time until a timer fires, or zero if it has ended.
func (b *Bus) TimerLeft(id uint64) time.Duration {
	if t := b.timer(id); t != nil {
		return t.Left()
	}
	return 0
}
