package systems_test

import (
	"fmt"
	"slices"
	"strconv"
	"time"
)

func (m *model) reload() {
	if m.reloadDue = m.reloadDue || m.frame != nil; m.frame != nil || m.closed {
		return
	}
	var lists [kinds][]id
	for k := range kinds {
		lists[k] = m.matching(func(e id) bool { return m.alive(e) && m.get(e, k) != nil })
	}
	for k, list := range lists {
		for _, e := range list {
			if c := m.get(e, kind(k)); c != nil {
				m.load(c)
			}
		}
	}
}

func (m *model) tick(dt time.Duration, paused bool) (faults int) {
	var starting [kinds][]*part
	for _, e := range m.matching(m.enabled) {
		for k, c := range m.entities[e].parts {
			if c != nil && !c.started {
				c.started, starting[k] = true, append(starting[k], c)
			}
		}
	}
	waits := m.serial
	if !paused {
		m.now += dt
	}
	if m.deliver(); !paused {
		m.ring(&m.timers, m.serial)
		m.ring(&m.sleepers, waits)
	}
	for _, c := range slices.Concat(starting[:bareKind]...) {
		if c.started = m.living(c) && m.enabled(c.owner); c.started {
			m.system("start", c, frame{own: c})
		}
	}
	m.update(paused)
	for i := 0; i < len(m.doomed); i++ {
		m.destroy(m.doomed[i])
	}
	if m.doomed = nil; m.reloadDue {
		m.reloadDue = false
		m.reload()
	}
	faults, m.faults = m.faults, 0
	return faults
}

// update runs the phases from Update to LateUpdate.
func (m *model) update(paused bool) {
	started := func(k kind) func(id) bool {
		return func(e id) bool { return m.get(e, k) != nil && m.get(e, k).started && m.enabled(e) }
	}
	for k := kind(0); k < kinds && !paused; k++ {
		m.each(started(k), func(e id) { m.call("update"+strconv.Itoa(int(k)), e, m.get(e, k).value) })
	}
	m.each(func(e id) bool { return started(smallKind)(e) && started(bareKind)(e) && m.get(e, tagKind) == nil },
		func(e id) { m.call("pair", e, m.get(e, bareKind).value) })
	if !paused {
		m.each(started(smallKind), func(e id) { m.p.log = append(m.p.log, fmt.Sprint("run ", e, m.get(e, smallKind).value)) })
	}
	m.deliver()
	for _, k := range []kind{smallKind, largeKind} {
		m.each(m.query(k, kinds), func(e id) {
			if c := m.get(e, k); c.seen != c.value {
				old := c.seen
				c.seen = c.value
				m.call("change", e, old)
			}
		})
	}
	if !paused {
		m.each(started(tagKind), func(e id) { m.call("late", e, 0) })
	}
}

func (m *model) close() int {
	m.closed = true
	m.clearing++
	m.clear()
	m.world.end()
	return m.faults
}
