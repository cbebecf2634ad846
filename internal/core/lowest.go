//go:build !amd64 || amd64.v3

package core

import "math/bits"

// Lowest returns the first slot of a mask that is not zero.
func Lowest(mask uint64) int { return bits.TrailingZeros64(mask) }
