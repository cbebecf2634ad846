package events_test

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/internal/property"
	wt "github.com/tendon/tendon/internal/worldtest"
	"github.com/tendon/tendon/systems"
	"pgregory.net/rapid"
)

func TestTimersFireByDueTimeThenAsMade(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		type firing struct {
			due, period time.Duration
			made        int
		}
		w := ecs.NewWorld()
		var got []int
		var pending []firing
		var timers []events.Timer
		events.Subscribe(w, func(_ *ecs.World, ev ping) { got = append(got, ev.N) })
		r := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		// Small units give ties, and large ones times that differ in many bits.
		unit := int64(1) << rapid.IntRange(0, 40).Draw(t, "unit")
		most := rapid.SampledFrom([]int{10, 200, 200, 1000}).Draw(t, "most")
		for range 10 {
			now, spread := systems.Now(w), 1+r.Int64N(100*unit)
			// A coarse grain gives crowds that are due together.
			grain := time.Duration(1 + r.Int64N(2)*r.Int64N(spread))
			for range r.IntN(most) {
				f, set := firing{made: len(timers)}, events.After[ping]
				d := time.Duration(r.Int64N(spread)).Truncate(grain)
				if r.IntN(4) == 0 {
					d += time.Duration(5 * unit)
					f.period, set = d, events.Every[ping]
				}
				f.due = now + d
				pending, timers = append(pending, f), append(timers, set(w, d, ping{f.made}))
			}
			share := r.IntN(100)
			pending = slices.DeleteFunc(pending, func(f firing) bool {
				if left := timers[f.made].Left(w); left != f.due-now {
					t.Fatalf("timer %d has %v left, want %v", f.made, left, f.due-now)
				}
				if r.IntN(100) < share {
					timers[f.made].Cancel(w)
				}
				return !timers[f.made].Running(w)
			})
			if err := systems.Tick(w, time.Duration(r.Int64N(30*unit))); err != nil {
				t.Fatal(err)
			}
			var due, later []firing
			for _, f := range pending {
				for ; f.period > 0 && f.due <= systems.Now(w); f.due += f.period {
					due = append(due, f)
				}
				if f.due <= systems.Now(w) {
					due = append(due, f)
				} else {
					later = append(later, f)
				}
			}
			slices.SortStableFunc(due, func(a, b firing) int { return cmp.Compare(a.due, b.due) })
			var want []int
			for _, f := range due {
				want = append(want, f.made)
			}
			if !slices.Equal(got, want) {
				t.Fatalf("fired %v, want %v", got, want)
			}
			got, pending = nil, later
		}
	})
}

func TestTimersOfMixedLengthsAllocateNothingHoweverFarTheClockRuns(t *testing.T) {
	w := wt.New(t)
	round := func() {
		for i := range 3000 {
			events.After(w, time.Duration(i*7919%3000)*time.Millisecond, ping{})
		}
		wt.Tick(t, w, 3)
	}
	for range 20 {
		round()
	}
	// The clock passes powers of two that it has not met, each with a bucket of its own.
	wt.Equal(t, "allocations", testing.AllocsPerRun(1, func() {
		for range 60 {
			round()
		}
	}), 0)
}

func TestEveryNeverDrifts(t *testing.T) {
	for _, scale := range []float64{1, 0.1, 3} {
		w, fired := wt.New(t), 0
		events.Subscribe(w, func(*ecs.World, ping) { fired++ })
		events.Every(w, 7*time.Millisecond, ping{})
		systems.SetTimeScale(w, scale)
		for range 60_000 {
			wt.OK(t, systems.Tick(w, time.Second/60))
		}
		passed := time.Duration(math.Round(float64(60_000*(time.Second/60)) * scale))
		wt.Equal(t, "clock within a nanosecond", (systems.Now(w)-passed).Abs() <= 1, true)
		wt.Equal(t, "fired", fired, int(passed/(7*time.Millisecond)))
	}
}

