package components_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/internal/kittest"
)

var v = components.V

func TestVectorMathsMatchesHandWorkedValues(t *testing.T) {
	a, b := v(3, 4), v(1, -2)
	for name, c := range map[string][2]components.Vec2{
		"Add":            {a.Add(b), v(4, 2)},
		"Sub":            {a.Sub(b), v(2, 6)},
		"Mul":            {a.Mul(b), v(3, -8)},
		"Div":            {a.Div(b), v(3, -2)},
		"Scale, Shift":   {a.Scale(2).Shift(1), v(7, 9)},
		"Neg, Abs":       {b.Neg().Add(b.Abs()), v(0, 4)},
		"Dot, Cross":     {v(a.Dot(b), a.Cross(b)), v(-5, -10)},
		"Len, DistSq":    {v(a.Len(), a.DistSq(b)), v(5, 40)},
		"Normalize":      {a.Normalize(), v(0.6, 0.8)},
		"Normalize zero": {v(0, 0).Normalize(), v(0, 0)},
		"Normalize huge": {v(3e300, 4e300).Normalize(), v(0.6, 0.8)},
		"Limit":          {a.Limit(2.5).Add(b.Limit(9)), v(2.5, 0)},
		"Angle, AngleTo": {v(v(0, 2).Angle(), a.AngleTo(v(0, 4))), v(math.Pi/2, math.Pi)},
		"Polar":          {components.Polar(components.Radians(90), 2), v(0, 2)},
		"Rotate":         {a.Rotate(math.Pi / 2), v(-4, 3)},
		"Perp":           {a.Perp(), v(-4, 3)},
		"RotateAround":   {a.RotateAround(b, math.Pi), v(-1, -8)},
		"Reflect":        {a.Reflect(v(0, -1)), v(3, -4)},
		"Project":        {a.Project(v(9, 0)).Add(a.Project(v(0, 0))), v(3, 0)},
		"Lerp":           {a.Lerp(b, 0.5), v(2, 1)},
		"Toward":         {a.Toward(v(3, 10), 2), v(3, 6)},
		"Toward, landed": {a.Toward(b, 99), b},
		"Clamp":          {a.Clamp(v(4, 0), v(9, 1)), v(4, 1)},
		"WrapAngle":      {v(components.Degrees(components.WrapAngle(components.Radians(710))), 0), v(-10, 0)},
	} {
		if !c[0].Near(c[1], 1e-12) {
			t.Errorf("%s: got %v, want %v", name, c[0], c[1])
		}
	}
}

func TestIsFiniteRejectsNaNAndInfinities(t *testing.T) {
	inf := math.Inf(1)
	for _, bad := range []components.Vec2{v(math.NaN(), 0), v(0, inf), v(inf, inf), v(-inf, inf)} {
		kittest.Equal(t, bad.IsFinite(), false)
	}
	kittest.Equal(t, v(math.MaxFloat64, -math.MaxFloat64).IsFinite(), true)
}

func ExampleVec2() {
	ship, target := components.V(1, 1), components.V(4, 5)
	fmt.Println(ship.Dist(target), target.Sub(ship).Normalize().Scale(100))
	// Output: 5 (60, 80)
}
