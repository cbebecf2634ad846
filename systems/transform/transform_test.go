package transform_test

import (
	"fmt"
	"iter"
	"math"
	"slices"
	"testing"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/internal/kittest"
	"github.com/tendon/tendon/internal/property"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/transform"
	"pgregory.net/rapid"
)

type (
	position = components.Position
	rotation = components.Rotation
	scale    = components.Scale
)

var v = components.V

const quarter = math.Pi / 2

func near(t interface {
	Helper()
	Errorf(string, ...any)
}, got, want components.Vec2) {
	t.Helper()
	if !got.Near(want, 1e-7*max(1, want.Len())) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestChildIsTurnedAndScaledByItsParent(t *testing.T) {
	w := kittest.World(t)
	parent := w.Spawn(position{X: 5, Y: 5}, rotation{Angle: quarter}, components.Uniform(2))
	group := w.Spawn(ecs.ChildOf(parent)) // has no place of its own
	child := w.Spawn(position{X: 10}, rotation{Angle: quarter / 2}, ecs.ChildOf(group))
	near(t, transform.Position(w, child), v(5, 25))
	near(t, transform.Scale(w, child), v(2, 2))
	near(t, v(transform.Rotation(w, child), 0), v(1.5*quarter, 0))
}

func TestTurnedChildOfAStretchedParentIsSkewed(t *testing.T) {
	w := kittest.World(t)
	child := w.Spawn(rotation{Angle: quarter / 2}, ecs.ChildOf(w.Spawn(scale{X: 3, Y: 1})))
	near(t, transform.Of(w, child).Apply(v(math.Sqrt2, 0)), v(3, 1))
	near(t, transform.Of(w, child).Apply(v(0, math.Sqrt2)), v(-3, 1))
}

func TestWorldTransformIsNeverStale(t *testing.T) {
	w := kittest.World(t)
	a, b := w.Spawn(position{X: 1}), w.Spawn(position{Y: 100})
	child, places := w.Spawn(position{X: 10}, ecs.ChildOf(a)), transform.NewReader(w)
	check := func(e ecs.Entity, want components.Vec2) {
		t.Helper()
		places.Reset()
		near(t, places.Of(e).Position(), want)
		near(t, transform.Position(w, e), want)
	}
	check(child, v(11, 0))
	ecs.Get[position](w, a).X = 2
	check(child, v(12, 0))
	kittest.Must(t, w.SetParent(a, b))
	check(child, v(12, 100))
	check(w.Spawn(position{X: 1}, ecs.ChildOf(child)), v(13, 100))
	ecs.Remove[position](w, b)
	check(child, v(12, 0))
	w.Destroy(b)
	kittest.Equal(t, transform.Of(w, child), components.Identity())
}

func TestDestroySystemsStillSeeTheWorldPlace(t *testing.T) {
	w := kittest.World(t)
	var seen []components.Vec2
	systems.Destroy(w, func(w *ecs.World, e ecs.Entity, _ *position) { seen = append(seen, transform.Position(w, e)) })
	parent := w.Spawn(position{X: 1})
	w.Spawn(position{X: 10}, ecs.ChildOf(parent))
	w.Destroy(parent)
	kittest.Were(t, &seen, v(11, 0), v(1, 0))
}

// A quadratic pass over this chain would take minutes.
func TestReaderHandlesAVeryDeepTreeInEitherOrder(t *testing.T) {
	w := kittest.World(t)
	chain := []ecs.Entity{w.Spawn(position{})}
	for i := range 100_000 {
		chain = append(chain, w.Spawn(position{X: 1}, ecs.ChildOf(chain[i])))
	}
	places := transform.NewReader(w)
	for _, order := range []func([]ecs.Entity) iter.Seq2[int, ecs.Entity]{slices.All[[]ecs.Entity], slices.Backward[[]ecs.Entity]} {
		places.Reset()
		for depth, e := range order(chain) {
			if got := places.Of(e).X; got != float64(depth) {
				t.Fatalf("at depth %d, X is %v", depth, got)
			}
		}
	}
}

func TestReadingAllocatesNothing(t *testing.T) {
	w := kittest.World(t)
	all, places := forest(w, 400, 4), transform.NewReader(w)
	kittest.AllocatesNothing(t, func() {
		places.Reset()
		for _, e := range all {
			if places.Of(e) != transform.Of(w, e) {
				t.Fatal("the Reader and Of disagree")
			}
		}
	})
}

func TestAParallelLoopMayBeTheFirstToReadAPlace(t *testing.T) {
	type seen struct{ At components.Vec2 }
	w := kittest.World(t)
	child := w.Spawn(position{X: 2}, seen{}, ecs.ChildOf(w.Spawn(position{X: 1})))
	systems.Update(w, func(w *ecs.World, e ecs.Entity, s *seen) { s.At = transform.Position(w, e) }, systems.Parallel())
	kittest.Run(t, w, 1)
	kittest.Equal(t, ecs.Get[seen](w, child).At, v(3, 0))
}

func TestDetachedDebrisLivesInPlace(t *testing.T) {
	w := kittest.World(t)
	ship := w.Spawn(position{X: 5}, rotation{Angle: quarter}, components.Uniform(2))
	debris := w.Spawn(position{X: 10}, scale{X: -1, Y: 0}, ecs.ChildOf(ship))
	kittest.Must(t, transform.Reparent(w, debris, ecs.Entity{}))
	w.Destroy(ship)
	near(t, ecs.Get[position](w, debris).Vec(), v(5, 20))
	near(t, ecs.Get[scale](w, debris).Vec(), v(-2, 0))
	near(t, v(ecs.Get[rotation](w, debris).Angle, 0), v(quarter, 0))
}

func TestReparentAddsOnlyTheComponentsThatItNeeds(t *testing.T) {
	w := kittest.World(t)
	from, to := w.Spawn(rotation{Angle: 0.3}), w.Spawn(rotation{Angle: 0.3}, position{X: 1})
	child := w.Spawn(ecs.ChildOf(from))
	kittest.Must(t, transform.Reparent(w, child, to))
	kittest.Equal(t, ecs.Has[rotation](w, child) || ecs.Has[scale](w, child), false)
	near(t, transform.Position(w, child), v(0, 0))
}

func TestRefusedReparentChangesNothing(t *testing.T) {
	w := kittest.World(t)
	e, dead := w.Spawn(position{X: 1}), w.Spawn(position{X: 9})
	w.Destroy(dead)
	for _, parent := range []ecs.Entity{e, dead, w.Spawn(position{X: 3}, ecs.ChildOf(e)), w.Spawn(scale{})} {
		kittest.Says(t, transform.Reparent(w, e, parent), fmt.Sprint(parent))
		kittest.Equal(t, w.Parent(e), ecs.Entity{})
		kittest.Equal(t, *ecs.Get[position](w, e), position{X: 1})
	}
}

func TestSettersDoNothingUnderAScaleOfZero(t *testing.T) {
	w := kittest.World(t)
	e := w.Spawn(ecs.ChildOf(w.Spawn(scale{})))
	transform.SetPosition(w, e, v(1, 1))
	transform.SetRotation(w, e, 1)
	transform.SetScale(w, e, v(2, 2))
	kittest.Equal(t, len(w.Components(e)), 0)
}

func TestRandomTreesAgreeWithAPointByPointModel(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		w := ecs.NewWorld()
		defer w.Close()
		number := func(lo, hi int) float64 { return float64(rapid.IntRange(lo, hi).Draw(t, "tenths")) / 10 }
		size := func() float64 { return number(5, 20) * rapid.SampledFrom([]float64{1, -1}).Draw(t, "sign") }
		all := []ecs.Entity{{}}
		for range rapid.IntRange(1, 8).Draw(t, "entities") {
			e := w.Spawn(position{X: number(-99, 99), Y: number(-99, 99)}, rotation{Angle: number(-70, 70)}, scale{X: size(), Y: size()})
			if err := w.SetParent(e, rapid.SampledFrom(all).Draw(t, "parent")); err != nil {
				t.Fatal(err)
			}
			all = append(all, e)
		}
		places := transform.NewReader(w)
		for _, e := range rapid.Permutation(all[1:]).Draw(t, "order") {
			want := v(1, 2)
			for a := e; w.Alive(a); a = w.Parent(a) {
				want = want.Mul(ecs.Get[scale](w, a).Vec()).Rotate(ecs.Get[rotation](w, a).Angle).Add(ecs.Get[position](w, a).Vec())
			}
			near(t, places.Of(e).Apply(v(1, 2)), want)
			if places.Of(e) != transform.Of(w, e) {
				t.Errorf("the Reader and Of disagree on %v", e)
			}
		}

		e := rapid.SampledFrom(all[1:]).Draw(t, "child")
		before := transform.Of(w, e)
		_ = transform.Reparent(w, e, rapid.SampledFrom(all).Draw(t, "new parent")) // refused or not, e stays
		after := transform.Of(w, e)
		near(t, after.Position(), before.Position())
		near(t, after.Apply(v(1, 0)), before.Apply(v(1, 0)))
		near(t, after.Scale(), before.Scale())

		transform.SetPosition(w, e, v(3, 4))
		transform.LookAt(w, e, v(3, 9))
		near(t, transform.Position(w, e), v(3, 4))
		near(t, transform.Of(w, e).Right(), v(0, 1))
		transform.SetScale(w, e, v(2, 3))
		near(t, transform.Scale(w, e), v(2, 3))
	})
}

// forest spawns n entities in chains of the given depth.
func forest(w *ecs.World, n, depth int) (all []ecs.Entity) {
	for i := range n {
		if i%depth == 0 {
			all = append(all, w.Spawn(position{X: 1}))
		} else {
			all = append(all, w.Spawn(position{X: 1}, rotation{Angle: 0.1}, ecs.ChildOf(all[i-1])))
		}
	}
	return all
}
