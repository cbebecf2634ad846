//go:build !amd64 || amd64.v3

package core

import "math/bits"

// Lowest returns the first slot of a mask, or a multiple of 64 if it has none.
func Lowest(mask uint64) int { return bits.TrailingZeros64(mask) }
