package core

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
)

// Module is a named scope with a setup that can run again.
type Module struct {
	Reg
	name  string
	major uint64
	own   Group
	setup func()
	build *Build
}

// Replacement is a module with the setup that it is to run.
type Replacement struct {
	Module *Module
	Setup  func()
}

// Lasting marks an Item that is plain data, and so outlives its module's code.
type Lasting interface{ OutlivesReload() }

// Module returns the installed module of that name, or nil.
func (w *World) Module(name string) *Module {
	for _, m := range w.modules {
		if m.name == name {
			return m
		}
	}
	return nil
}

// NewModule returns a module that Swap can install.
func (w *World) NewModule(name string) *Module {
	w.lastPlace++
	m := &Module{name: name, major: w.lastPlace}
	m.own.init(w, ScopeID{Module: name})
	return m
}

// Anchor returns the module's scope, for embedding.
func (m *Module) Anchor() Anchor { return Anchor{&m.own} }

// Start does nothing: Swap starts what a module registers.
func (m *Module) Start() {}

// WindDown runs the user code that the end of the module's code calls for.
func (m *Module) WindDown() {
	m.own.w.windingDown++
	defer func() { m.own.w.windingDown-- }()
	m.own.windDown(m.ownsCode)
	if m.build != nil {
		m.build.products.windDown(nil)
	}
}

// Stop ends all that the module has registered.
func (m *Module) Stop() {
	w := m.own.w
	w.modules = slices.DeleteFunc(w.modules, func(other *Module) bool { return other == m })
	w.Enter()
	m.WindDown()
	m.own.ended = true
	m.build.Stop()
	m.own.end()
	w.Leave()
}

// WindingDown reports whether the clean-up of a module's old code is running.
func (w *World) WindingDown() bool { return w.windingDown > 0 }

// InSetup reports whether a module's setup is running.
func (w *World) InSetup() bool { return w.inSetup > 0 }

// Reload swaps in every module's setup again, and fires every Load system.
func (w *World) Reload(check func([]Item, func(*Reg) bool) error) error {
	all := make([]Replacement, len(w.modules))
	for i, m := range w.modules {
		all[i] = Replacement{m, m.setup}
	}
	return w.Swap(all, check, true)
}

// Swap runs the setups and, if all succeed, ends the modules' old code, starts
// the new and fires its Load systems, or with loadAll, all of them. Before
// that, check may veto: it gets the new items, and a test for those that leave.
func (w *World) Swap(all []Replacement, check func(added []Item, leaving func(*Reg) bool) error, loadAll bool) error {
	w.Enter()
	defer w.Leave()
	defer w.SwapContext(w.SwapContext(Context{}))

	builds, staged, err := w.stage(all)
	if err == nil {
		var added []Item
		for _, r := range staged {
			if r.Live() {
				added = append(added, r.item)
			}
		}
		err = check(added, func(r *Reg) bool {
			return slices.ContainsFunc(all, func(n Replacement) bool { return n.Module.ownsCode(r) })
		})
	}
	if err != nil {
		for i, b := range slices.Backward(builds) {
			b.discard()
			if m := all[i].Module; !m.Live() {
				m.own.end()
			}
		}
		return err
	}
	w.commit(all, builds, staged, loadAll)
	return nil
}

// ownsCode reports whether r goes when the module's code is replaced.
func (m *Module) ownsCode(r *Reg) bool {
	_, lasting := r.item.(Lasting)
	return !lasting && (r.scope == &m.own && (r.origin == nil || !r.origin.running) || r.origin != nil && r.origin == m.build)
}

