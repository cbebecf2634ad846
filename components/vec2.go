package components

import (
	"fmt"
	"math"
)

// Vec2 is a point or a direction in the plane. Its methods return new values.
type Vec2 struct{ X, Y float64 }

// V returns the vector (x, y).
func V(x, y float64) Vec2 { return Vec2{x, y} }

// Polar returns the vector with the given angle and length.
func Polar(angle, length float64) Vec2 {
	sin, cos := math.Sincos(angle)
	return Vec2{cos * length, sin * length}
}

// XY returns the two coordinates.
func (v Vec2) XY() (x, y float64) { return v.X, v.Y }

// Add returns v + u.
func (v Vec2) Add(u Vec2) Vec2 { return Vec2{v.X + u.X, v.Y + u.Y} }

// Sub returns v - u.
func (v Vec2) Sub(u Vec2) Vec2 { return Vec2{v.X - u.X, v.Y - u.Y} }

// Mul multiplies each coordinate of v by that of u.
func (v Vec2) Mul(u Vec2) Vec2 { return Vec2{v.X * u.X, v.Y * u.Y} }

// Div divides each coordinate of v by that of u.
func (v Vec2) Div(u Vec2) Vec2 { return Vec2{v.X / u.X, v.Y / u.Y} }

// Scale returns v made k times as long.
func (v Vec2) Scale(k float64) Vec2 { return Vec2{v.X * k, v.Y * k} }

// Shift adds k to both coordinates.
func (v Vec2) Shift(k float64) Vec2 { return Vec2{v.X + k, v.Y + k} }

// Neg returns -v.
func (v Vec2) Neg() Vec2 { return Vec2{-v.X, -v.Y} }

// Dot returns the dot product.
func (v Vec2) Dot(u Vec2) float64 { return v.X*u.X + v.Y*u.Y }

// Cross returns the signed area that v and u span. It is positive if the
// shorter turn from v to u is a positive angle.
func (v Vec2) Cross(u Vec2) float64 { return v.X*u.Y - v.Y*u.X }

// Len returns the length.
func (v Vec2) Len() float64 { return math.Sqrt(v.LenSq()) }

// LenSq returns the square of the length, which is cheaper to compare.
func (v Vec2) LenSq() float64 { return v.Dot(v) }

// Dist returns the distance between the points v and u.
func (v Vec2) Dist(u Vec2) float64 { return u.Sub(v).Len() }

// DistSq returns the square of the distance between the points v and u.
func (v Vec2) DistSq(u Vec2) float64 { return u.Sub(v).LenSq() }

// Normalize returns v's direction with length 1. The zero vector stays zero.
func (v Vec2) Normalize() Vec2 {
	length := math.Hypot(v.X, v.Y)
	if length == 0 {
		return Vec2{}
	}
	return Vec2{v.X / length, v.Y / length}
}

// Limit returns v, shortened to length if it is longer.
func (v Vec2) Limit(length float64) Vec2 {
	if v.Len() <= length {
		return v
	}
	return v.Normalize().Scale(length)
}

// Angle returns v's direction, from -π to π.
func (v Vec2) Angle() float64 { return math.Atan2(v.Y, v.X) }

// AngleTo returns the direction from the point v to the point u.
func (v Vec2) AngleTo(u Vec2) float64 { return u.Sub(v).Angle() }

// Rotate returns v turned about the origin.
func (v Vec2) Rotate(angle float64) Vec2 {
	sin, cos := math.Sincos(angle)
	return Vec2{v.X*cos - v.Y*sin, v.X*sin + v.Y*cos}
}

// RotateAround returns the point v turned about pivot.
func (v Vec2) RotateAround(pivot Vec2, angle float64) Vec2 {
	return v.Sub(pivot).Rotate(angle).Add(pivot)
}

// Perp returns v turned by a positive quarter turn.
func (v Vec2) Perp() Vec2 { return Vec2{-v.Y, v.X} }

// Reflect returns v bounced off a surface whose normal has length 1.
func (v Vec2) Reflect(normal Vec2) Vec2 { return v.Sub(normal.Scale(2 * v.Dot(normal))) }

// Project returns the part of v that lies along u, or zero if u is zero.
func (v Vec2) Project(u Vec2) Vec2 {
	u = u.Normalize()
	return u.Scale(v.Dot(u))
}

// Lerp returns the point that lies the share t of the way from v to u.
func (v Vec2) Lerp(u Vec2, t float64) Vec2 { return v.Add(u.Sub(v).Scale(t)) }

// Toward returns v moved by at most step towards u. It lands on u exactly.
func (v Vec2) Toward(u Vec2, step float64) Vec2 {
	if v.Dist(u) <= step {
		return u
	}
	return v.Add(u.Sub(v).Normalize().Scale(step))
}

// Min returns the smaller of each pair of coordinates.
func (v Vec2) Min(u Vec2) Vec2 { return Vec2{min(v.X, u.X), min(v.Y, u.Y)} }

// Max returns the larger of each pair of coordinates.
func (v Vec2) Max(u Vec2) Vec2 { return Vec2{max(v.X, u.X), max(v.Y, u.Y)} }

// Clamp returns the nearest point in the rectangle with corners lo and hi.
func (v Vec2) Clamp(lo, hi Vec2) Vec2 { return v.Max(lo).Min(hi) }

// Abs returns v without its signs.
func (v Vec2) Abs() Vec2 { return Vec2{math.Abs(v.X), math.Abs(v.Y)} }

// Near reports whether u is at most tolerance away. For exact equality, use ==.
func (v Vec2) Near(u Vec2, tolerance float64) bool { return v.Dist(u) <= tolerance }

// IsZero reports whether both coordinates are zero.
func (v Vec2) IsZero() bool { return v == Vec2{} }

// IsFinite reports whether neither coordinate is NaN or infinite.
func (v Vec2) IsFinite() bool { return v.X-v.X == v.Y-v.Y }

// String formats v as "(x, y)".
func (v Vec2) String() string { return fmt.Sprintf("(%g, %g)", v.X, v.Y) }
