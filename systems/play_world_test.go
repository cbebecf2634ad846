package systems_test

import (
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
)

type (
	small struct{ n int32 }
	tag   struct{}
	large struct {
		_ [20]int64
		n string
	}
	held struct {
		n    *int
		list []string
	}
	bare struct{ _, b int64 }

	playEvent struct {
		note
		target ecs.Entity
	}
)

func (ev playEvent) Target() ecs.Entity { return ev.target }
func (ev playEvent) Key() int           { return ev.key }

// worldStage performs a play on a real world.
type worldStage struct {
	p       *player
	w       *ecs.World
	types   [kinds]playType
	handles map[id]ecs.Entity
	ids     map[ecs.Entity]id
	// spawning is the entity whose handle the next new one is.
	spawning id
}

// playType is the generic API for one kind.
type playType struct {
	box     func(int) any
	add     func(ecs.Entity, int)
	remove  func(*ecs.World, ecs.Entity)
	write   func(ecs.Entity, int)
	read    func(ecs.Entity) (int, bool)
	loop    func(form int, without kind, body func(id) bool)
	count   func() int
	without ecs.Filter
	setup   func(*systems.Module)
}

func playWorld(steps []step, traced bool) *worldStage {
	s := &worldStage{p: new(player), w: ecs.NewWorld(), handles: map[id]ecs.Entity{}, ids: map[ecs.Entity]id{{}: 0}}
	s.p.stage = s
	bind(s, smallKind, func(n int) small { return small{int32(n)} }, func(c *small) int { return int(c.n) })
	bind(s, tagKind, func(int) tag { return tag{} }, func(*tag) int { return 0 })
	bind(s, largeKind, func(n int) large { return large{n: strconv.Itoa(n)} }, largeValue)
	bind(s, heldKind, func(n int) held { return held{&n, make([]string, 1)} }, func(c *held) int { return *c.n * len(c.list) })
	bind(s, bareKind, func(n int) bare { return bare{b: int64(n)} }, func(c *bare) int { return int(c.b) })
	for k, t := range s.types {
		must(systems.Install(s.w, strconv.Itoa(k), t.setup))
	}
	must(systems.Install(s.w, "rest", s.setup))
	if traced {
		systems.StartTrace(s.w, systems.TraceOptions{Size: 16})
	}
	s.p.play(steps)
	return s
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}

func largeValue(c *large) int {
	n, err := strconv.Atoi(c.n)
	must(err)
	return n
}

func bind[T any](s *worldStage, k kind, from func(int) T, value func(*T) int) {
	w, queries := s.w, map[kind]*ecs.Query[T]{}
	query := func(without kind) *ecs.Query[T] {
		if queries[without] == nil {
			var filter ecs.Filter
			if without < kinds {
				filter = s.types[without].without
			}
			queries[without] = ecs.NewQuery[T](w, filter)
		}
		return queries[without]
	}
	system := func(phase string) func(*ecs.World, ecs.Entity, *T) {
		name := phase + strconv.Itoa(int(k))
		return func(_ *ecs.World, e ecs.Entity, c *T) { s.call(name, s.id(e), value(c)) }
	}
	s.types[k] = playType{
		box: func(n int) any { return from(n) },
		add: func(e ecs.Entity, n int) { ecs.Add(w, e, from(n)) },
		write: func(e ecs.Entity, n int) {
			if c := ecs.Get[T](w, e); c != nil {
				*c = from(n)
			}
		},
		read: func(e ecs.Entity) (int, bool) {
			if c := ecs.StoreOf[T](w).Get(e); c != nil {
				return value(c), true
			}
			return 0, false
		},
		loop:    func(form int, without kind, body func(id) bool) { loopAs(s, query(without), form, value, body) },
		count:   query(kinds).Count,
		remove:  ecs.Remove[T],
		without: ecs.Without[T](),
		setup: func(m *systems.Module) {
			if systems.Update(m, system("update")); k == bareKind {
				return
			}
			systems.Awake(m, system("awake"))
			systems.Start(m, system("start"))
			systems.Destroy(m, system("destroy"))
			systems.Load(m, func(w *ecs.World, e ecs.Entity, c *T) {
				s.p.loading++
				defer func() { s.p.loading-- }()
				n := value(c)
				if k == heldKind {
					s.p.build(s.id(e))
				}
				s.call("load"+strconv.Itoa(int(k)), s.id(e), n)
			})
		},
	}
}

