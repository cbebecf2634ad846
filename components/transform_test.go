package components_test

import (
	"math"
	"testing"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/internal/kittest"
)

func TestTransformScalesThenTurnsThenMoves(t *testing.T) {
	m := components.NewTransform(v(10, 20), math.Pi/2, v(2, -3))
	inverse, ok := m.Invert()
	kittest.Equal(t, ok, true)
	for name, c := range map[string][2]components.Vec2{
		"Apply":       {m.Apply(v(1, 1)), v(13, 22)},
		"ApplyVector": {m.ApplyVector(v(1, 1)), v(3, 2)},
		"Invert":      {inverse.Apply(v(13, 22)), v(1, 1)},
		"Mul":         {m.Mul(components.NewTransform(v(1, 0), 0, v(1, 5))).Apply(v(0, 1)), v(25, 22)},
		"Scale":       {m.Scale(), v(2, -3)},
		"Rotation":    {v(m.Rotation(), 0), v(math.Pi/2, 0)},
		"Right":       {m.Right(), v(0, 1)},
		"Up":          {components.Identity().Up(), v(0, -1)},
	} {
		if !c[0].Near(c[1], 1e-12) {
			t.Errorf("%s: got %v, want %v", name, c[0], c[1])
		}
	}
}

func TestFlatOrBrokenTransformHasNoInverse(t *testing.T) {
	for _, m := range []components.Transform{
		{},
		components.NewTransform(v(0, 0), 1, v(1, 0)),
		components.NewTransform(v(math.NaN(), 0), 0, v(1, 1)),
		components.NewTransform(v(0, 0), 0, v(math.Inf(1), 1)),
	} {
		if _, ok := m.Invert(); ok {
			t.Errorf("%v has an inverse", m)
		}
	}
}