// stage runs the setups, holding back what they register.
func (w *World) stage(all []Replacement) (builds []*Build, staged []*Reg, err error) {
	w.restrict(&w.inSetup, +1)
	defer func() {
		if value := recover(); value != nil {
			fault := &Fault{System: fmt.Sprintf("setup of module %q", all[len(builds)-1].Module.name), Value: value, Stack: stack(), Count: 1}
			err = fmt.Errorf("systems: %w", fault)
		}
		w.restrict(&w.inSetup, -1)
		w.context, staged, w.staged, w.ordinals = Context{}, w.staged, nil, nil
	}()
	for _, n := range all {
		b := &Build{key: SystemKey{Module: n.Module.name}, module: n.Module, previous: n.Module.build, running: true}
		b.products.init(w, ScopeID{})
		builds = append(builds, b)
		w.context = Context{build: b}
		n.Setup()
	}
	return builds, nil, nil
}

// discard undoes a setup's run, and hands back the timers that it claimed.
func (b *Build) discard() {
	if old := b.previous; old != nil {
		claimed := map[uint64]bool{}
		for i := range old.timers {
			claimed[old.timers[i].ID], old.timers[i].claimed = true, false
		}
		old.claimedBelow = 0
		b.timers = slices.DeleteFunc(b.timers, func(t KeptTimer) bool { return claimed[t.ID] })
	}
	b.Stop()
}

func (w *World) commit(all []Replacement, builds []*Build, staged []*Reg, loadAll bool) {
	// What an old system has made or seen is handed to its successor.
	for _, r := range staged {
		if heir, ok := r.item.(interface{ inherit() }); ok {
			heir.inherit()
		}
	}
	for _, n := range slices.Backward(all) {
		n.Module.WindDown()
	}
	for _, n := range all {
		n.Module.endCode()
	}
	for i, n := range all {
		m := n.Module
		m.setup, m.build = n.Setup, builds[i]
		if !m.Live() {
			// A clean-up may have uninstalled it, or closed the world.
			if !m.own.ended && m.bind(m, &w.root, nil, nil) {
				w.modules = append(w.modules, m)
			} else {
				m.Stop()
			}
		}
	}
	w.start(staged, loadAll)
	for _, b := range builds {
		b.finish()
	}
}

// start puts staged items into effect and fires Load. Tasks start last, when
// every system and handler is in place.
func (w *World) start(staged []*Reg, loadAll bool) {
	var loads []*Hook
	var tasks []*Reg
	for _, r := range staged {
		switch item := r.item.(type) {
		case nil:
		case interface{ RunsOnStart() }:
			tasks = append(tasks, r)
		default:
			if h, ok := item.(*Hook); ok && h.phase == Load {
				loads = append(loads, h)
			}
			item.Start()
		}
	}
	if loadAll {
		w.forgetLoggedFaults()
		w.LoadAll()
	} else {
		w.loadExisting(loads)
	}
	for _, r := range staged {
		if watch, ok := r.item.(*Watch); ok && !loadAll {
			watch.seeNewValues()
		}
	}
	for _, r := range tasks {
		if r.Live() {
			r.item.Start()
		}
	}
}

// endCode ends the closures registered on the module or by its setup, last first.
func (m *Module) endCode() {
	for _, r := range m.own.lastFirst(m.ownsCode) {
		r.End()
	}
	if m.build != nil {
		m.build.products.end()
	}
}

func (w *World) forgetLoggedFaults() {
	for site, fault := range w.sites {
		if fault == nil {
			delete(w.sites, site)
		}
	}
}

type ordinalKey struct {
	module, kind, name string
	component          reflect.Type
}

// keyFor returns the key of a system that is being registered. taken reports
// whether a running system has a key, and is asked outside of setups.
func (w *World) keyFor(site *Site, taken func(SystemKey) bool) SystemKey {
	key := func(n int) SystemKey { return SystemKey{site.Module, site.Name + "#" + strconv.Itoa(n)} }
	if w.inSetup == 0 {
		n := 0
		for taken(key(n)) {
			n++
		}
		return key(n)
	}
	if w.ordinals == nil {
		w.ordinals = map[ordinalKey]int{}
	}
	counter := ordinalKey{site.Module, site.Kind, site.Name, site.Component}
	w.ordinals[counter]++
	return key(w.ordinals[counter] - 1)
}
