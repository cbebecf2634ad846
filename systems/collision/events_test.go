package collision_test

import (
	"math"
	"strings"
	"testing"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/collision"
)

func TestBothSidesEnterStayAndExit(t *testing.T) {
	r := newRig(t)
	a, b := r.ball(0, 0, 5), r.ball(10, 0, 5)
	r.expect()
	r.put(b, 8, 0)
	r.expect(both("enter", a, b))
	if c := r.heard[0]; c.Normal != v(-1, 0) || c.Depth != 2 || r.heard[1].Normal != v(1, 0) || !r.Touching(b, a) {
		t.Fatalf("contacts are %+v", r.heard)
	}
	r.expect(both("stay", a, b))
	r.put(b, 80, 0)
	r.expect(both("exit", a, b))
	r.expect()
}

func TestExitFiresOnEveryWayOut(t *testing.T) {
	for name, leave := range map[string]func(*rig, ecs.Entity){
		"destroy": func(r *rig, e ecs.Entity) { r.Destroy(e) },
		"disable": func(r *rig, e ecs.Entity) { r.Disable(e) },
		"remove":  func(r *rig, e ecs.Entity) { ecs.Remove[collider](r.World, e) },
		"mask":    func(r *rig, e ecs.Entity) { ecs.Get[collider](r.World, e).Mask = 2; r.Refresh(e) },
		"flatten": func(r *rig, e ecs.Entity) { ecs.Add(r.World, e, components.Scale{}); r.Refresh(e) },
	} {
		for _, more := range [][]any{nil, {components.StaticCollider{}}} {
			t.Run(name, func(t *testing.T) {
				r := newRig(t)
				a, b := r.ball(0, 0, 5), r.ball(1, 0, 5, more...)
				r.tick(20)
				leave(r, b)
				r.expect(both("exit", a, b))
				r.expect()
			})
		}
	}
}

func TestReplacingAColliderKeepsItsContacts(t *testing.T) {
	r := newRig(t)
	a, b := r.ball(0, 0, 5), r.ball(1, 0, 5)
	r.tick(1)
	ecs.Add(r.World, b, collider{Size: v(4, 4)})
	r.expect(both("stay", a, b))
}

func TestReloadAndReinstallDoNotEnterAgain(t *testing.T) {
	r := newRig(t)
	a, b, c := r.ball(0, 0, 5), r.ball(1, 0, 5, components.StaticCollider{}), r.ball(50, 0, 1)
	r.tick(1)
	r.must(systems.Reload(r.World))
	r.expect(both("stay", a, b))
	systems.Uninstall(r.World, "collision")
	r.Destroy(c)
	d, e := r.ball(50, 0, 1), r.ball(50, 0, 1)
	r.install("collision", collision.Module)
	r.expect(both("enter", d, e), both("stay", a, b))
}

type bullet struct{}

func TestFastBulletHitsTheNearestThinTargetOnce(t *testing.T) {
	r := newRig(t)
	r.install("bullets", func(m *systems.Module) {
		systems.Update2(m, func(_ *ecs.World, _ ecs.Entity, _ *bullet, p *position) { p.X += 1000 })
		systems.On(m, func(w *ecs.World, e ecs.Entity, _ *bullet, _ components.CollisionEnter) { w.Destroy(e) })
	})
	r.Spawn(position{X: 700}, collider{Size: v(1, 50)})
	wall := r.Spawn(position{X: 300}, collider{Size: v(0, 50)})
	shot := r.Spawn(position{}, collider{Radius: 1, Fast: true}, bullet{})
	r.expect(both("enter", wall, shot))
	near(t, "the impact", r.heard[0].Point, v(300, 0))
	r.expect(both("exit", wall, shot))
}

func TestFastBulletMeetsATargetThatComesTowardsIt(t *testing.T) {
	r := newRig(t)
	shot, target := r.Spawn(position{}, collider{Fast: true}), r.Spawn(position{X: 103}, collider{Size: v(1, 20)})
	r.tick(1)
	r.put(shot, 100, 0)
	r.expect()
	r.put(shot, 200, 0)
	r.put(target, 95, 0)
	r.expect(both("enter", shot, target))
	r.expect(both("exit", shot, target))
}

