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
