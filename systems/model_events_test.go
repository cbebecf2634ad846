package systems_test

import (
	"cmp"
	"slices"
	"time"
)

// modelEvents is the model's scopes, handlers, timers and tasks.
type modelEvents struct {
	world    scope
	handlers []*modelHandler
	queue    []note
	timers   []*alarm
	sleepers []*alarm
	now      time.Duration
	// serial orders all that is made.
	serial    int
	reloadDue bool
}

type scope struct {
	all   []*registration
	ended bool
}

type registration struct {
	live bool
	// with is the component that it ends with, if any.
	with *part
	stop func()
}

type modelHandler struct {
	*registration
	priority, place int
	fn              func(note)
}

// alarm is a timer, or the end of a task's wait.
type alarm struct {
	due, period time.Duration
	serial      int
	fire        func()
}

// built is what one Load of heldKind has made.
type built struct {
	*registration
	products scope
	spawned  id
	place    int
	timer    *alarm
}

func (r *registration) end() {
	if r.live {
		r.live = false
		r.stop()
	}
}

func (s *scope) end() {
	s.ended = true
	for _, r := range slices.Backward(s.all) {
		r.end()
	}
}

func (m *model) next() int {
	m.serial++
	return m.serial
}

// register returns a registration, which is not live if its scope has ended.
func (m *model) register(owner id, stop func()) *registration {
	r, s, f := &registration{stop: stop}, &m.world, cmp.Or(m.frame, new(frame))
	if owner != 0 {
		if m.entities[owner] == nil {
			return r
		}
		s = &m.entities[owner].scope
	}
	if f.own != nil && f.own.owner == owner {
		r.with = f.own
	}
	if r.live = !s.ended && (r.with == nil || m.inPlace(r.with)); r.live {
		if s.all = append(s.all, r); f.built != nil {
			f.built.products.all = append(f.built.products.all, r)
		}
	}
	return r
}

func (m *model) newBuilt(c *part, previous *built) *built {
	b := &built{place: m.next()}
	if previous != nil {
		b.place, b.timer = previous.place, previous.timer
	}
	m.within(frame{own: c}, func() {
		b.registration = m.register(c.owner, func() {
			b.products.end()
			m.destroy(b.spawned)
		})
	})
	c.built = b
	return b
}

func (m *model) cleanUp(owner id, name string) {
	if r := m.register(owner, func() { m.call(name, owner, 0) }); !r.live {
		r.stop()
	}
}

func (m *model) handle(r *registration, priority int, fn func(note)) {
	h := &modelHandler{r, priority, m.next(), fn}
	if m.frame != nil && m.frame.built != nil {
		h.place = m.frame.built.place
	}
	m.handlers = append(m.handlers, h)
}

func (m *model) subscribeSystems() {
	m.handle(&registration{live: true}, 0, func(ev note) {
		if m.query(smallKind, kinds)(ev.to) {
			m.call("on", ev.to, m.get(ev.to, smallKind).value)
		}
	})
	m.handle(&registration{live: true}, 0, func(ev note) {
		for at := ev.to; at != 0 && m.enabled(ev.to); at = m.entities[at].parent {
			if m.get(at, largeKind) != nil {
				if m.alive(at) {
					m.call("bubble", at, 0)
				}
				return
			}
		}
	})
	m.handle(&registration{live: true}, 0, func(note) { m.each(m.query(heldKind, kinds), func(e id) { m.call("all", e, 0) }) })
	m.handle(&registration{live: true}, 0, func(ev note) { m.call("heard", ev.to, ev.key) })
}

func (m *model) subscribe(owner id, name string, priority, key int, once bool) func() {
	r := m.register(owner, func() {})
	m.handle(r, priority, func(ev note) {
		if key == noKey || key == ev.key {
			r.live = !once
			m.call(name, ev.to, ev.key)
		}
	})
	return r.end
}

func (m *model) publish(ev note) {
	m.handlers = slices.DeleteFunc(m.handlers, func(h *modelHandler) bool { return !h.live })
	for _, h := range slices.SortedFunc(slices.Values(m.handlers), func(a, b *modelHandler) int {
		return cmp.Or(b.priority-a.priority, a.place-b.place)
	}) {
		if h.live {
			h.fn(ev)
		}
	}
}

func (m *model) enqueue(ev note) { m.queue = append(m.queue, ev) }

func (m *model) deliver() {
	batch := m.queue
	m.queue = nil
	for _, ev := range batch {
		m.publish(ev)
	}
}

func (m *model) timer(owner id, d time.Duration, repeat bool, ev note) func() {
	a := &alarm{due: m.now + d, serial: m.next()}
	if repeat {
		a.period = d
	}
	if f := m.frame; f != nil && f.built != nil {
		if old := f.built.timer; old != nil {
			a.due, a.serial = old.due, old.serial
		}
		f.built.timer = a
	}
	r := m.register(owner, func() { a.fire = nil })
	if r.live {
		a.fire, m.timers = func() { m.publish(ev) }, append(m.timers, a)
	}
	return r.end
}

// ring fires the due alarms that were set up to a serial number.
func (m *model) ring(alarms *[]*alarm, last int) {
	for {
		*alarms = slices.DeleteFunc(*alarms, func(a *alarm) bool { return a.fire == nil })
		var first *alarm
		for _, a := range *alarms {
			if a.due <= m.now && a.serial <= last && (first == nil || cmp.Or(cmp.Compare(a.due, first.due), a.serial-first.serial) < 0) {
				first = a
			}
		}
		if first == nil {
			return
		}
		fire := first.fire
		if first.due += first.period; first.period == 0 {
			first.fire = nil
		}
		fire()
	}
}

func (m *model) task(owner id, name string, over kind, wait time.Duration) func() {
	match := m.query(over, kinds)
	left := m.matching(match)
	// endWait is nil while the task runs.
	var endWait, resume func()
	r := m.register(owner, func() {
		if endWait != nil {
			resume()
		}
	})
	resume = func() {
		if endWait != nil {
			endWait()
			endWait = nil
		}
		m.within(frame{}, func() {
			for len(left) > 0 && !match(left[0]) {
				left = left[1:]
			}
			if len(left) > 0 && r.live {
				e := left[0]
				left = left[1:]
				if m.p.call(name, e, 0, false); r.live {
					endWait = m.wait(wait, resume)
					return
				}
			}
			m.p.call(name+" ends", owner, 0, false)
			r.live = false
		})
	}
	if r.live {
		resume()
	}
	return r.end
}

func (m *model) wait(wait time.Duration, resume func()) (end func()) {
	a, heard := &alarm{due: m.now + wait - time.Second, serial: m.next(), fire: resume}, &registration{live: wait == 0}
	if wait == 0 {
		a.due = m.now + 2*time.Second
	}
	m.sleepers = append(m.sleepers, a)
	m.handle(heard, 0, func(ev note) {
		if ev.key == 0 {
			resume()
		}
	})
	return func() { a.fire, heard.live = nil, false }
}