func TestALongTickInterleavesThePeriodsThatItSpans(t *testing.T) {
	w := wt.New(t)
	c := listen(w)
	events.Every(w, 3*time.Second, ping{3})
	events.Every(w, 2*time.Second, pong{2})
	wt.OK(t, systems.Tick(w, 6*time.Second))
	c.Expect(t, "pong 2, ping 3, pong 2, ping 3, pong 2")
}

func TestTimersAndSleepFollowPauseAndTimeScale(t *testing.T) {
	w := wt.New(t)
	c := listen(w)
	timer := events.After(w, 4*time.Second, ping{})
	events.Go(w, func(t *events.Task) error { t.Sleep(4 * time.Second); c.Add("woke"); return nil })
	systems.SetPaused(w, true)
	wt.Tick(t, w, 9)
	systems.SetPaused(w, false)
	systems.SetTimeScale(w, 0.5)
	wt.Tick(t, w, 7)
	wt.Equal(t, "left", timer.Left(w), time.Second/2)
	c.Expect(t, "")
	wt.Tick(t, w, 1)
	c.Expect(t, "ping 0, woke")
}

func TestAPanicDoesNotHoldUpTimersThatAreDueTogether(t *testing.T) {
	wt.Log(t)
	w := wt.New(t)
	c := listen(w)
	events.Subscribe(w, func(*ecs.World, ping) { panic("broken") }, events.Priority(1))
	events.After(w, time.Second, ping{1})
	events.After(w, time.Second, pong{2})
	events.After(w, time.Second, pong{3})
	wt.Mentions(t, systems.Tick(w, time.Second), "broken")
	c.Expect(t, "ping 1, pong 2, pong 3")
}

func TestAHandlerMayCancelAndSetTimersThatAreDue(t *testing.T) {
	w := wt.New(t)
	c := listen(w)
	own, other := events.Every(w, time.Millisecond, ping{1}), events.After(w, time.Second, pong{})
	events.Subscribe(w, func(w *ecs.World, ev ping) {
		own.Cancel(w)
		other.Cancel(w)
		events.After(w, -time.Hour, ping{ev.N + 1})
	})
	wt.Tick(t, w, 3)
	c.Expect(t, "ping 1, ping 2, ping 3")
}

func TestCancellingMostTimersInMidTickKeepsTheRestInOrder(t *testing.T) {
	const n = 400
	w := wt.New(t)
	events.After(w, time.Hour, pong{})
	var timers []events.Timer
	period := func(i int) time.Duration { return time.Duration(1000 + i*7919%n*9) }
	for i := range n {
		timers = append(timers, events.Every(w, period(i), ping{i}))
	}
	next, fired, last := make([]time.Duration, n), 0, time.Duration(0)
	events.Subscribe(w, func(w *ecs.World, ev ping) {
		if next[ev.N] += period(ev.N); next[ev.N] < last || fired >= n && ev.N >= n/4 {
			t.Errorf("timer %d fired at %v, after %v", ev.N, next[ev.N], last)
		}
		if last, fired = next[ev.N], fired+1; fired == n {
			for _, timer := range timers[n/4:] {
				timer.Cancel(w)
			}
		}
	})
	wt.OK(t, systems.Tick(w, 9000))
	for i := range n / 4 {
		wt.Equal(t, "last firing", next[i], time.Duration(9000).Truncate(period(i)))
	}
}

func TestAnEndedTimersHandleNeverReachesAnother(t *testing.T) {
	w := wt.New(t)
	c := listen(w)
	fired := events.After(w, 0, ping{1})
	wt.Tick(t, w, 1)
	events.After(w, time.Second, ping{2})
	never := events.After(w, math.MaxInt64, ping{3})
	for _, ended := range []events.Timer{fired, {}} {
		if ended.Cancel(w); ended.Running(w) || ended.Left(w) != 0 {
			t.Errorf("%v is running", ended)
		}
	}
	wt.Tick(t, w, 1)
	c.Expect(t, "ping 1, ping 2")
	wt.Equal(t, "the longest timer runs", never.Running(w), true)
}
