package collision_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/internal/kittest"
	"github.com/tendon/tendon/internal/race"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/collision"
)

// A mote is a circle that bounces around a square.
type mote struct {
	at, speed vec
	radius    float64
}

// motes returns n circles at one density, and the side of their square.
func motes(n int) ([]mote, float64) {
	r, side := rand.New(rand.NewPCG(1, 2)), 30*math.Sqrt(float64(n))
	all := make([]mote, n)
	for i := range all {
		all[i] = mote{v(r.Float64(), r.Float64()).Scale(side), components.Polar(r.Float64()*7, 1), 3 + 3*r.Float64()}
	}
	return all, side
}

func (m *mote) move(side float64) {
	if m.at = m.at.Add(m.speed); m.at.X < 0 || m.at.Y < 0 || m.at.X > side || m.at.Y > side {
		m.speed = m.speed.Neg()
	}
}

// swarm returns a world of n circles, of which the first few move and the rest have the given components.
func swarm(tb testing.TB, n, moving int, rest ...any) (*rig, float64) {
	return swarmOf(tb, kittest.Population{N: n, Kinds: 1}, moving, rest...)
}

func swarmOf(tb testing.TB, p kittest.Population, moving int, rest ...any) (*rig, float64) {
	w := ecs.NewWorld()
	r := &rig{World: w, Space: collision.Of(w), t: tb}
	all, side := motes(p.N)
	r.install("collision", collision.Module)
	r.install("swarm", func(m *systems.Module) {
		systems.Update2(m, func(_ *ecs.World, _ ecs.Entity, m *mote, p *position) {
			m.move(side)
			*p = position(m.at)
		})
		events.Subscribe(m, func(*ecs.World, components.CollisionEnter) {})
		events.Subscribe(m, func(*ecs.World, components.CollisionExit) {})
	})
	p.Spawn(tb, w, func(i int) []any {
		parts := []any{position(all[i].at), collider{Radius: all[i].radius}}
		if i < moving {
			return append(parts, all[i])
		}
		return append(parts, rest...)
	})
	return r, side
}

func TestSteadyTickAndQueriesAllocateNothing(t *testing.T) {
	if race.Enabled {
		t.Skip("the race detector allocates")
	}
	r, side := swarm(t, 600, 300)
	r.level(`#      #`, `#  /\  #`, `########`)
	h := r.hero(collider{Size: v(12, 12)}, 30, 0)
	shots := r.Prefab(position{}, components.Rotation{Angle: 1}, mote{speed: v(40, 30)})
	area := collider{Points: []vec{{}, {X: 50}, {Y: 50}}}
	var found []ecs.Entity
	var outlines []collision.Outline
	var shot ecs.Entity
	round := func() {
		for i := range 200 {
			if i%10 == 0 {
				r.Destroy(shot)
				shot = shots.Spawn()
				ecs.Add(r.World, shot, collider{Size: v(2, 2), Fast: true})
			}
			h.run(float64(i/100*200-100), 1)
			found = r.InArea(r.AtPoint(found[:0], v(8, 8), collision.Filter{}), area, v(0, 0), collision.Filter{})
			r.Nearest(v(200, 200), side, collision.Filter{})
			r.Raycast(v(200, 200), v(side, side), collision.Filter{})
			outlines = r.Outlines(outlines[:0], v(0, 0), v(4, 4))
		}
	}
	for range 20 {
		round()
	}
	if n := testing.AllocsPerRun(3, round); n != 0 {
		t.Errorf("200 ticks allocate %g times", n)
	}
}

func timeTicks(b *testing.B, r *rig) {
	r.tick(20)
	b.ReportAllocs()
	for b.Loop() {
		r.must(systems.Tick(r.World, step))
	}
}

