package events_test

import (
	"errors"
	"io"
	"math"
	"strconv"
	"testing"
	"time"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	wt "github.com/tendon/tendon/internal/worldtest"
	"github.com/tendon/tendon/systems"
)

type (
	ping  struct{ N int }
	pong  struct{ N int }
	unit  struct{}
	calls = wt.Calls
	// keyed goes to a key and to an entity.
	keyed struct {
		K  string
		To ecs.Entity
	}
)

func (k keyed) Key() string        { return k.K }
func (k keyed) Target() ecs.Entity { return k.To }

// listen records every ping and pong.
func listen(w *ecs.World) *calls {
	c := new(calls)
	events.Subscribe(w, func(_ *ecs.World, ev ping) { c.Add("ping", ev.N) })
	events.Subscribe(w, func(_ *ecs.World, ev pong) { c.Add("pong", ev.N) })
	return c
}

// forms has each way to handle a keyed event with the key "k".
var forms = map[string]func(s ecs.Scope, fn func(), opts ...events.Option){
	"Subscribe": func(s ecs.Scope, fn func(), opts ...events.Option) {
		events.Subscribe(s, func(*ecs.World, keyed) { fn() }, opts...)
	},
	"SubscribeKey": func(s ecs.Scope, fn func(), opts ...events.Option) {
		events.SubscribeKey(s, "k", func(*ecs.World, keyed) { fn() }, opts...)
	},
	"SubscribeAsync": func(s ecs.Scope, fn func(), opts ...events.Option) {
		events.SubscribeAsync(s, func(*events.Task, keyed) error { fn(); return nil }, opts...)
	},
	"On": func(s ecs.Scope, fn func(), opts ...events.Option) {
		systems.On(s, func(*ecs.World, ecs.Entity, *unit, keyed) { fn() }, opts...)
	},
	"OnAll": func(s ecs.Scope, fn func(), opts ...events.Option) {
		systems.OnAll(s, func(*ecs.World, ecs.Entity, *unit, keyed) { fn() }, opts...)
	},
}

// eachPairOfForms runs test on a new world for every two forms.
func eachPairOfForms(t *testing.T, test func(t *testing.T, w *ecs.World, a, b func(ecs.Scope, func(), ...events.Option), publish func())) {
	for nameA, a := range forms {
		for nameB, b := range forms {
			t.Run(nameA+","+nameB, func(t *testing.T) {
				w := wt.New(t)
				ev := keyed{"k", w.Spawn(unit{})}
				test(t, w, a, b, func() { events.Publish(w, ev) })
			})
		}
	}
}

func TestHandlersOfEveryFormRunByPriorityThenAsRegistered(t *testing.T) {
	eachPairOfForms(t, func(t *testing.T, w *ecs.World, a, b func(ecs.Scope, func(), ...events.Option), publish func()) {
		c := new(calls)
		a(w, func() { c.Add("low") }, events.Priority(math.MinInt))
		b(w, func() { c.Add(1) })
		a(w, func() { c.Add("once") }, events.Once())
		b(w, func() { c.Add(2) })
		a(w, func() { c.Add("high") }, events.Priority(math.MaxInt))
		publish()
		c.Expect(t, "high, 1, once, 2, low")
		publish()
		c.Expect(t, "high, 1, 2, low")
	})
}

func TestCancellingDuringADispatchSkipsAndRepeatsNoOtherHandler(t *testing.T) {
	eachPairOfForms(t, func(t *testing.T, w *ecs.World, a, b func(ecs.Scope, func(), ...events.Option), publish func()) {
		c, owner := new(calls), w.Spawn()
		b(w.Owner(owner), func() { c.Add("before") })
		a(w.Owner(owner), func() { c.Add("cancels"); w.Destroy(owner) })
		b(w.Owner(owner), func() { c.Add("after") })
		a(w, func() { c.Add("stays") })
		publish()
		publish()
		c.Expect(t, "before, cancels, stays, stays")
	})
}

