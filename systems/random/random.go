// Package random gives each world seeded random numbers that a save holds, so
// that a run can be repeated. There is no module to install.
package random

import (
	"math"
	"math/rand/v2"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
)

// Source is a stream of random numbers. It is plain data: besides the world's
// own, a component can hold one, and a copy repeats the same numbers. The zero
// value is the stream of seed 0. It is not for secrets.
type Source struct{ pcg rand.PCG }

// New returns the stream of a seed.
func New(seed uint64) Source { return Source{*rand.NewPCG(seed, seed)} }

// Of returns the world's stream, which is a resource.
func Of(w *ecs.World) *Source { return ecs.Resource[Source](w) }

// Seed restarts the world's stream. A world that is never seeded has seed 0.
func Seed(w *ecs.World, seed uint64) { *Of(w) = New(seed) }

// Pick returns one of the choices, drawn from the world's stream.
// It panics if there are none.
func Pick[T any](w *ecs.World, choices []T) T {
	if len(choices) == 0 {
		panic("random: Pick got no choices; pass at least one")
	}
	return choices[Of(w).IntN(len(choices))]
}

// Rand returns a view of the stream with all the methods of math/rand/v2, such
// as Shuffle and NormFloat64. Use it at once: a save cannot hold it.
func (s *Source) Rand() *rand.Rand { return rand.New(&s.pcg) }

// Uint64 returns 64 random bits.
func (s *Source) Uint64() uint64 { return s.pcg.Uint64() }

// IntN returns a number from 0 to n-1. It panics if n is less than 1.
func (s *Source) IntN(n int) int { return s.Rand().IntN(n) }

// Float64 returns a number that is at least 0 and less than 1.
func (s *Source) Float64() float64 { return s.Rand().Float64() }

// Range returns a number between lo and hi.
func (s *Source) Range(lo, hi float64) float64 { return lo + (hi-lo)*s.Float64() }

// Chance returns true with the probability p, from 0 to 1.
func (s *Source) Chance(p float64) bool { return s.Float64() < p }

// Direction returns a vector of length 1.
func (s *Source) Direction() components.Vec2 { return components.Polar(s.Range(0, 2*math.Pi), 1) }

// InCircle returns a point within radius of the origin, all equally likely.
func (s *Source) InCircle(radius float64) components.Vec2 {
	for {
		if p := components.V(s.Range(-1, 1), s.Range(-1, 1)); p.LenSq() <= 1 {
			return p.Scale(radius)
		}
	}
}
