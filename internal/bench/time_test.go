package bench

import (
	"container/heap"
	"iter"
	"strconv"
	"testing"
	"time"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
)

type alarm struct {
	due    time.Duration
	serial int
	fire   func()
}

type alarms []alarm

func (a alarms) Len() int      { return len(a) }
func (a alarms) Swap(i, j int) { a[i], a[j] = a[j], a[i] }
func (a *alarms) Push(x any)   { *a = append(*a, x.(alarm)) }
func (a alarms) Less(i, j int) bool {
	return a[i].due < a[j].due || a[i].due == a[j].due && a[i].serial < a[j].serial
}

func (a *alarms) Pop() any {
	last := (*a)[len(*a)-1]
	*a = (*a)[:len(*a)-1]
	return last
}

// BenchmarkTimers sets timers of random length within ten ticks, and fires them,
// against container/heap with closures.
func BenchmarkTimers(b *testing.B) {
	for _, n := range []int{16, 1000, 100_000} {
		b.Run(strconv.Itoa(n)+"/bare", func(b *testing.B) {
			var pending alarms
			now, d := time.Duration(0), dice(1)
			measure(b, n, func() {
				for i := range n {
					heap.Push(&pending, alarm{now + time.Duration(d.roll(int(10*step))), i, func() { onPing(nil, Ping{int64(i)}) }})
				}
				for range 10 {
					for now += step; len(pending) > 0 && pending[0].due <= now; {
						heap.Pop(&pending).(alarm).fire()
					}
				}
			})
		})
		b.Run(strconv.Itoa(n)+"/tendon", func(b *testing.B) {
			w, d := ecs.NewWorld(), dice(1)
			events.Subscribe(w, onPing)
			measure(b, n, func() {
				for i := range n {
					events.After(w, time.Duration(d.roll(int(10*step))), Ping{int64(i)})
				}
				for range 10 {
					tick(b, w)
				}
			})
		})
	}
}

// BenchmarkTimerMix keeps a number of timers running, as a game does. Each one
// that fires is followed by another.
func BenchmarkTimerMix(b *testing.B) {
	// These last from a millisecond to eight seconds, the short ones as often as the long.
	mixed := func(d *dice) time.Duration { return time.Duration(1e6+d.roll(1e6)) << d.roll(13) }
	fixed := func(*dice) time.Duration { return time.Second / 2 }
	for _, mix := range []struct {
		name                     string
		length                   func(*dice) time.Duration
		owned, repeats, restarts bool
	}{
		{name: "Mixed", length: mixed},
		{name: "Fixed", length: fixed},
		{name: "OnEntities", length: mixed, owned: true},
		{name: "Every", length: mixed, repeats: true},
		{name: "EveryFixed", length: fixed, repeats: true},
		// One timer is cancelled and set again for each that fires.
		{name: "Cancel", length: mixed, restarts: true},
	} {
		for _, n := range []int{1000, 100_000} {
			name := mix.name + "/" + strconv.Itoa(n)
			b.Run(name+"/bare", func(b *testing.B) {
				var pending alarms
				now, d, serial, fired, current := time.Duration(0), dice(1), 0, 0, make([]int, n)
				var set func(i int, from, length time.Duration)
				set = func(i int, from, length time.Duration) {
					serial++
					mine := serial
					current[i] = mine
					heap.Push(&pending, alarm{from + length, mine, func() {
						if current[i] != mine {
							return
						}
						if fired++; mix.repeats {
							set(i, from+length, length)
							return
						}
						if set(i, now, mix.length(&d)); mix.restarts {
							set(d.roll(n), now, mix.length(&d))
						}
					}})
				}
				for i := range n {
					set(i, 0, mix.length(&d))
				}
				perFiring(b, &fired, func() {
					for now += step; pending[0].due <= now; {
						heap.Pop(&pending).(alarm).fire()
					}
				})
			})
			b.Run(name+"/tendon", func(b *testing.B) {
				w, d, fired, current := ecs.NewWorld(), dice(1), 0, make([]events.Timer, n)
				owners := fill(w, n, Ping{})
				set := func(i int) {
					switch {
					case mix.repeats:
						events.Every(w, mix.length(&d), Ping{})
					case mix.owned:
						events.After(w.Owner(owners[i]), mix.length(&d), Ping{int64(i)})
					default:
						current[i] = events.After(w, mix.length(&d), Ping{int64(i)})
					}
				}
				events.Subscribe(w, func(_ *ecs.World, p Ping) {
					if fired++; mix.repeats {
						return
					}
					if set(int(p.N)); mix.restarts {
						i := d.roll(n)
						current[i].Cancel(w)
						set(i)
					}
				})
				for i := range n {
					set(i)
				}
				perFiring(b, &fired, func() { tick(b, w) })
			})
		}
	}
}

// perFiring ticks until b.N timers have fired, once 300,000 have.
func perFiring(b *testing.B, fired *int, tick func()) {
	for *fired < 300_000 {
		tick()
	}
	b.ReportAllocs()
	b.ResetTimer()
	for *fired = 0; *fired < b.N; {
		tick()
	}
	b.StopTimer()
	b.ReportMetric(float64(b.Elapsed())/float64(*fired), "ns/op")
}

// BenchmarkIdleTick times a tick with 100,000 timers and 10,000 sleeping tasks,
// none of them due, against an empty tick.
func BenchmarkIdleTick(b *testing.B) {
	const never = 250 * 365 * 24 * time.Hour
	b.Run("bare", func(b *testing.B) {
		w := ecs.NewWorld()
		measure(b, 1, func() { tick(b, w) })
	})
	b.Run("tendon", func(b *testing.B) {
		w, d := ecs.NewWorld(), dice(1)
		defer w.Close()
		for range 100_000 {
			events.After(w, never+time.Duration(d.roll(1e9)), Ping{})
		}
		for range 10_000 {
			events.Go(w, func(t *events.Task) error {
				t.Sleep(never + time.Duration(d.roll(1e9)))
				return nil
			})
		}
		measure(b, 1, func() { tick(b, w) })
	})
}

// BenchmarkResume resumes 10,000 tasks per tick, against iter.Pull.
func BenchmarkResume(b *testing.B) {
	const n = 10_000
	waits := map[string]func(*events.Task){
		"NextTick": (*events.Task).NextTick,
		"Sleep":    func(t *events.Task) { t.Sleep(step) },
	}
	for name, wait := range waits {
		b.Run(name+"/bare", func(b *testing.B) {
			var all []func() (int, bool)
			for range n {
				next, stop := iter.Pull(func(yield func(int) bool) {
					for yield(0) {
						sink++
					}
				})
				defer stop()
				all = append(all, next)
			}
			measure(b, n, func() {
				for _, next := range all {
					next()
				}
			})
		})
		b.Run(name+"/tendon", func(b *testing.B) {
			w := ecs.NewWorld()
			defer w.Close()
			for range n {
				events.Go(w, func(t *events.Task) error {
					for {
						wait(t)
						sink++
					}
				})
			}
			measure(b, n, func() { tick(b, w) })
		})
	}
}
