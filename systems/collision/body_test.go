package collision_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/internal/property"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/collision"
)

// level builds tiles of 16 by 16 with their top left corner at the origin.
func (r *rig) level(rows ...string) {
	tiles := map[rune]collider{
		'#':  {Size: v(16, 16), Solid: true},
		'/':  {Points: []vec{v(-8, 8), v(8, 8), v(8, -8)}, Solid: true},
		'\\': {Points: []vec{v(-8, 8), v(8, 8), v(-8, -8)}, Solid: true},
		'-':  {Size: v(16, 2), Offset: v(0, -7), OneWay: true},
	}
	for y, row := range rows {
		for x, tile := range row {
			if c, ok := tiles[tile]; ok {
				r.Spawn(position(v(float64(x)*16+8, float64(y)*16+8)), c, components.StaticCollider{})
			}
		}
	}
}

type hero struct {
	*rig
	*components.Body
	e ecs.Entity
}

func (r *rig) hero(shape collider, x, y float64) hero {
	e := r.Spawn(position(v(x, y)), shape, components.Body{Gravity: 900})
	return hero{r, ecs.Get[components.Body](r.World, e), e}
}

func (h hero) place() vec { return h.at(h.e) }

func (h hero) run(speed float64, ticks int) {
	for range ticks {
		h.Velocity.X = speed
		h.tick(1)
	}
}

// eachShape runs a test with bodies that reach 6 to each side and below.
func eachShape(t *testing.T, test func(t *testing.T, r *rig, shape collider)) {
	for name, shape := range map[string]collider{
		"box":     {Size: v(12, 12)},
		"circle":  {Radius: 6},
		"polygon": {Points: []vec{v(-6, -6), v(6, -6), v(6, 3), v(2, 6), v(-2, 6), v(-6, 3)}},
	} {
		t.Run(name, func(t *testing.T) { test(t, newRig(t), shape) })
	}
}

func TestBodyLandsAndRunsOverSeamsToAWall(t *testing.T) {
	eachShape(t, func(t *testing.T, r *rig, shape collider) {
		r.level("          #", "###########")
		h := r.hero(shape, 10, -5000)
		h.Velocity.Y = 1e6
		h.tick(1)
		near(t, "the landing", h.place(), v(10, 10))
		for i := 1.0; i <= 72; i++ {
			h.run(100, 1)
			if near(t, "the place", h.place(), v(10+2*i, 10)); !h.OnFloor || h.OnWall || h.Velocity != v(100, 0) {
				t.Fatalf("at %v it is %+v", h.place(), h.Body)
			}
		}
		h.run(100, 3)
		if near(t, "the stop", h.place(), v(154, 10)); !h.OnFloor || !h.OnWall || h.WallNormal != v(-1, 0) || !h.Velocity.IsZero() {
			t.Fatalf("at the wall it is %+v", h.Body)
		}
	})
}

func TestBodyKeepsItsContactsThroughAFreeze(t *testing.T) {
	eachShape(t, func(t *testing.T, r *rig, shape collider) {
		r.level(" #", "##")
		h := r.hero(shape, 8, 10)
		h.run(100, 5)
		for _, d := range []time.Duration{3 * step, step * 5 / 2, 3*step - time.Microsecond} {
			systems.Freeze(r.World, d)
			for range 5 {
				h.run(100, 1)
				if !h.OnFloor || !h.OnWall || slices.ContainsFunc(r.heard, func(ev event) bool { return ev.kind != "stay" }) {
					t.Fatalf("with %v of %v left it is %+v, and the events are %v", systems.FreezeLeft(r.World), d, h.Body, r.heard)
				}
			}
		}
	})
}

func TestBodyKeepsItsContactsWhileTheTimeScaleIsZero(t *testing.T) {
	eachShape(t, func(t *testing.T, r *rig, shape collider) {
		r.level(" #", "##")
		h := r.hero(shape, 8, 10)
		h.run(100, 5)
		for _, scale := range []float64{0, 0, 1, 0, 1} {
			systems.SetTimeScale(r.World, scale)
			h.run(100, 1)
			if !h.OnFloor || !h.OnWall || slices.ContainsFunc(r.heard, func(ev event) bool { return ev.kind != "stay" }) {
				t.Fatalf("at a scale of %v it is %+v, and the events are %v", scale, h.Body, r.heard)
			}
		}
	})
}