func TestAHandlerAddedDuringADispatchStartsWithTheNextEvent(t *testing.T) {
	eachPairOfForms(t, func(t *testing.T, w *ecs.World, a, b func(ecs.Scope, func(), ...events.Option), publish func()) {
		c := new(calls)
		a(w, func() {
			b(w, func() { c.Add("last") })
			b(w, func() { c.Add("first") }, events.Priority(1))
			events.Subscribe(w, wt.Handler[ping](c, "new type"))
		}, events.Once())
		a(w, func() { c.Add("old") })
		publish()
		c.Expect(t, "old")
		publish()
		events.Publish(w, ping{})
		c.Expect(t, "first, old, last, new type")
	})
}

func TestAOnceHandlerThatPublishesAgainIsNotCalledAgain(t *testing.T) {
	eachPairOfForms(t, func(t *testing.T, w *ecs.World, a, b func(ecs.Scope, func(), ...events.Option), publish func()) {
		c := new(calls)
		a(w, func() { c.Add("a"); publish() }, events.Once())
		b(w, func() { c.Add("b") }, events.Once())
		publish()
		c.Expect(t, "a, b")
	})
}

func TestAKeyATypeOrAWorldIsCancelledInOneCall(t *testing.T) {
	w, n := wt.New(t), 0
	c, ev := listen(w), keyed{"k", w.Spawn(unit{})}
	for _, form := range forms {
		form(w, func() { n++ })
	}
	events.SubscribeKey(w, "other", func(*ecs.World, keyed) { n += 10 })
	count := func() int {
		n = 0
		events.Publish(w, ev)
		events.Publish(w, keyed{K: "other"})
		events.Publish(w, ping{})
		return n
	}
	wt.Equal(t, "at first", count(), 18)
	events.CancelKey[keyed](w, "k")
	wt.Equal(t, "after CancelKey", count(), 17)
	events.CancelType[keyed](w)
	wt.Equal(t, "after CancelType", count(), 0)
	wt.Same(t, "heard", []bool{events.Heard[keyed](w), events.Heard[ping](w)}, false, true)
	events.CancelAll(w)
	forms["SubscribeKey"](w, func() { n++ })
	wt.Equal(t, "after CancelAll", count(), 1)
	c.Expect(t, "ping 0, ping 0, ping 0")
}

type receiver struct{ heard int }

func (r *receiver) On(*ecs.World, ping) { r.heard++ }

func TestCancellingOneReceiverOfAMethodLeavesTheOther(t *testing.T) {
	w := wt.New(t)
	var x, y receiver
	events.Subscribe(w, x.On)
	sub := events.Subscribe(w, y.On)
	sub.Cancel()
	sub.Cancel()
	events.Subscription{}.Cancel()
	events.Publish(w, ping{})
	wt.Same(t, "x, y", []int{x.heard, y.heard}, 1, 0)
}

func TestPublishIsDepthFirst(t *testing.T) {
	w := wt.New(t)
	events.Subscribe(w, func(w *ecs.World, ev ping) { events.Publish(w, pong(ev)) })
	c := listen(w)
	events.Publish(w, ping{1})
	c.Expect(t, "pong 1, ping 1")
}

func TestAKeyReachesOnlyItsOwnHandlersAmongMany(t *testing.T) {
	w, c := wt.New(t), new(calls)
	for i := range 10_000 {
		events.SubscribeKey(w, strconv.Itoa(i), func(*ecs.World, keyed) { c.Add(i) })
	}
	for _, key := range []string{"9999", "none", "0"} {
		events.Publish(w, keyed{K: key})
	}
	c.Expect(t, "9999, 0")
}

func TestAnEventInAnInterfaceGoesByItsDynamicType(t *testing.T) {
	w := wt.New(t)
	c := listen(w)
	events.Subscribe(w, func(_ *ecs.World, ev string) { c.Add(ev) })
	events.Publish[any](w, "plain")
	events.Publish[any](w, 1.5)
	events.PublishAsync[any](w, ping{1})
	wt.OK(t, events.Post[any](w, pong{2}))
	events.Enqueue[any](w, ping{3})
	events.After[any](w, 0, pong{4})
	wt.Tick(t, w, 1)
	c.Expect(t, "plain, ping 1, pong 2, ping 3, pong 4")
}