// The baseline is a grid whose cells are tuned to these circles. It counts
// overlaps, and has no layers, contacts or events.
func BenchmarkMovingColliders(b *testing.B) {
	kittest.Compare(b, kittest.Populations(16, 1000, 10_000, 100_000), func(b *testing.B, n int) {
		all, side := motes(n)
		width := int(side/12) + 4
		heads, next, overlaps := make([]int32, width*width), make([]int32, n+1), 0
		for b.Loop() {
			clear(heads)
			for i := range all {
				m := &all[i]
				m.move(side)
				cell := (int(m.at.Y/12)+1)*width + int(m.at.X/12) + 1
				for _, d := range [...]int{-width - 1, -width, -width + 1, -1, 0, 1, width - 1, width, width + 1} {
					for j := heads[cell+d]; j != 0; j = next[j] {
						if o := &all[j-1]; m.at.DistSq(o.at) < (m.radius+o.radius)*(m.radius+o.radius) {
							overlaps++
						}
					}
				}
				next[i+1], heads[cell] = heads[cell], int32(i+1)
			}
		}
	}, func(b *testing.B, p kittest.Population) {
		r, _ := swarmOf(b, p, p.N)
		timeTicks(b, r)
	})
}

func BenchmarkHugeColliders(b *testing.B) {
	for _, n := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			r, side := swarm(b, n, n)
			for _, c := range []collider{{Radius: side / 4}, {Size: v(side/2, side/2)}, {Size: v(1e9, 10)}, {Size: v(10, 1e9)}} {
				r.Spawn(position{}, c, mote{at: v(side/2, side/2), speed: v(0.01, 0.01)})
			}
			r.ball(1e11, 1e11, 1e10)
			timeTicks(b, r)
		})
	}
}

func BenchmarkRestingColliders(b *testing.B) { benchmarkResting(b) }
func BenchmarkStaticColliders(b *testing.B)  { benchmarkResting(b, components.StaticCollider{}) }
func BenchmarkRestingTurned(b *testing.B)    { benchmarkResting(b, components.Rotation{Angle: 1}) }

// One in a thousand moves. The baseline only compares each circle with a copy.
func benchmarkResting(b *testing.B, rest ...any) {
	kittest.Compare(b, kittest.Populations(16, 1000, 100_000, 1_000_000), func(b *testing.B, n int) {
		all, _ := motes(n)
		seen := slices.Clone(all)
		for b.Loop() {
			for i := range all {
				if all[i] != seen[i] {
					seen[i] = all[i]
				}
			}
		}
	}, func(b *testing.B, p kittest.Population) {
		r, _ := swarmOf(b, p, p.N/1000, rest...)
		timeTicks(b, r)
	})
}

func BenchmarkBodies(b *testing.B) {
	for _, n := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			r, _ := swarm(b, 0, 0)
			r.install("pace", func(m *systems.Module) {
				systems.Update(m, func(w *ecs.World, _ ecs.Entity, body *components.Body) {
					body.Velocity.X = float64(systems.Ticks(w)/20%2)*100 - 50
				})
			})
			for i := range 2*n + 4 {
				r.Spawn(position{X: float64(i-2) * 16, Y: 8}, collider{Size: v(16, 16), Solid: true}, components.StaticCollider{})
			}
			for i := range n {
				r.hero(collider{Size: v(12, 12)}, float64(i)*32, -6)
			}
			timeTicks(b, r)
		})
	}
}

func BenchmarkQueries(b *testing.B) {
	r, side := swarm(b, 100_000, 50_000)
	r.tick(5)
	var found []ecs.Entity
	for name, ask := range map[string]func(p vec){
		"AtPoint": func(p vec) { found = r.AtPoint(found[:0], p, collision.Filter{}) },
		"InArea":  func(p vec) { found = r.InArea(found[:0], collider{Radius: 50}, p, collision.Filter{}) },
		"Nearest": func(p vec) { r.Nearest(p, math.Inf(1), collision.Filter{}) },
		"Raycast": func(p vec) { r.Raycast(p, v(side/2, side/2), collision.Filter{}) },
	} {
		b.Run(name, func(b *testing.B) {
			rng := rand.New(rand.NewPCG(3, 4))
			for b.Loop() {
				ask(v(rng.Float64(), rng.Float64()).Scale(side))
			}
		})
	}
}

// Scattering asks for free room before each spawn, with no tick in between.
func BenchmarkScattering(b *testing.B) {
	for _, n := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			all, _ := motes(n)
			for b.Loop() {
				r, _ := swarm(b, 0, 0)
				for _, m := range all {
					if _, taken := r.Nearest(m.at, m.radius, collision.Filter{}); !taken {
						r.ball(m.at.X, m.at.Y, m.radius)
					}
				}
			}
		})
	}
}
