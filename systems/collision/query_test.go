package collision_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/collision"
)

func TestRayAlongASeamHitsTheFloor(t *testing.T) {
	r := newRig(t)
	r.level("##")
	hit, ok := r.Raycast(v(16, -10), v(16, 10), collision.Filter{})
	if !ok || hit.Normal != v(0, -1) || !hit.Point.Near(v(16, 0), 1e-9) {
		t.Fatalf("got %+v, %v", hit, ok)
	}
	if hit, ok := r.Raycast(v(4, 0), v(4, -10), collision.Filter{}); ok {
		t.Fatalf("a ray that leaves the surface hits %+v", hit)
	}
}

func TestCastSlidesAlongTheFloorToAWall(t *testing.T) {
	r := newRig(t)
	r.level("  -#", "####")
	hit, ok := r.Cast(collider{Size: v(16, 16)}, v(8, 8), v(108, 8), collision.Filter{Solid: true})
	if !ok || math.Abs(hit.Distance-32) > 1e-9 || hit.Normal != v(-1, 0) || !hit.Point.Near(v(48, 8), 1e-9) {
		t.Fatalf("got %+v, %v", hit, ok)
	}
}

func TestQueriesSeeNewAndLostCollidersAtOnce(t *testing.T) {
	r := newRig(t)
	found := func(want ...ecs.Entity) {
		t.Helper()
		if got := r.AtPoint(nil, vec{}, collision.Filter{}); !slices.Equal(got, want) {
			t.Fatalf("found %v, want %v", got, want)
		}
	}
	found()
	a, b, c := r.ball(0, 0, 1), r.ball(0, 0, 1), r.ball(0, 0, 1)
	found(a, b, c)
	r.Destroy(a)
	r.Disable(b)
	found(c)
	r.put(c, 9, 9)
	r.Refresh(c)
	found()
	for _, paused := range []bool{false, true} {
		systems.SetPaused(r.World, paused)
		r.tick(1)
		r.put(c, 0, 0)
		found(c)
		r.put(c, 9, 9)
		r.install("ask", func(m *systems.Module) {
			systems.EachTick(m, func(*ecs.World) { found() }, systems.WhilePaused())
		})
		r.tick(1)
	}
}

func TestQueriesTakeAnyNumbers(t *testing.T) {
	r := newRig(t)
	r.level("####", "####", "####")
	var all collision.Filter
	for _, x := range []float64{math.NaN(), math.Inf(1), math.Inf(-1), 1e300} {
		p := v(x, 8)
		_, nearest := r.Nearest(p, 100, all)
		_, ray := r.Raycast(p, v(-50, -50), all)
		if nearest || ray || len(r.AtPoint(nil, p, all))+len(r.InArea(nil, collider{Radius: 5}, p, all)) > 0 {
			t.Errorf("something is at %v", p)
		}
	}
	if hit, ok := r.Raycast(v(-10, 8), v(1e300, 8), all); !ok || math.Abs(hit.Distance-10) > 1e-6 {
		t.Errorf("an enormous ray gives %+v", hit)
	}
	if hit, ok := r.Nearest(v(-10, 8), math.Inf(1), all); !ok || hit.Distance != 10 {
		t.Errorf("with no limit the nearest is %+v", hit)
	}
}

func TestQueryWithoutTheModuleNamesTheFix(t *testing.T) {
	defer func() {
		if got := fmt.Sprint(recover()); !strings.Contains(got, "systems.Install") {
			t.Errorf("got %s", got)
		}
	}()
	collision.Of(ecs.NewWorld()).AtPoint(nil, vec{}, collision.Filter{})
}

func TestOutlinesAreInWorldSpace(t *testing.T) {
	r := newRig(t)
	parent := r.Spawn(position{X: 100}, components.Rotation{Angle: math.Pi / 2}, components.Scale{X: 2, Y: 2})
	r.Spawn(ecs.ChildOf(parent), position{X: 10}, collider{Size: v(4, 2)})
	r.Spawn(ecs.ChildOf(parent), position{}, collider{Radius: 3, Offset: v(1, 0)})
	r.ball(900, 0, 1)
	got := r.Outlines(nil, v(200, 200), v(0, 0))
	if len(got) != 2 || len(got[0].Points) != 4 || len(got[1].Points) != 0 || got[1].Radius != 6 {
		t.Fatalf("got %+v", got)
	}
	near(t, "a corner", got[0].Points[0], v(102, 16))
	near(t, "the center", got[1].Center, v(100, 2))
}