// build is what the Load of heldKind makes.
func (p *player) build(e id) {
	p.stage.subscribe(e, "built", 0, 0, false)
	p.stage.timer(e, 3*time.Second, true, note{e, 1})
	p.stage.cleanUp(e, "unbuilt")
	p.spawn(1<<smallKind, e)
}

func loopAs[T any](s *worldStage, q *ecs.Query[T], form int, value func(*T) int, body func(id) bool) {
	visit := func(e ecs.Entity, c *T) bool {
		if c != ecs.Get[T](s.w, e) {
			s.p.log = append(s.p.log, "the loop gave another entity's component")
		}
		return body(s.id(e))
	}
	switch form {
	case 0:
		q.Each(func(e ecs.Entity, c *T) { visit(e, c) })
	case 1:
		q.Sorted(func(a, b *T) int { return value(a)%3 - value(b)%3 })(visit)
	default:
		q.All()(visit)
	}
}

func (s *worldStage) setup(m *systems.Module) {
	systems.Update2(m, func(_ *ecs.World, e ecs.Entity, _ *small, b *bare) { s.call("pair", s.id(e), int(b.b)) },
		systems.Where(ecs.Without[tag]()), systems.WhilePaused())
	systems.UpdateRuns(m, func(_ *ecs.World, es []ecs.Entity, cs []small) {
		for i, e := range es {
			s.p.log = append(s.p.log, "run "+strconv.Itoa(int(s.id(e)))+" "+strconv.Itoa(int(cs[i].n)))
		}
	})
	systems.Change(m, func(_ *ecs.World, e ecs.Entity, _ *small, old small) { s.call("change", s.id(e), int(old.n)) })
	systems.Change(m, func(_ *ecs.World, e ecs.Entity, _ *large, old large) { s.call("change", s.id(e), largeValue(&old)) })
	systems.LateUpdate(m, func(_ *ecs.World, e ecs.Entity, _ *tag) { s.call("late", s.id(e), 0) })
	systems.On(m, func(_ *ecs.World, e ecs.Entity, c *small, _ playEvent) { s.call("on", s.id(e), int(c.n)) })
	systems.On(m, func(_ *ecs.World, e ecs.Entity, _ *large, _ playEvent) { s.call("bubble", s.id(e), 0) }, systems.Bubble())
	systems.OnAll(m, func(_ *ecs.World, e ecs.Entity, _ *held, _ playEvent) { s.call("all", s.id(e), 0) })
	events.Subscribe(m, func(_ *ecs.World, ev playEvent) { s.call("heard", ev.to, ev.key) })
}

func (s *worldStage) call(name string, e id, value int) {
	if s.p.call(name, e, value, true) {
		panic("played")
	}
}

// id names a handle. One that was issued before keeps its old name, which the
// model then disagrees with.
func (s *worldStage) id(e ecs.Entity) id {
	if _, known := s.ids[e]; !known {
		s.ids[e], s.handles[s.spawning] = s.spawning, e
	}
	return s.ids[e]
}

func (s *worldStage) scope(owner id) ecs.Scope {
	if owner == 0 {
		return s.w
	}
	return s.w.Owner(s.handles[owner])
}

func (s *worldStage) spawn(e id, parts []kind, value int, parent id) {
	if parent != 0 && s.handles[parent].IsZero() {
		return
	}
	values := []any{ecs.ChildOf(s.handles[parent])}
	for _, k := range parts {
		values = append(values, s.types[k].box(value))
	}
	s.spawning = e
	s.id(s.w.Spawn(values...))
}

