package systems

import (
	"slices"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/internal/core"
)

// pass is a system that runs once per tick: over a query, or by itself.
type pass struct {
	core.System
	w     *core.World
	phase phase
	// whole is the function of an EachTick, and visit that of any other.
	whole func()
	visit core.Visitor
	query *core.Query
	team  core.Team
	// runs is set if visit takes runs, and sparse if it calls the user's
	// function for few of its entities, and so traces those itself.
	runs, sparse bool
}

func newPass(w *core.World, phase phase, options core.Options, site core.Site) *pass {
	if options.Late {
		phase = latePhase
	}
	site.Name = options.Name
	p := &pass{w: w, phase: phase}
	p.Options, p.Site = options, site
	return p
}

func (p *pass) register(s ecs.Scope) bool { return p.Register(p, s, p.Site) }

// Start puts the pass into its phase.
func (p *pass) Start() {
	s := scheduleOf(p.w)
	s.passes[p.phase] = append(s.passes[p.phase], p)
	s.changed()
}

// Stop ends the pass, also in the middle of its entities.
func (p *pass) Stop() {
	scheduleOf(p.w).changed()
	p.w.Interrupt()
}

func (p *pass) run() {
	w := p.w
	if !p.Live() || w.Clock().Paused && !p.Options.WhilePaused {
		return
	}
	w.Enter()
	if len(p.Options.Conditions) == 0 || p.allowed() {
		p.runAllowed()
	}
	w.Leave()
}

func (p *pass) allowed() (allowed bool) {
	defer func() { p.w.Recovered(&p.Site, p.ScopeID().Entity, recover()) }()
	return p.Options.Allow(p.w)
}

func (p *pass) runAllowed() {
	w := p.w
	if p.whole != nil {
		w.Guard(&p.Site, p.ScopeID().Entity, p.whole)
		return
	}
	loop := core.Pass{Site: &p.Site, Visit: p.visit, Runs: p.runs, Untraced: p.sparse, Reg: &p.Reg}
	var span core.OpenSpan
	if trace := w.Trace(); trace != nil && (trace.PassesOnly || p.Options.Parallel) {
		span, loop.Untraced = w.BeginSpan(&p.Site, ecs.Entity{}), true
	}
	if p.Options.Parallel {
		p.team.Run(p.query, &loop)
	} else {
		loop.Run(p.query.Begin())
	}
	w.EndSpan(span)
}

// addUpdate registers an update system. visit takes a stretch, or with runs, a run.
func addUpdate(s ecs.Scope, kind string, code uintptr, opts []Option, runs bool, visit core.Visitor, terms ...*core.Store) {
	w, options := core.WorldOf(s), collect(kind, opts, "Where", "WhilePaused", "Late", "Parallel")
	options.Late = options.Late || kind == "LateUpdate"
	p := newPass(w, updatePhase, options, core.Site{Kind: kind, Component: terms[0].Type(), Code: code})
	p.query, p.visit, p.runs = w.NewQuery(options.Filters, terms...), visit, runs
	p.query.OnlyStarted()
	if p.register(s) {
		p.Reg.Start()
	}
}

// LateUpdate is [Update] in a later phase: after the tick's queued events and
// [Change] systems.
func LateUpdate[T any](s ecs.Scope, fn func(w *ecs.World, e ecs.Entity, c *T), opts ...Option) {
	update(s, "LateUpdate", fn, opts)
}

// EachTick calls fn once per tick, among the [Update] systems.
func EachTick(s ecs.Scope, fn func(w *ecs.World), opts ...Option) {
	w := core.WorldOf(s)
	p := newPass(w, updatePhase, collect("EachTick", opts, "WhilePaused", "Late"), core.Site{Kind: "EachTick", Code: core.CodeOf(fn)})
	p.whole = func() { fn((*ecs.World)(w)) }
	if p.register(s) {
		p.Reg.Start()
	}
}

func livePasses(passes []*pass) []*pass {
	return slices.DeleteFunc(slices.Clone(passes), func(p *pass) bool { return !p.Live() })
}
