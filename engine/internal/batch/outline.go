package batch

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/tendon/tendon/components"
)

// maxMiter bounds how far a sharp corner's point reaches, in half widths.
const maxMiter = 4

// ring is a copy of an outline, moved outwards by offset pixels. Edges are
// smooth because the paint fades to nothing between two rings a pixel apart.
type ring struct {
	offset float64
	paint  Paint
}

// Fill paints the inside of the polygon. No two neighbouring points are equal.
func (b *Batch) Fill(points []components.Vec2, paint Paint, multiply bool) {
	if len(points) < 3 {
		return
	}
	turn := convexTurn(points)
	if turn == 0 {
		b.fillConcave(points, paint, multiply)
		return
	}
	b.join(points, true, false)
	first := b.rings(true, multiply, ring{-0.5 * turn, paint}, ring{0.5 * turn, Paint{}})
	for i := uint32(2); i < uint32(len(points)); i++ {
		b.indices = append(b.indices, first, first+2*(i-1), first+2*i)
	}
}

// Stroke paints a line through the points. No two neighbouring ones are equal.
func (b *Batch) Stroke(points []components.Vec2, closed bool, width float64, paint Paint, multiply bool) {
	if len(points) < 2 {
		return
	}
	if width < 1 { // fainter instead of thinner, or it would break up
		k := float32(width)
		width, paint = 1, Paint{paint.R * k, paint.G * k, paint.B * k, paint.A * k}
	}
	inner, outer := width/2-0.5, width/2+0.5
	closed = closed && len(points) > 2
	b.join(points, closed, true)
	b.rings(closed, multiply, ring{-outer, Paint{}}, ring{-inner, paint}, ring{inner, paint}, ring{outer, Paint{}})
}

// joint is a cut across an outline: its rings pass through at + offset·across.
type joint struct{ at, across components.Vec2 }

// join sets b.joints to one per point. With bevel, a corner too sharp for a
// point gets one for each of its edges, so that both keep their width.
func (b *Batch) join(points []components.Vec2, closed, bevel bool) {
	const sharpest = 2.0 / (maxMiter * maxMiter)
	n := len(points)
	b.joints = b.joints[:0]
	before := points[n-1].Sub(points[0]).Normalize().Perp()
	for i, p := range points {
		after := p.Sub(points[(i+1)%n]).Normalize().Perp()
		switch flatness := 1 + before.Dot(after); {
		case !closed && i == 0:
			b.joints = append(b.joints, joint{p, after})
		case !closed && i == n-1:
			b.joints = append(b.joints, joint{p, before})
		case bevel && flatness < sharpest:
			b.joints = append(b.joints, joint{p, before}, joint{p, after})
		default:
			b.joints = append(b.joints, joint{p, before.Add(after).Scale(1 / max(flatness, sharpest))})
		}
		before = after
	}
}

// rings adds a vertex per joint and ring, and the bands between neighbouring
// rings. It returns the number of the first vertex.
func (b *Batch) rings(closed, multiply bool, rings ...ring) uint32 {
	id := b.White()
	white := b.cells[id]
	if white.image != b.source || multiply != b.multiply || b.quads > 0 || len(b.vertices) > maxQuads*4 {
		b.use(white.image, multiply)
	}
	first, n, step := uint32(len(b.vertices)), len(b.joints), uint32(len(rings))
	for i, j := range b.joints {
		for _, r := range rings {
			at := j.at.Add(j.across.Scale(r.offset))
			b.vertices = append(b.vertices, ebiten.Vertex{})
			set(&b.vertices[len(b.vertices)-1], float32(at.X), float32(at.Y), white.x0+0.5, white.y0+0.5, &r.paint)
		}
		if closed || i < n-1 {
			this, next := first+uint32(i)*step, first+uint32((i+1)%n)*step
			for r := range step - 1 {
				b.indices = append(b.indices, this+r, this+r+1, next+r, this+r+1, next+r+1, next+r)
			}
		}
	}
	return first
}

// convexTurn returns 1 for a convex polygon that runs clockwise on the screen,
// -1 for one that runs the other way, and 0 for any other.
func convexTurn(points []components.Vec2) float64 {
	var left, right bool
	var reversals int // of the direction along X: more than two make a star
	n := len(points)
	edge := points[0].Sub(points[n-1])
	heading := edge.X
	for i, p := range points {
		next := points[(i+1)%n].Sub(p)
		if cross := edge.Cross(next); math.Abs(cross) > 1e-9 {
			left, right = left || cross < 0, right || cross > 0
		}
		if next.X*heading < 0 {
			reversals++
		}
		if next.X != 0 {
			heading = next.X
		}
		edge = next
	}
	switch {
	case left == right || reversals > 2:
		return 0
	case left:
		return -1
	}
	return 1
}

func (b *Batch) fillConcave(points []components.Vec2, paint Paint, multiply bool) {
	b.Flush()
	b.path.Reset()
	for _, p := range points {
		b.path.LineTo(float32(p.X), float32(p.Y))
	}
	b.path.Close()
	options := vector.DrawPathOptions{AntiAlias: true, Blend: blendOf(multiply)}
	options.ColorScale.Scale(paint.R, paint.G, paint.B, paint.A)
	vector.FillPath(b.target, &b.path, nil, &options)
}
