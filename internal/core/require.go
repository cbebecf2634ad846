package core

import "slices"

// requirement lists the components that one type brings along.
type requirement struct {
	Reg
	world    *World
	store    *Store // nil for every entity
	defaults []part
}

// Require makes the store's type bring the given components, while s lasts.
// A nil store stands for every entity that is spawned.
func Require(s Scope, store *Store, defaults []any) {
	w := WorldOf(s)
	parts, parentArg := w.merge("Require", nil, defaults)
	if parentArg >= 0 {
		panic("ecs: Require got ChildOf; pass component values, and give the parent to Spawn")
	}
	keep(parts, defaults)
	if r := (&requirement{world: w, store: store, defaults: parts}); r.Bind(r, s, w.Origin()) {
		r.Reg.Start()
	}
}

func (r *requirement) Start() { r.relist(with) }
func (r *requirement) Stop()  { r.relist(without) }

func (r *requirement) relist(edit func([]*requirement, *requirement) []*requirement) {
	if r.store == nil {
		r.world.requiredOfAll = edit(r.world.requiredOfAll, r)
	} else {
		r.store.changeHooks(func(set *hookSet) { set.requires = edit(set.requires, r) })
	}
	r.world.planEpoch++
}

// completed returns the parts of a spawn, then those of every entity that it lacks,
// each after its own requirements.
func (w *World) completed(given []part) []part {
	for _, r := range w.requiredOfAll {
		for _, p := range r.defaults {
			if indexOf(given, p.store) < 0 {
				given = append(given, p)
			}
		}
	}
	return withRequired(given)
}

// withRequired returns the given parts and all that they require, each after
// its own requirements. A given value beats a default, and the first default
// beats later ones.
func withRequired(given []part) (all []part) {
	var met []*Store
	var visit func(p part)
	visit = func(p part) {
		if slices.Contains(met, p.store) {
			return
		}
		met = append(met, p.store)
		if p.store.hooks != nil {
			for _, r := range p.store.hooks.requires {
				for _, required := range r.defaults {
					if at := indexOf(given, required.store); at >= 0 {
						required = given[at]
					}
					visit(required)
				}
			}
		}
		all = append(all, p)
	}
	for _, p := range given {
		visit(p)
	}
	return all
}

// requiredBy returns the components that adding one to s brings along.
func (w *World) requiredBy(s *Store) []part {
	if s.requiredEpoch != w.planEpoch {
		all := withRequired([]part{{store: s}})
		s.required, s.requiredEpoch = all[:len(all)-1], w.planEpoch
	}
	if slices.ContainsFunc(s.required, func(p part) bool { return p.shares }) {
		return unshared(s.required)
	}
	return s.required
}

// unshared returns parts with copies in place of the values that share memory.
func unshared(parts []part) []part {
	parts = slices.Clone(parts)
	for i, p := range parts {
		if p.shares {
			parts[i].value, _ = p.store.clone(p.value)
		}
	}
	return parts
}
