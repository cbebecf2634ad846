package bench

import (
	"slices"
	"testing"
	"time"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
)

// mix is what happens in one gameplay frame.
type mix struct{ units, hits, burns, deaths int }

var (
	published = mix{units: 20_000, hits: 2000, burns: 1000, deaths: 500}
	mixes     = []struct {
		name string
		mix
	}{
		{"published", published},
		{"small", mix{200, 20, 10, 5}},
		{"calm", mix{20_000, 200, 50, 20}},
		{"churning", mix{20_000, 500, 200, 4000}},
		{"eventful", mix{5000, 20_000, 500, 50}},
		{"huge", mix{500_000, 50_000, 25_000, 12_500}},
	}
)

type Damage struct {
	To     ecs.Entity
	Amount int64
}

func (d Damage) Target() ecs.Entity { return d.To }

func moveByUpdate(s *systems.Module) { systems.Update2(s, move) }

func moveByRuns(s *systems.Module) {
	systems.UpdateRuns2(s, func(_ *ecs.World, _ []ecs.Entity, pos []Position, vel []Velocity) { moveAll(pos, vel) })
}

// tendonFrame returns one tick of the gameplay frame, and the sum of all health.
func tendonFrame(tb testing.TB, m mix, moving func(*systems.Module)) (frame func(), health func() int64) {
	w, d := ecs.NewWorld(), dice(1)
	unit := w.Prefab(Position{}, Velocity{1, 1}, Health{Max: 100}, C1{}, C2{}, C3{})
	units, burns := make([]ecs.Entity, m.units), ecs.StoreOf[Burn](w)
	err := systems.Install(w, "game", func(s *systems.Module) {
		systems.Awake(s, func(_ *ecs.World, _ ecs.Entity, h *Health) { h.Now = h.Max })
		systems.Destroy(s, func(_ *ecs.World, _ ecs.Entity, h *Health) { sink += h.Now })
		systems.On(s, func(_ *ecs.World, _ ecs.Entity, h *Health, hit Damage) { h.Now -= hit.Amount })
		moving(s)
		systems.EachTick(s, func(w *ecs.World) {
			for range m.hits {
				events.Publish(w, Damage{units[d.roll(m.units)], 1})
			}
			for range m.burns {
				if e := units[d.roll(m.units)]; !burns.Has(e) {
					burns.Add(e, Burn{Left: 3})
				}
			}
		})
		systems.Update2(s, func(_ *ecs.World, e ecs.Entity, b *Burn, h *Health) {
			h.Now--
			if b.Left--; b.Left == 0 {
				burns.Remove(e)
			}
		})
		systems.EachTick(s, func(w *ecs.World) {
			for range m.deaths {
				i := d.roll(m.units)
				w.Destroy(units[i])
				units[i] = unit.Spawn()
			}
		})
	})
	if err != nil {
		tb.Fatal(err)
	}
	for i := range units {
		units[i] = unit.Spawn()
	}
	return func() { tick(tb, w) }, func() (sum int64) {
		ecs.NewQuery[Health](w).Each(func(_ ecs.Entity, h *Health) { sum += h.Now })
		return sum
	}
}

// bareFrame is the same frame on slices by index, with no checks or dispatch.
func bareFrame(m mix) (frame func(), health func() int64) {
	n, d := m.units, dice(1)
	pos, vel, hp, burn := make([]Position, n), make([]Velocity, n), make([]Health, n), make([]Burn, n)
	c1, c2, c3 := make([]C1, n), make([]C2, n), make([]C3, n)
	for i := range n {
		vel[i], hp[i] = Velocity{1, 1}, Health{100, 100}
	}
	var burning []int32
	frame = func() {
		moveAll(pos, vel)
		for range m.hits {
			hp[d.roll(n)].Now--
		}
		for range m.burns {
			if i := d.roll(n); burn[i].Left == 0 {
				burn[i], burning = Burn{Left: 3}, append(burning, int32(i))
			}
		}
		still := burning[:0]
		for _, i := range burning {
			if burn[i].Left > 0 {
				hp[i].Now--
				if burn[i].Left--; burn[i].Left > 0 {
					still = append(still, i)
				}
			}
		}
		burning = still
		for range m.deaths {
			i := d.roll(n)
			sink += hp[i].Now
			pos[i], vel[i], hp[i], burn[i] = Position{}, Velocity{1, 1}, Health{100, 100}, Burn{}
			c1[i], c2[i], c3[i] = C1{}, C2{}, C3{}
		}
	}
	return frame, func() (sum int64) {
		for _, h := range hp {
			sum += h.Now
		}
		return sum
	}
}