func TestUsingATypeAndItsPointerAsEventsIsAFault(t *testing.T) {
	wt.Log(t)
	for _, mistake := range []func(w *ecs.World){
		func(w *ecs.World) { events.Publish(w, &ping{}) },
		func(w *ecs.World) { events.Publish[any](w, &ping{}) },
		func(w *ecs.World) { events.Enqueue(w, &ping{}) },
		func(w *ecs.World) { events.Subscribe(w, func(*ecs.World, *ping) {}) },
	} {
		w := wt.New(t)
		listen(w)
		mistake(w)
		wt.Mentions(t, systems.Tick(w, 0), "*events_test.ping", "use events_test.ping")
	}
}

func TestMistakesNameTheFixAndRegisterNothing(t *testing.T) {
	w := wt.New(t)
	for fix, mistake := range map[string]func(){
		"Publish got a nil interface": func() { events.Publish[any](w, nil) },
		"Enqueue got a nil interface": func() { events.Enqueue[error](w, nil) },
		"pass an event value":         func() { events.After[any](w, 0, nil) },
		"subscribe to each":           func() { events.Subscribe(w, func(*ecs.World, events.Targeted) {}) },
		"pass the code to run":        func() { events.Subscribe[ping](w, nil) },
		"Go got a nil function":       func() { events.Go(w, nil) },
		"nil function":                func() { ecs.Defer(w, nil) },
		"option Bubble":               func() { events.Subscribe(w, func(*ecs.World, ping) {}, systems.Bubble()) },
		"period 0s":                   func() { events.Every(w, 0, ping{}) },
		"pass a positive one":         func() { events.Every(w, -time.Second, ping{}) },
	} {
		wt.Mentions(t, wt.Panic(mistake), fix)
	}
	wt.Mentions(t, events.Post[any](w, nil), "nil interface")
	wt.Equal(t, "registered", len(systems.Registered(w)), 0)
	wt.Tick(t, w, 1)
}

func TestARequestHasExactlyOneHandler(t *testing.T) {
	w := wt.New(t)
	invoke := func() (int, error) { return events.Invoke[int](w, ping{2}) }
	setup := func(m *systems.Module) {
		events.Handle(m, func(_ *ecs.World, p ping) (int, error) { return p.N * 2, io.EOF })
	}
	_, err := invoke()
	wt.Mentions(t, err, "events_test.ping", "no handler", "events.Handle")

	wt.Install(t, w, "first", setup)
	wt.OK(t, systems.Reload(w))
	wt.Mentions(t, systems.Install(w, "second", setup), "events_test.ping", "already has a handler", "first")
	wt.Mentions(t, wt.Panic(func() { events.Handle(w, func(*ecs.World, ping) (int, error) { return 0, nil }) }), "events_test.ping")
	n, err := invoke()
	wt.Equal(t, "answer", n, 4)
	wt.Equal(t, "error", err, io.EOF)
	_, err = events.Invoke[string](w, ping{})
	wt.Mentions(t, err, "returns int", "Invoke[int]")

	systems.Uninstall(w, "first")
	wt.Log(t)
	events.Handle(w, func(*ecs.World, ping) (int, error) { panic(io.EOF) })
	_, err = invoke()
	wt.Equal(t, "a panic is returned", errors.Is(err, io.EOF), true)
	wt.Mentions(t, systems.Tick(w, 0), "Handle", "EOF")
}

func TestSendingEventsAllocatesNothing(t *testing.T) {
	w, n := wt.New(t), 0
	ev := keyed{"k", w.Spawn(unit{})}
	for name, form := range forms {
		if name != "SubscribeAsync" {
			form(w, func() { n++ })
		}
	}
	events.Handle(w, func(_ *ecs.World, p ping) (int, error) { return p.N, nil })
	for name, send := range map[string]func(){
		"Publish":      func() { events.Publish(w, ev); events.Publish(w, ping{n}) },
		"Enqueue":      func() { events.Enqueue(w, ev); events.Enqueue(w, ping{n}) },
		"Post":         func() { _ = events.Post(w, ev); _ = events.Post(w, ping{n}) },
		"After":        func() { events.After(w, 5, ev); events.After(w.Owner(ev.To), 2, ping{n}) },
		"Timer.Cancel": func() { events.After(w, time.Hour, ev).Cancel(w) },
		"Invoke":       func() { _, _ = events.Invoke[int](w, ping{n}) },
	} {
		wt.AllocatesNothing(t, name, func() {
			send()
			_ = systems.Tick(w, 1)
		})
	}
}
