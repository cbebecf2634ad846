package bvh

import (
	"math"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/systems/collision/internal/geom"
)

// unit is the number of steps in a length of 1. Twice geom.Limit in such steps
// fits an int64 four times over, so sums and differences cannot overflow.
const unit = 1 << 20

// A box is a rectangle in whole steps, which compare without branches.
type box struct{ minX, minY, maxX, maxY int64 }

// boxOf returns a box that holds r with a margin of geom.Slop or more.
func boxOf(r geom.Rect) box {
	return box{steps(r.Min.X) - 3, steps(r.Min.Y) - 3, steps(r.Max.X) + 3, steps(r.Max.Y) + 3}
}

func steps(x float64) int64 {
	const far = 2 * geom.Limit
	if math.Abs(x) <= far {
		return int64(x * unit)
	}
	if x < 0 {
		return -far * unit
	}
	return far * unit // also for NaN, which is then beyond every shape
}

func (b *box) rect() geom.Rect {
	return geom.Rect{
		Min: components.V(float64(b.minX)/unit, float64(b.minY)/unit),
		Max: components.V(float64(b.maxX)/unit, float64(b.maxY)/unit),
	}
}

// apart is negative if the boxes do not meet.
func (b *box) apart(c *box) int64 {
	return (b.maxX - c.minX) | (c.maxX - b.minX) | (b.maxY - c.minY) | (c.maxY - b.minY)
}

func (b *box) size() int64 { return (b.maxX-b.minX)/2 + (b.maxY-b.minY)/2 }

// A volume is the room and the layers of an entry, or of all entries under a node.
type volume struct {
	box
	layer, mask uint32
}

func (v *volume) include(u *volume) {
	v.minX, v.minY = min(v.minX, u.minX), min(v.minY, u.minY)
	v.maxX, v.maxY = max(v.maxX, u.maxX), max(v.maxY, u.maxY)
	v.layer |= u.layer
	v.mask |= u.mask
}

// meets reports whether v and u share room, and each has a layer that the other wants.
func (v *volume) meets(u *volume) bool {
	return v.apart(&u.box) >= 0 && v.layer&u.mask != 0 && u.layer&v.mask != 0
}
