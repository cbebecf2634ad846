package components

import "math"

// Transform maps points of an entity's own space into another, usually the
// world's: (x, y) becomes (A·x + C·y + X, B·x + D·y + Y). It is a value that
// package transform works out, not a component to add. Being a full matrix, it
// is exact also for a turned child of a stretched parent.
type Transform struct {
	A, B float64 // where the X axis points
	C, D float64 // where the Y axis points
	X, Y float64 // where the origin lies
}

// Identity returns the transform that changes nothing.
func Identity() Transform { return Transform{A: 1, D: 1} }

// NewTransform returns the transform that scales, then turns, then moves.
func NewTransform(position Vec2, angle float64, scale Vec2) Transform {
	sin, cos := math.Sincos(angle)
	return Transform{cos * scale.X, sin * scale.X, -sin * scale.Y, cos * scale.Y, position.X, position.Y}
}

// Position returns where the origin lies.
func (t Transform) Position() Vec2 { return Vec2{t.X, t.Y} }

// Rotation returns the direction of the X axis, from -π to π.
func (t Transform) Rotation() float64 { return math.Atan2(t.B, t.A) }

// Scale returns the lengths of the two axes. Y is negative if t mirrors.
func (t Transform) Scale() Vec2 {
	scale := Vec2{Vec2{t.A, t.B}.Len(), Vec2{t.C, t.D}.Len()}
	if t.Det() < 0 {
		scale.Y = -scale.Y
	}
	return scale
}

// Right returns the direction of the X axis, with length 1.
func (t Transform) Right() Vec2 { return Vec2{t.A, t.B}.Normalize() }

// Up returns the direction of the negative Y axis, with length 1.
func (t Transform) Up() Vec2 { return Vec2{-t.C, -t.D}.Normalize() }

// Det returns the factor by which areas grow. It is negative if t mirrors.
func (t Transform) Det() float64 { return t.A*t.D - t.B*t.C }

// Apply maps a point.
func (t Transform) Apply(p Vec2) Vec2 {
	return Vec2{t.A*p.X + t.C*p.Y + t.X, t.B*p.X + t.D*p.Y + t.Y}
}

// ApplyVector maps a direction or an offset: it is turned and scaled, not moved.
func (t Transform) ApplyVector(v Vec2) Vec2 {
	return Vec2{t.A*v.X + t.C*v.Y, t.B*v.X + t.D*v.Y}
}

// Mul returns the transform that applies child first, then t.
func (t Transform) Mul(child Transform) Transform {
	return Transform{
		t.A*child.A + t.C*child.B, t.B*child.A + t.D*child.B,
		t.A*child.C + t.C*child.D, t.B*child.C + t.D*child.D,
		t.A*child.X + t.C*child.Y + t.X, t.B*child.X + t.D*child.Y + t.Y,
	}
}

// Invert returns the transform that undoes t. There is none, and ok is false,
// if t has a scale of zero or is not finite.
func (t Transform) Invert() (inverse Transform, ok bool) {
	det := t.Det()
	inverse = Transform{A: t.D / det, B: -t.B / det, C: -t.C / det, D: t.A / det}
	origin := inverse.ApplyVector(t.Position()).Neg()
	inverse.X, inverse.Y = origin.X, origin.Y
	// Any NaN or infinity in the matrix reaches the origin.
	if !origin.IsFinite() {
		return Identity(), false
	}
	return inverse, true
}
