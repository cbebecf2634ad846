package bvh

import (
	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/systems/collision/internal/geom"
)

// unit is the number of steps in a length of 1. Eight times geom.Limit in such
// steps fits an int64, so sums and differences cannot overflow.
const unit = 1 << 20

// A box is a rectangle in whole steps, which compare without branches.
type box struct{ minX, minY, maxX, maxY int64 }

// boxOf returns a box that holds r with a margin of geom.Slop or more.
func boxOf(r geom.Rect) box {
	return box{steps(r.Min.X) - 4, steps(r.Min.Y) - 4, steps(r.Max.X) + 4, steps(r.Max.Y) + 4}
}

// steps takes a length of at most twice geom.Limit.
func steps(x float64) int64 { return int64(x * unit) }

// clamped returns r cut down to where entries can be. A NaN is put beyond them all.
func clamped(r geom.Rect) geom.Rect {
	const far = 2 * geom.Limit
	for _, x := range [...]*float64{&r.Min.X, &r.Min.Y, &r.Max.X, &r.Max.Y} {
		if *x < -far {
			*x = -far
		} else if !(*x <= far) {
			*x = far
		}
	}
	return r
}

// swept returns the box that b covers while it moves by d.
func (b box) swept(d components.Vec2) box {
	x, y := steps(d.X), steps(d.Y)
	return box{b.minX + min(x, 0), b.minY + min(y, 0), b.maxX + max(x, 0), b.maxY + max(y, 0)}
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

// unite makes v hold just a and b, of which it may be one.
func (v *volume) unite(a, b *volume) {
	v.minX, v.minY = min(a.minX, b.minX), min(a.minY, b.minY)
	v.maxX, v.maxY = max(a.maxX, b.maxX), max(a.maxY, b.maxY)
	v.layer, v.mask = a.layer|b.layer, a.mask|b.mask
}

// enclose makes v hold just the entries, of which there is at least one.
func (v *volume) enclose(entries []entry) {
	all, layer, mask := entries[0].box, uint32(0), uint32(0)
	for i := range entries {
		e := &entries[i]
		all = box{min(all.minX, e.minX), min(all.minY, e.minY), max(all.maxX, e.maxX), max(all.maxY, e.maxY)}
		layer, mask = layer|e.layer, mask|e.mask
	}
	v.box, v.layer, v.mask = all, layer, mask
}

// meets reports whether v and u share room, and each has a layer that the other wants.
func (v *volume) meets(u *volume) bool {
	return v.apart(&u.box) >= 0 && v.layer&u.mask != 0 && u.layer&v.mask != 0
}