func (s *worldStage) add(e id, k kind, value int)   { s.types[k].add(s.handles[e], value) }
func (s *worldStage) remove(e id, k kind)           { s.types[k].remove(s.w, s.handles[e]) }
func (s *worldStage) write(e id, k kind, value int) { s.types[k].write(s.handles[e], value) }
func (s *worldStage) destroy(e id)                  { s.w.Destroy(s.handles[e]) }
func (s *worldStage) destroyLater(e id)             { s.w.DestroyLater(s.handles[e]) }
func (s *worldStage) clear()                        { s.w.Clear() }
func (s *worldStage) publish(ev note)               { events.Publish(s.w, playEvent{ev, s.handles[ev.to]}) }
func (s *worldStage) enqueue(ev note)               { events.Enqueue(s.w, playEvent{ev, s.handles[ev.to]}) }
func (s *worldStage) close() int                    { return countFaults(s.w.Close()) }

func (s *worldStage) reload() {
	if err := systems.Reload(s.w); !errors.Is(err, ecs.ErrClosed) {
		must(err)
	}
}

func (s *worldStage) setParent(child, parent id) bool {
	return (parent == 0 || !s.handles[parent].IsZero()) && s.w.SetParent(s.handles[child], s.handles[parent]) == nil
}

func (s *worldStage) enable(e id, enabled bool) {
	if enabled {
		s.w.Enable(s.handles[e])
	} else {
		s.w.Disable(s.handles[e])
	}
}

func (s *worldStage) loop(form int, with, without kind, body func(id) bool) {
	s.types[with].loop(form, without, body)
}

func (s *worldStage) subscribe(owner id, name string, priority, key int, once bool) func() {
	opts, fn := []events.Option{events.Priority(priority)}, func(_ *ecs.World, ev playEvent) { s.call(name, ev.to, ev.key) }
	if once {
		opts = append(opts, events.Once())
	}
	if key == noKey {
		return events.Subscribe(s.scope(owner), fn, opts...).Cancel
	}
	return events.SubscribeKey(s.scope(owner), key, fn, opts...).Cancel
}

func (s *worldStage) timer(owner id, d time.Duration, repeat bool, ev note) func() {
	set := events.After[playEvent]
	if repeat {
		set = events.Every[playEvent]
	}
	timer := set(s.scope(owner), d, playEvent{ev, s.handles[ev.to]})
	return func() { timer.Cancel(s.w) }
}

// task waits after each entity of a loop: for a time or, if that is zero, an event.
func (s *worldStage) task(owner id, name string, over kind, wait time.Duration) func() {
	return events.Go(s.scope(owner), func(t *events.Task) error {
		defer s.p.call(name+" ends", owner, 0, false)
		s.loop(2, over, kinds, func(e id) bool {
			if s.p.call(name, e, 0, false); wait == 0 {
				events.WaitFor(t, func(ev playEvent) bool { return ev.key == 0 }, 2*time.Second)
			} else {
				t.Sleep(wait - time.Second)
			}
			return true
		})
		return nil
	}).Cancel
}

func (s *worldStage) cleanUp(owner id, name string) {
	ecs.Defer(s.scope(owner), func() { s.call(name, owner, 0) })
}

func (s *worldStage) tick(dt time.Duration, paused bool) int {
	systems.SetPaused(s.w, paused)
	return countFaults(systems.Tick(s.w, dt))
}

func countFaults(err error) (n int) {
	for _, fault := range ecs.Faults(err) {
		if n += fault.Count; fault.Value != "played" {
			panic(fault.Error() + "\n" + fault.Stack)
		}
	}
	return n
}

func (s *worldStage) describe(e id) string {
	h, values := s.handles[e], map[kind]int{}
	for k, t := range s.types {
		if value, ok := t.read(h); ok {
			values[kind(k)] = value
		}
	}
	var children []id
	for child := range s.w.Children(h) {
		children = append(children, s.id(child))
	}
	return fmt.Sprint(e, s.w.Alive(h), s.w.Enabled(h), values, s.id(s.w.Parent(h)), children)
}

func (s *worldStage) counts() []int {
	counts := []int{s.w.Len()}
	for _, t := range s.types {
		counts = append(counts, t.count())
	}
	return counts
}
