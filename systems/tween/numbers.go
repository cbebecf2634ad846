package tween

import "github.com/tendon/tendon/components"

// numbers holds any Value, so that all tweens share one list and one loop.
type numbers struct{ a, b, c, d float64 }

func (n numbers) lerp(to numbers, t float64) numbers {
	return numbers{n.a + (to.a-n.a)*t, n.b + (to.b-n.b)*t, n.c + (to.c-n.c)*t, n.d + (to.d-n.d)*t}
}

func encode[V Value](v *V) (n numbers) {
	switch v := any(v).(type) {
	case *float64:
		n.a = *v
	case *components.Vec2:
		n.a, n.b = v.XY()
	case *components.Color:
		c := v.OrWhite()
		n = numbers{float64(c.R), float64(c.G), float64(c.B), float64(c.A)}
	}
	return n
}

func decode[V Value](v *V, n numbers) {
	switch v := any(v).(type) {
	case *float64:
		*v = n.a
	case *components.Vec2:
		*v = components.V(n.a, n.b)
	case *components.Color:
		// Through WithAlpha, so that transparent black does not become the unset colour.
		*v = components.Color{R: float32(n.a), G: float32(n.b), B: float32(n.c), A: 1}.WithAlpha(n.d)
	}
}
