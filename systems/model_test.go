package systems_test

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
)

// model is the manual's rules for entities and their lifecycle, in maps and
// slices. Its entities stay listed until their Destroy systems have run.
type model struct {
	p        *player
	order    func(a, b id) int
	entities map[id]*modelEntity
	clearing int
	closed   bool
	doomed   []id
	// frame is the user code that is running, or nil.
	frame  *frame
	faults int
	modelEvents
}

type modelEntity struct {
	parts           [kinds]*part
	parent          id
	children        []id
	alive, disabled bool
	// waiting is set on a dead entity that goes when its last child has gone.
	waiting bool
	scope   scope
}

// part is a component.
type part struct {
	owner       id
	kind        kind
	value, seen int

	awoke, started                bool
	leaving, replaced, hadDestroy bool
	built                         *built
}

// frame is one call. own is set for an Awake, Load or Start.
type frame struct {
	own   *part
	built *built
}

func newModel(p *player, order func(a, b id) int) *model {
	m := &model{p: p, order: order, entities: map[id]*modelEntity{}}
	m.subscribeSystems()
	return m
}

func (m *model) within(f frame, fn func()) {
	outer := m.frame
	m.frame = &f
	fn()
	m.frame = outer
}

func (m *model) guard(name string, e id, value int) {
	if m.p.call(name, e, value, true) {
		m.faults++
	}
}

func (m *model) call(name string, e id, value int) {
	m.within(frame{}, func() { m.guard(name, e, value) })
}

func (m *model) system(phase string, c *part, f frame) {
	if c.kind != bareKind {
		m.within(f, func() { m.guard(phase+strconv.Itoa(int(c.kind)), c.owner, c.value) })
	}
}

func (m *model) alive(e id) bool { return m.entities[e] != nil && m.entities[e].alive }

func (m *model) enabled(e id) bool {
	for at := e; m.entities[at] != nil; at = m.entities[at].parent {
		if m.entities[at].disabled {
			return false
		}
	}
	return m.alive(e)
}

func (m *model) get(e id, k kind) *part {
	if m.entities[e] == nil || k == kinds {
		return nil
	}
	return m.entities[e].parts[k]
}

func (m *model) inPlace(c *part) bool { return m.get(c.owner, c.kind) == c }
func (m *model) living(c *part) bool  { return m.inPlace(c) && m.alive(c.owner) }

func (m *model) put(e id, k kind, value int) *part {
	m.entities[e].parts[k] = &part{owner: e, kind: k}
	m.write(e, k, value)
	return m.get(e, k)
}

func (m *model) write(e id, k kind, value int) {
	if c := m.get(e, k); c != nil && k != tagKind {
		c.value = value
	}
}

func (m *model) spawn(e id, parts []kind, value int, parent id) {
	if m.clearing > 0 || parent != 0 && !m.alive(parent) {
		return
	}
	m.entities[e] = &modelEntity{alive: true}
	m.setParent(e, parent)
	if m.frame != nil && m.frame.built != nil {
		m.frame.built.spawned = e
	}
	var all []*part
	for _, k := range parts {
		all = append(all, m.put(e, k, value))
	}
	m.wake(all...)
}

func (m *model) wake(all ...*part) {
	for _, c := range all {
		if m.living(c) {
			c.awoke = true
			m.system("awake", c, frame{own: c})
		} else if m.inPlace(c) && c.kind != bareKind {
			m.entities[c.owner].parts[c.kind] = nil
		}
	}
	for _, c := range all {
		m.load(c)
	}
	for _, c := range all {
		c.seen = c.value
	}
}

func (m *model) load(c *part) {
	previous := c.built
	if previous != nil && m.living(c) {
		previous.end()
	}
	if !m.living(c) || c.kind == bareKind {
		return
	}
	m.p.loading++
	value := c.value
	if c.kind == heldKind {
		m.within(frame{own: c, built: m.newBuilt(c, previous)}, func() { m.p.build(c.owner) })
	}
	m.call("load"+strconv.Itoa(int(c.kind)), c.owner, value)
	m.p.loading--
}

func (m *model) add(e id, k kind, value int) {
	if old := m.get(e, k); old != nil && m.alive(e) {
		// Of two Adds that replace one component, the outer one's value stays.
		if old.replaced {
			return
		}
		old.replaced = true
		m.retire(old)
	}
	if m.alive(e) {
		m.wake(m.put(e, k, value))
	}
}

