package bus

import (
	"fmt"
	"reflect"
	"runtime/debug"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/internal/core"
)

// responder is the handler of one request type.
type responder struct {
	core.System
	// fn is a func(*ecs.World, Req) (Resp, error).
	fn       any
	response reflect.Type
	desk     *desk
}

// desk is where a request type's handler sits, if it has one.
type desk struct{ responder *responder }

// Handle registers the handler of Req.
func Handle[Req, Resp any](s core.Scope, fn func(*ecs.World, Req) (Resp, error)) {
	w, t := core.WorldOf(s), reflect.TypeFor[Req]()
	requests := &Of(w).requests
	r := &responder{fn: fn, response: reflect.TypeFor[Resp](), desk: core.Lookup[desk](requests, core.KeyFor[Req]())}
	if r.desk == nil {
		r.desk = new(desk)
		core.Insert(requests, core.KeyFor[Req](), r.desk)
	}
	if other := r.desk.responder; other != nil && !w.InSetup() {
		panic(other.second())
	}
	if r.Register(r, s, core.Site{Kind: "Handle", Event: t, Code: core.CodeOf(fn)}) {
		r.Reg.Start()
	}
}

func (r *responder) second() error {
	return fmt.Errorf("events: %v already has a handler, %v; a request has exactly one, so remove one of them", r.Site.Event, &r.Site)
}

func (r *responder) Start() { r.desk.responder = r }

func (r *responder) Stop() {
	if r.desk.responder == r {
		r.desk.responder = nil
	}
}

// CheckHandlers returns an error if the items that setups add would give a
// request type a second handler.
func CheckHandlers(added []core.Item, leaving func(*core.Reg) bool) error {
	taken := map[*desk]*responder{}
	for _, item := range added {
		if r, ok := item.(*responder); ok {
			if other := taken[r.desk]; other != nil {
				return other.second()
			}
			if other := r.desk.responder; other != nil && !leaving(&other.Reg) {
				return other.second()
			}
			taken[r.desk] = r
		}
	}
	return nil
}

// Invoke calls the handler of req.
func Invoke[Resp, Req any](w *core.World, req Req) (resp Resp, err error) {
	t := reflect.TypeFor[Req]()
	d := core.Lookup[desk](&Of(w).requests, core.KeyFor[Req]())
	if d == nil || d.responder == nil {
		return resp, fmt.Errorf("events: %v has no handler; register one with events.Handle", t)
	}
	r := d.responder
	fn, ok := r.fn.(func(*ecs.World, Req) (Resp, error))
	if !ok {
		return resp, fmt.Errorf("events: the handler of %v returns %v, not %v; call Invoke[%[2]v]", t, r.response, reflect.TypeFor[Resp]())
	}
	if w.Restricted() && !w.MayCall(&r.Site, core.Entity{}) {
		return resp, fmt.Errorf("events: %v was not handled, because calls are nested %d deep; end the recursion", t, core.MaxDepth)
	}
	var span core.OpenSpan
	if w.Trace() != nil {
		span = w.BeginSpan(&r.Site, r.ScopeID().Entity)
	}
	w.Enter()
	returned := false
	defer func() {
		if !returned {
			err = r.failed(recover(), subject(r.ScopeID().Entity, req))
		}
		if span != (core.OpenSpan{}) {
			w.EndSpan(span)
		}
		w.Leave()
	}()
	resp, err = fn((*ecs.World)(w), req)
	returned = true
	return resp, err
}

func (r *responder) failed(value any, e core.Entity) error {
	r.World().Recovered(&r.Site, e, value)
	return &core.Fault{System: r.Site.String(), Entity: e, Value: value, Stack: string(debug.Stack()), Count: 1}
}