func TestAContactEndsWithItsColliderAlsoWhileTimeStandsStill(t *testing.T) {
	eachShape(t, func(t *testing.T, r *rig, shape collider) {
		r.level(" #", "##")
		h := r.hero(shape, 8, 10)
		h.run(100, 5)
		systems.SetTimeScale(r.World, 0)
		ecs.NewQuery[collider](r.World, ecs.Without[components.Body]()).DestroyAll()
		h.run(100, 1)
		if len(r.heard) == 0 || slices.ContainsFunc(r.heard, func(ev event) bool { return ev.kind != "exit" }) {
			t.Fatalf("the events are %v", r.heard)
		}
	})
}

func TestBodySlidesUpAndDownATiledWallAndHitsTheCeiling(t *testing.T) {
	eachShape(t, func(t *testing.T, r *rig, shape collider) {
		r.level("##", " #", " #", " #", " #", "##")
		h := r.hero(shape, 10, 74)
		h.tick(1)
		h.Velocity.Y = -500
		bumps := 0
		for i := 0; i == 0 || !h.OnFloor; i++ {
			if h.run(100, 1); !h.OnWall || i > 30 {
				t.Fatalf("at %v it is %+v", h.place(), h.Body)
			}
			if h.OnCeiling {
				bumps++
				near(t, "the bump", h.place().Add(h.Velocity), v(10, 22))
			}
		}
		if near(t, "the landing", h.place(), v(10, 74)); bumps != 1 {
			t.Fatalf("%d bumps", bumps)
		}
	})
}