// moveAll is slower when it is inlined into a frame, where its index is spilled.
//
//go:noinline
func moveAll(pos []Position, vel []Velocity) {
	vel = vel[:len(pos)]
	for i := range pos {
		pos[i].X += vel[i].X
		pos[i].Y += vel[i].Y
	}
}

func warmed(frame func(), _ func() int64) func() {
	for range 100 {
		frame()
	}
	return frame
}

func timeFrames(b *testing.B, moving func(*systems.Module)) {
	for _, m := range mixes {
		b.Run(m.name+"/bare", func(b *testing.B) { measure(b, 1, warmed(bareFrame(m.mix))) })
		b.Run(m.name+"/tendon", func(b *testing.B) { measure(b, 1, warmed(tendonFrame(b, m.mix, moving))) })
	}
}

// BenchmarkFrame times whole gameplay frames.
func BenchmarkFrame(b *testing.B) { timeFrames(b, moveByUpdate) }

// BenchmarkFrameRuns times the same frames with their movement over runs.
func BenchmarkFrameRuns(b *testing.B) { timeFrames(b, moveByRuns) }

// A Burn starts one tick later in Tendon than in the bare frame, so the sums
// differ by about one frame's burn damage.
func TestFrameDoesTheWorkOfItsBaseline(t *testing.T) {
	frame, health := tendonFrame(t, published, moveByUpdate)
	bare, bareHealth := bareFrame(published)
	warmed(frame, nil)
	warmed(bare, nil)
	full := int64(100 * published.units)
	lost, bareLost := float64(full-health()), float64(full-bareHealth())
	if lost < 0.95*bareLost || lost > 1.05*bareLost {
		t.Errorf("units lost %v health, and %v in the baseline", lost, bareLost)
	}
	if allocs := testing.AllocsPerRun(50, frame); allocs != 0 {
		t.Errorf("a steady frame allocates %v times", allocs)
	}
}

// BenchmarkSlowestTick grows a world to a million entities and shrinks it again,
// 2,000 a tick, while other garbage keeps the collector busy. Its ns/op is the
// mean tick.
func BenchmarkSlowestTick(b *testing.B) {
	var ticks []time.Duration
	var garbage [][]byte
	for range b.N {
		w := ecs.NewWorld()
		countLives[Health](w)
		unit := w.Prefab(Position{}, Velocity{}, Health{})
		units, growing := make([]ecs.Entity, 0, 1_000_000), true
		systems.EachTick(w, func(w *ecs.World) {
			for range 2000 {
				if growing {
					units = append(units, unit.Spawn())
					ecs.Add(w, units[len(units)-1], Burn{})
				} else {
					w.Destroy(units[0])
					units = units[1:]
				}
			}
			growing = growing && len(units) < 1_000_000
		})
		for range 1000 {
			garbage = append(garbage[:0], make([]byte, 256<<10))
			began := time.Now()
			tick(b, w)
			ticks = append(ticks, time.Since(began))
		}
	}
	slices.Sort(ticks)
	var sum time.Duration
	for _, d := range ticks {
		sum += d
	}
	b.ReportMetric(float64(sum)/float64(len(ticks)), "ns/op")
	b.ReportMetric(float64(ticks[len(ticks)*99/100]), "p99-ns")
	b.ReportMetric(float64(ticks[len(ticks)-1]), "max-ns")
}
