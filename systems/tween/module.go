package tween

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/internal/named"
	"github.com/tendon/tendon/internal/shrink"
	"github.com/tendon/tendon/systems"
)

// Module advances the tweens during Update, in the system "tween.advance", in
// the order in which they were started. It also starts a Tween that is given to
// an entity as a component, and takes that component off again.
func Module(m *systems.Module) {
	defineBuiltIn(m)
	systems.Awake(m, startGiven[float64])
	systems.Awake(m, startGiven[components.Vec2])
	systems.Awake(m, startGiven[components.Color])

	var finished []Finished
	systems.EachTick(m, func(w *ecs.World) {
		var unknown string
		finished, unknown = ecs.Resource[tweens](w).advance(w, finished[:0])
		// Handlers may start and cancel tweens, so they run after the loop.
		for _, f := range finished {
			events.Publish(w, f)
		}
		finished, _ = shrink.Slice(finished)
		if unknown != "" {
			panic(unknownField(w, unknown))
		}
	}, systems.Named("tween.advance"), systems.WhilePaused())
}

func startGiven[V Value](w *ecs.World, e ecs.Entity, given *Tween[V]) {
	t := *given
	ecs.Remove[Tween[V]](w, e)
	Start(w, e, t)
}

// tweens is the resource that holds the running tweens.
type tweens struct {
	list   []running // by rising id
	lastID uint64
	// drivers says which tween changes each field now.
	drivers map[target]uint64
}

type target struct {
	entity ecs.Entity
	field  string
}

type running struct {
	id           uint64
	entity       ecs.Entity
	plan         plan
	elapsed      time.Duration // negative during the delay
	begun, ended bool
	slot         *named.Slot[field] `save:"-"`
}

func (r *running) target() target { return target{r.entity, r.plan.field} }

// advance steps every tween. It appends those that finish, and returns the name
// of a field that is no longer registered, if a tween had to end for that.
func (all *tweens) advance(w *ecs.World, finished []Finished) (_ []Finished, unknown string) {
	gameStep, realStep := systems.Step(w), time.Duration(math.Round(systems.RealDelta(w)*float64(time.Second)))
	for i := range all.list {
		r := &all.list[i]
		enabled := w.Enabled(r.entity)
		if !enabled && !w.Alive(r.entity) {
			all.end(r)
		}
		if r.ended || !enabled || gameStep == 0 && !r.plan.realTime {
			continue
		}
		if r.plan.realTime {
			r.elapsed += realStep
		} else {
			r.elapsed += gameStep
		}
		if r.elapsed < 0 {
			continue
		}
		if r.slot == nil {
			r.slot = ecs.Resource[fields](w).table.Slot(r.plan.field)
		}
		if f := r.slot.Value(); f == nil {
			unknown = r.plan.field
			all.end(r)
		} else if all.apply(r, f) {
			finished = append(finished, Finished{r.entity, Handle{r.id}})
		}
	}
	all.sweep()
	return finished, unknown
}

// apply writes r's present value, and reports whether that finished it.
func (all *tweens) apply(r *running, f *field) bool {
	if !r.begun && !all.begin(r, f) {
		all.end(r)
		return false
	}
	value, last := r.plan.at(r.elapsed)
	written := f.write(r.entity, value)
	if last || !written {
		all.end(r)
	}
	return last && written
}

// begin makes r the one tween of its field, unless the component is gone.
func (all *tweens) begin(r *running, f *field) bool {
	now, ok := f.read(r.entity)
	if !ok {
		return false
	}
	if !r.plan.hasFrom {
		r.plan.from = now
	}
	if all.drivers == nil {
		all.drivers = map[target]uint64{}
	}
	if previous := all.find(all.drivers[r.target()]); previous != nil {
		previous.ended = true
	}
	all.drivers[r.target()], r.begun = r.id, true
	return true
}

func (all *tweens) end(r *running) {
	if r.begun && !r.ended {
		delete(all.drivers, r.target())
	}
	r.ended = true
}

// sweep drops the tweens that have ended.
func (all *tweens) sweep() {
	kept := 0
	for i := range all.list {
		if all.list[i].ended {
			continue
		}
		if kept != i {
			all.list[kept] = all.list[i]
		}
		kept++
	}
	all.list = slices.Delete(all.list, kept, len(all.list))
	if list, cut := shrink.Slice(all.list); cut {
		all.list = list
		if all.drivers != nil {
			all.drivers = maps.Collect(maps.All(all.drivers))
		}
	}
}

// find returns the tween with that id, or nil if it has ended.
func (all *tweens) find(id uint64) *running {
	if id == 0 {
		return nil
	}
	i, found := slices.BinarySearchFunc(all.list, id, func(r running, id uint64) int { return cmp.Compare(r.id, id) })
	if !found || all.list[i].ended {
		return nil
	}
	return &all.list[i]
}