func TestFastColliderThatLeavesExitsAtOnce(t *testing.T) {
	r := newRig(t)
	shot, target := r.Spawn(position{}, collider{Radius: 1, Fast: true}), r.ball(0, 0, 5)
	r.expect(both("enter", shot, target))
	r.put(shot, 100, 0)
	r.expect(both("exit", shot, target))
}

func TestTeleportedHitsNothingOnTheWay(t *testing.T) {
	r := newRig(t)
	shot := r.Spawn(position{}, collider{Radius: 1, Fast: true})
	r.ball(50, 0, 5)
	r.tick(1)
	r.put(shot, 100, 0)
	events.Publish(r.World, components.Teleported{Entity: shot})
	r.expect()
}

func TestChildCollidesWhereItIsInThisTick(t *testing.T) {
	r := newRig(t)
	r.install("turn", func(m *systems.Module) {
		systems.Update(m, func(_ *ecs.World, _ ecs.Entity, turn *components.Rotation) { turn.Angle = math.Pi / 2 })
	})
	parent := r.Spawn(position{X: 100}, components.Rotation{}, components.Scale{X: 2, Y: 2})
	child, target := r.ball(10, 0, 1, ecs.ChildOf(parent)), r.ball(100, 22.5, 1)
	r.expect(both("enter", child, target))
}

func TestBadCollidersAreReportedOnceAndStopNothing(t *testing.T) {
	nan, inf := math.NaN(), math.Inf(1)
	for name, parts := range map[string][]any{
		"NaN position":      {position{X: nan}, collider{Radius: 1, Fast: true}},
		"infinite position": {position{Y: -inf}, collider{Size: v(1, 1)}},
		"enormous position": {position{X: 1e300}, collider{Radius: 1}, components.Body{}},
		"NaN rotation":      {components.Rotation{Angle: nan}, collider{Size: v(1, 1)}},
		"enormous scale":    {components.Scale{X: 1e200, Y: 1e200}, collider{Points: []vec{{}, {X: 1}, {Y: 1}}}},
		"infinite radius":   {collider{Radius: inf}},
		"NaN offset":        {collider{Offset: v(nan, 0)}, components.StaticCollider{}},
		"NaN point":         {collider{Points: []vec{{}, {X: nan}, {Y: 1}}}},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			a, b, bad := r.ball(0, 0, 5), r.ball(1, 0, 5), r.Spawn(parts...)
			err := systems.Tick(r.World, step)
			if err == nil || !strings.Contains(err.Error(), "the Collider of "+bad.String()) || !r.Touching(a, b) {
				t.Fatalf("the tick gave %v and %v", err, r.heard)
			}
			r.expect(both("stay", a, b))
			r.Destroy(b)
			r.tick(1)
			ecs.Remove[components.Body](r.World, bad)
			ecs.Remove[components.Scale](r.World, bad)
			ecs.Remove[components.Rotation](r.World, bad)
			ecs.Remove[components.StaticCollider](r.World, bad)
			ecs.Remove[position](r.World, bad)
			*ecs.Get[collider](r.World, bad) = collider{Radius: 1}
			r.expect(both("enter", a, bad))
		})
	}
}

func TestHugeCollidersAndLongPathsWork(t *testing.T) {
	r := newRig(t)
	wall := r.Spawn(collider{Size: v(1, 1e12)})
	shot := r.Spawn(position{X: -9e11, Y: 4e11}, collider{Radius: 1, Fast: true})
	r.expect()
	r.put(shot, 9e11, 4e11)
	r.expect(both("enter", wall, shot))
}

func TestContactsOutliveAMassDestruction(t *testing.T) {
	r := newRig(t)
	a, b := r.ball(0, 0, 5), r.ball(1, 0, 5, components.StaticCollider{})
	crowd := r.Spawn()
	for i := range 20_000 {
		r.ball(100+3*float64(i), 0, 1, ecs.ChildOf(crowd))
	}
	r.expect(both("enter", a, b))
	r.Destroy(crowd)
	r.expect(both("stay", a, b))
	r.expect(both("stay", a, b))
}