func TestBodyKeepsPaceAndFootingOverHills(t *testing.T) {
	eachShape(t, func(t *testing.T, r *rig, shape collider) {
		r.level(`    /\     `, `   /##\  /\`, `  /####\/##\`, `###############`)
		h := r.hero(shape, 10, 42)
		h.tick(1)
		for _, speed := range []float64{50, -50, 137.5, -137.5, 550, -550} {
			for range int(math.Round(220 * 50 / math.Abs(speed))) {
				x := h.place().X
				if h.run(speed, 1); !h.OnFloor || h.OnWall || math.Abs(h.place().X-x-speed/50) > 1e-5 {
					t.Fatalf("from %g at %g it came to %v: %+v", x, speed, h.place(), h.Body)
				}
			}
		}
		h.run(100, 20)
		rest := h.place()
		if h.run(0, 100); h.place() != rest || h.FloorNormal.X > -0.7 {
			t.Fatalf("it went from %v to %v on %v", rest, h.place(), h.FloorNormal)
		}
	})
}

func TestBodyCannotClimbASteepSlopeAndSlidesDownIt(t *testing.T) {
	eachShape(t, func(t *testing.T, r *rig, shape collider) {
		r.level(`   /`, `  /#`, `####`)
		h := r.hero(shape, 50, -5)
		h.MaxSlope = components.Radians(30)
		h.run(100, 30)
		rest := h.place()
		if h.run(100, 30); h.place() != rest || math.Abs(rest.Y-26) > 1e-5 || !h.OnFloor || !h.OnWall {
			t.Fatalf("it went from %v to %v: %+v", rest, h.place(), h.Body)
		}
	})
}

func TestBodyStandsBetweenTwoSteepSlopes(t *testing.T) {
	eachShape(t, func(t *testing.T, r *rig, shape collider) {
		r.level(`\  /`, `#\/#`)
		h := r.hero(shape, 20, -5)
		h.MaxSlope = components.Radians(30)
		h.tick(60)
		for range 5 {
			if h.run(50, 1); !h.OnFloor || !h.Velocity.IsZero() {
				t.Fatalf("at %v it is %+v", h.place(), h.Body)
			}
		}
	})
}

func TestOneWayPlatformHoldsOnlyFromAbove(t *testing.T) {
	eachShape(t, func(t *testing.T, r *rig, shape collider) {
		r.level("------", "", "######")
		h := r.hero(shape, 16, 26)
		h.tick(1)
		h.Velocity.Y = -300
		h.run(50, 50)
		near(t, "the place on top", h.place(), v(66, -6))
		h.DropThrough = true
		h.run(0, 1)
		h.DropThrough = false
		h.run(-50, 50)
		near(t, "the place below", h.place(), v(16, 26))
	})
}

func TestBodyFallsOffALedgeAndFitsAGapOfItsOwnSize(t *testing.T) {
	r := newRig(t)
	r.level("# ###", "#    ", "#####")
	h := r.hero(collider{Size: v(16, 16)}, 24, -20)
	h.tick(30)
	h.run(100, 20)
	near(t, "the place in the tunnel", h.place(), v(64, 24))
	if h.run(100, 14); h.OnFloor || h.Velocity.Y <= 0 || h.Floor != (ecs.Entity{}) {
		t.Fatalf("past the ledge it is %+v", h.Body)
	}
}

func TestMovingPlatformCarriesAStack(t *testing.T) {
	for _, oneWay := range []bool{false, true} {
		for _, d := range []vec{v(3, 0), v(0, 7), v(-2, -5)} {
			for _, parented := range []bool{false, true} {
				r := newRig(t)
				lift := r.Spawn(position{Y: 1}, collider{Size: v(40, 2), Solid: !oneWay, OneWay: oneWay})
				top, crate := r.hero(collider{Size: v(12, 12)}, 0, -18), r.hero(collider{Size: v(12, 12), Solid: true}, 0, -6)
				if parented {
					r.must(r.SetParent(crate.e, lift))
					r.put(crate.e, 0, -7)
				}
				r.tick(2)
				for i := 1.0; i < 20; i++ {
					r.put(lift, d.X*i, 1+d.Y*i)
					r.tick(1)
					if near(t, "the rider", top.place(), v(0, -18).Add(d.Scale(i))); top.Floor != crate.e || crate.Floor != lift {
						t.Fatalf("floors are %v and %v", top.Floor, crate.Floor)
					}
				}
			}
		}
	}
}

func TestPlatformDoesNotCarryABodyThatHasTeleported(t *testing.T) {
	r := newRig(t)
	r.level("###")
	lift := r.Spawn(position{X: 500, Y: 1}, collider{Size: v(40, 2), Solid: true})
	h := r.hero(collider{Size: v(12, 12)}, 500, -6)
	r.tick(2)
	r.put(lift, 505, 1)
	r.put(h.e, 16, -6)
	events.Publish(r.World, components.Teleported{Entity: h.e})
	r.tick(1)
	near(t, "the place", h.place(), v(16, -6))
}

func TestAFastBodyMeetsWhatItFallsOnFromAbove(t *testing.T) {
	r := newRig(t)
	r.Spawn(position{}, collider{Size: v(12, 10)})
	h := r.hero(collider{Size: v(10, 16), Fast: true}, 9, -14)
	h.Velocity.Y = 500
	r.tick(1)
	i := slices.IndexFunc(r.heard, func(ev event) bool { return ev.Entity == h.e })
	if i < 0 {
		t.Fatal("it met nothing")
	}
	near(t, "the normal", r.heard[i].Normal, v(0, -1))
}

func TestRisingOneWayPlatformCatchesABody(t *testing.T) {
	r := newRig(t)
	lift := r.Spawn(position{Y: 20}, collider{Size: v(40, 2), OneWay: true})
	h := r.hero(collider{Size: v(12, 12)}, 0, 0)
	for y := 20.0; y >= -20; y -= 5 {
		r.put(lift, 0, y)
		r.tick(1)
	}
	near(t, "the place", h.place(), v(0, -27))
}

func TestCrusherPushesABodyButNotThroughAWall(t *testing.T) {
	r := newRig(t)
	r.level("    #", "#####")
	h := r.hero(collider{Size: v(12, 12)}, 30, 12)
	crusher := r.Spawn(position{}, collider{Size: v(30, 30), Solid: true})
	for x := range 41 {
		r.put(crusher, float64(x), 0)
		r.tick(1)
	}
	if near(t, "the place", h.place(), v(58, 10)); !r.Touching(h.e, crusher) {
		t.Fatal("the crusher does not touch it")
	}
}

func TestBodyTouchesWhatStopsIt(t *testing.T) {
	r := newRig(t)
	floor := r.Spawn(position{Y: 8}, collider{Size: v(100, 16), Solid: true})
	r.Spawn(position{}, collider{Size: v(100, 4), Solid: true, Mask: 2})
	h := r.hero(collider{Size: v(12, 12)}, 0, -6.1)
	r.expect(both("enter", floor, h.e))
	near(t, "the point", r.heard[0].Point, v(0, 0))
	r.expect(both("stay", floor, h.e))
	h.Velocity.Y = -200
	r.expect(both("exit", floor, h.e))
}

func TestTopDownBodySlidesIntoACorner(t *testing.T) {
	eachShape(t, func(t *testing.T, r *rig, shape collider) {
		r.level("    #", "    #", "#####")
		h := r.hero(shape, 0, 20)
		h.Gravity, h.TopDown, h.Velocity = 0, true, v(100, 100)
		h.tick(10)
		near(t, "the place", h.place(), v(20, 26))
		near(t, "the velocity", h.Velocity, v(100, 0))
		h.tick(30)
		if near(t, "the place", h.place(), v(58, 26)); h.OnFloor {
			t.Fatal("it has a floor")
		}
	})
}

func TestUpTurnsGravity(t *testing.T) {
	r := newRig(t)
	r.level("#")
	h := r.hero(collider{Radius: 6}, 50, 8)
	h.Up = v(3, 0)
	if h.tick(30); !h.OnFloor || !h.place().Near(v(22, 8), 1e-5) {
		t.Fatalf("at %v it is %+v", h.place(), h.Body)
	}
}

func TestBodyWithABadVelocityStaysAndIsNamed(t *testing.T) {
	r := newRig(t)
	h := r.hero(collider{Radius: 6}, 1, 2)
	h.Velocity.X = math.NaN()
	if err := systems.Tick(r.World, step); err == nil || !strings.Contains(err.Error(), "Velocity (NaN, 0)") || h.place() != v(1, 2) {
		t.Fatalf("at %v the tick gave %v", h.place(), err)
	}
}

func TestBodyNeverEndsUpInASolid(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		rng, r := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)), newRig(t)
		r.level(`#########`, `#       #`, `#   --  #`, `#      /#`, `#\ /\ /##`, `#########`)
		for range 4 {
			c := collider{Size: v(rng.Float64()*40, rng.Float64()*8), Solid: true}
			if rng.IntN(3) == 0 {
				c = collider{Radius: rng.Float64() * 15, Solid: true}
			}
			r.Spawn(position(v(65+rng.Float64()*60, 16+rng.Float64()*60)), c, components.Rotation{Angle: rng.Float64() * 7})
		}
		shape := []collider{{Radius: 5}, {Size: v(8, 14)}}[rng.IntN(2)]
		h := r.hero(shape, 28, 28)
		h.TopDown = rng.IntN(4) == 0
		for range 300 {
			if rng.IntN(10) == 0 {
				h.Velocity = components.Polar(rng.Float64()*7, math.Pow(10, 1+rng.Float64()*3))
			}
			h.run(h.Velocity.X+rng.Float64()*40-20, 1)
			p := h.place()
			thinner := collider{Radius: shape.Radius * 0.9999, Size: shape.Size.Scale(0.9999)}
			if in := r.InArea(nil, thinner, p, collision.Filter{Solid: true}); len(in) > 0 || p != p.Clamp(v(16, 16), v(128, 80)) {
				t.Fatalf("at %v it is in %v: %+v", p, in, h.Body)
			}
		}
	})
}
