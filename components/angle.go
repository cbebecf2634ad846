package components

import "math"

// Radians converts an angle in degrees.
func Radians(degrees float64) float64 { return degrees * math.Pi / 180 }

// Degrees converts an angle in radians.
func Degrees(radians float64) float64 { return radians * 180 / math.Pi }

// WrapAngle returns the same direction as an angle from -π to π. The shorter
// turn from a to b is WrapAngle(b - a).
func WrapAngle(angle float64) float64 { return math.Remainder(angle, 2*math.Pi) }
