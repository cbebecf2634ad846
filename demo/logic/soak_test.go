package logic_test

import (
	"bytes"
	"flag"
	"runtime"
	"testing"

	"github.com/tendon/tendon/assets"
	"github.com/tendon/tendon/demo/logic"
	"github.com/tendon/tendon/ecs/save"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/internal/race"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/random"
)

var full = flag.Bool("full", false, "play 100 seeds and 200,000 ticks, instead of a sample")

// scaled picks the size of a long test.
func scaled(underRace, usual, inFull int) int {
	switch {
	case *full:
		return inFull
	case race.Enabled:
		return underRace
	}
	return usual
}

func registered(n night) int { return len(systems.Registered(n.World)) }

func TestPilotWinsOnSomeSeedsAndNoSeedFaults(t *testing.T) {
	seeds, wins, ticks := scaled(2, 5, 100), 0, 0
	for seed := range seeds {
		n := newNight(t, uint64(seed), logic.Pilot)
		took := n.until(n.over)
		if n.run.Phase == logic.Won {
			wins, ticks = wins+1, ticks+took
			if took < 5*60*60 || took > 10*60*60 {
				t.Errorf("seed %d took %d s to win, want five to ten minutes", seed, took/60)
			}
		} else {
			t.Logf("seed %d lost after %d s, at %+v", seed, took/60, n.status())
		}
	}
	if wins == 0 {
		t.Fatalf("the pilot won on none of %d seeds", seeds)
	}
	t.Logf("won %d of %d, in %d s on average", wins, seeds, ticks/wins/60)
}

func TestPlayerWhoDoesNothingLoses(t *testing.T) {
	for seed := range scaled(2, 8, 100) {
		n := newNight(t, uint64(seed))
		lost := n.count(logic.GameOver)
		n.until(func() bool {
			events.Publish(n.World, logic.Choose{})
			return n.over()
		})
		n.step(600)
		if n.run.Phase != logic.Lost || n.run.Battle > 2 || *lost != 1 {
			t.Errorf("seed %d: game over %d times, at %+v", seed, *lost, n.status())
		}
	}
}

func TestRestartsLeakNothing(t *testing.T) {
	if race.Enabled {
		t.Skip("three whole runs take too long under the race detector")
	}
	type use struct{ heap, goroutines, registered, entities int }
	n := newNight(t, 1, logic.Pilot)
	var uses []use
	for ticks := 0; ticks < scaled(0, 0, 200_000) || len(uses) < 3; {
		ticks += n.until(n.over)
		ticks += n.until(func() bool { return !n.over() })
		var memory runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&memory)
		uses = append(uses, use{int(memory.HeapAlloc), runtime.NumGoroutine(), registered(n), n.Len()})
		t.Logf("restart at tick %d: %+v", ticks, uses[len(uses)-1])
	}
	first, last := uses[0], uses[len(uses)-1]
	if last.heap > first.heap+256<<10 || last.goroutines > first.goroutines ||
		last.registered != first.registered || last.entities != first.entities {
		t.Errorf("use grew from %+v to %+v", first, last)
	}
}

// A whole run is cut at many places: in warnings, between waves, at offers, at the boss and after its end.
func TestGameGoesOnExactlyAfterASaveOrAReload(t *testing.T) {
	straight, cut := newNight(t, 3, logic.Pilot), newNight(t, 3, logic.Pilot)
	stride := scaled(1499, 499, 37)
	for tick := 0; tick < scaled(6_000, 26_000, 26_000); tick += stride {
		if tick/stride%4 == 3 {
			cut.check(systems.Reload(cut.World))
		} else {
			var file bytes.Buffer
			cut.check(save.Write(cut.World, &file))
			cut.check(cut.Close())
			cut = emptyNight(t, assets.Embedded(), logic.Pilot)
			cut.check(save.Read(cut.World, &file))
		}
		straight.step(stride)
		cut.step(stride)
		if straight.hash() != cut.hash() {
			t.Fatalf("the games differ after a cut at tick %d:\n%+v\n%+v", tick, straight.status(), cut.status())
		}
	}
}

func TestSteadyTickAllocatesNothing(t *testing.T) {
	if race.Enabled {
		t.Skip("the race detector allocates")
	}
	n := newNight(t, 1, logic.Pilot)
	n.until(n.over) // the first run grows every buffer to its size
	random.Seed(n.World, 1)
	logic.Begin(n.World)
	n.until(func() bool { return n.run.Battle == 4 })
	n.step(300)
	score := n.status().Score
	// Counted in one go, since an average per tick would round a few away.
	if total := testing.AllocsPerRun(1, func() { n.step(1200) }); total > 0 || n.status().Score == score {
		t.Errorf("%g allocations in 1,200 ticks, in which the score went from %d to %d", total, score, n.status().Score)
	}
}