func (m *model) remove(e id, k kind) {
	if c := m.get(e, k); c != nil && m.alive(e) && !c.leaving {
		m.retire(c)
	}
}

func (m *model) farewell(c *part) {
	if c != nil && c.awoke && !c.hadDestroy {
		c.hadDestroy = true
		m.system("destroy", c, frame{})
	}
}

func (m *model) retire(c *part) {
	c.leaving = true
	entity := m.entities[c.owner]
	m.farewell(c)
	for _, r := range slices.Backward(slices.Clone(entity.scope.all)) {
		if r.with == c && m.inPlace(c) {
			r.end()
		}
	}
	if m.inPlace(c) {
		entity.parts[c.kind] = nil
	}
}

func (m *model) destroy(e id) {
	if !m.alive(e) {
		return
	}
	entity := m.entities[e]
	entity.alive = false
	for i := 0; i >= 0; {
		if i = slices.IndexFunc(entity.children, m.alive); i >= 0 {
			m.destroy(entity.children[i])
		}
	}
	entity.waiting = true
	for entity != nil && entity.waiting && len(entity.children) == 0 {
		entity.waiting = false
		for _, c := range entity.parts {
			m.farewell(c)
		}
		entity.scope.end()
		parent := entity.parent
		m.unlink(e)
		delete(m.entities, e)
		e, entity = parent, m.entities[parent]
	}
}

func (m *model) destroyLater(e id) { m.doomed = append(m.doomed, e) }

func (m *model) clear() {
	m.clearing++
	for _, rootsOnly := range []bool{true, false} {
		for _, e := range m.matching(m.alive) {
			if m.alive(e) && (!rootsOnly || m.entities[e].parent == 0) {
				m.destroy(e)
			}
		}
	}
	m.clearing--
}

func (m *model) unlink(e id) {
	if parent := m.entities[m.entities[e].parent]; parent != nil {
		parent.children = slices.DeleteFunc(parent.children, func(child id) bool { return child == e })
	}
	m.entities[e].parent = 0
}

func (m *model) setParent(child, parent id) bool {
	if !m.alive(child) || parent != 0 && !m.alive(parent) {
		return false
	}
	for at := parent; at != 0; at = m.entities[at].parent {
		if at == child {
			return false
		}
	}
	if m.entities[child].parent != parent {
		if m.unlink(child); parent != 0 {
			m.entities[child].parent = parent
			m.entities[parent].children = append(m.entities[parent].children, child)
		}
	}
	return true
}

func (m *model) enable(e id, enabled bool) {
	if m.alive(e) {
		m.entities[e].disabled = !enabled
	}
}

func (m *model) matching(match func(id) bool) (all []id) {
	for e := range m.entities {
		if match(e) {
			all = append(all, e)
		}
	}
	slices.SortFunc(all, m.order)
	return all
}

// each visits the entities that match now, if they still do when reached.
func (m *model) each(match func(id) bool, visit func(id)) {
	for _, e := range m.matching(match) {
		if match(e) {
			visit(e)
		}
	}
}

func (m *model) query(with, without kind) func(id) bool {
	return func(e id) bool { return m.get(e, with) != nil && m.get(e, without) == nil && m.enabled(e) }
}

func (m *model) loop(form int, with, without kind, body func(id) bool) {
	match := m.query(with, without)
	all := m.matching(match)
	if form == 1 {
		slices.SortStableFunc(all, func(a, b id) int { return m.get(a, with).value%3 - m.get(b, with).value%3 })
	}
	for _, e := range all {
		if match(e) && !body(e) {
			return
		}
	}
}

func (m *model) describe(e id) string {
	entity, values := cmp.Or(m.entities[e], new(modelEntity)), map[kind]int{}
	for _, c := range entity.parts {
		if c != nil {
			values[c.kind] = c.value
		}
	}
	children := slices.DeleteFunc(slices.Clone(entity.children), func(child id) bool { return !m.alive(child) })
	return fmt.Sprint(e, entity.alive, m.enabled(e), values, entity.parent, children)
}

func (m *model) counts() []int {
	counts := make([]int, 1+kinds)
	for e, entity := range m.entities {
		if entity.alive {
			counts[0]++
		}
		enabled := m.enabled(e)
		for k, c := range entity.parts {
			if c != nil && enabled {
				counts[1+k]++
			}
		}
	}
	return counts
}
