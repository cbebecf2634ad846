//go:build amd64 && !amd64.v3

package core

// Lowest returns the first slot of a mask, or a multiple of 64 if it has none.
// Without GOAMD64=v3, math/bits uses BSF, which is microcoded on AMD and would
// dominate a light loop. A de Bruijn multiplication is quick everywhere.
func Lowest(mask uint64) int { return int(deBruijnSlots[(mask&-mask)*deBruijn>>58]) }

const deBruijn = 0x0218a392cd3d5dbf

// deBruijnSlots maps the top six bits of deBruijn<<i to i.
const deBruijnSlots = "\x00\x01\x02\x07\x03\x0d\x08\x13\x04\x19\x0e\x1c\x09\x22\x14\x28\x05\x11\x1a\x26\x0f\x2e\x1d\x30\x0a\x1f\x23\x36\x15\x32\x29\x39\x3f\x06\x0c\x12\x18\x1b\x21\x27\x10\x25\x2d\x2f\x1e\x35\x31\x38\x3e\x0b\x17\x20\x24\x2c\x34\x37\x3d\x16\x2b\x33\x3c\x2a\x3b\x3a"
