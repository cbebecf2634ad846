package engine

import (
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/engine/internal/batch"
)

// Canvas is what a draw system draws on. It takes the same values that are drawn
// as components, ignores their Layer, and draws them in the order given. It is
// good only until the draw system returns.
type Canvas struct {
	// Transform maps what is drawn into the layer. It starts as the entity's
	// world transform, smoothed between ticks, or as the identity in [EachFrame].
	// Change it to turn or scale what is drawn next.
	Transform components.Transform

	world    *ecs.World
	now      time.Duration
	target   *ebiten.Image
	viewport components.Transform // from logical units to pixels
	layer    components.Transform // from the layer to pixels
	lo, hi   components.Vec2      // the corners of the target
	batch    *batch.Batch
	art      artCache

	points []components.Vec2
	face   text.GoTextFace
	style  text.DrawOptions
}

func (c *Canvas) init(g *Game) {
	filter := ebiten.FilterLinear
	if g.config.PixelArt {
		filter = ebiten.FilterPixelated
	}
	c.batch = batch.New(filter)
	c.style.Filter = ebiten.FilterLinear
	c.art.game = g
	c.art.refresh()
}

func (c *Canvas) begin(target *ebiten.Image, viewport components.Transform) {
	bounds := target.Bounds()
	c.target, c.viewport = target, viewport
	c.lo = components.V(float64(bounds.Min.X), float64(bounds.Min.Y))
	c.hi = components.V(float64(bounds.Max.X), float64(bounds.Max.Y))
	c.art.refresh()
	c.batch.Begin(target)
}

// World returns the world that is being drawn. Read it, and leave changes to
// the tick: the number of frames per tick differs from machine to machine.
func (c *Canvas) World() *ecs.World { return c.world }

// Time returns the game time that this frame shows, which is between two ticks.
// What moves by it is as smooth as entities are.
func (c *Canvas) Time() time.Duration { return c.now }

// Size returns the logical size of the screen.
func (c *Canvas) Size() components.Vec2 { return c.art.game.config.size() }

// Target returns the image that the frame is drawn on, with all earlier drawing
// on it, for shaders and other calls to Ebitengine. It has the display's
// resolution, so place things with [Canvas.GeoM]. Ask again after drawing
// through the canvas.
func (c *Canvas) Target() *ebiten.Image {
	c.batch.Flush()
	return c.target
}

// GeoM returns the transform from the canvas's coordinates to the target's pixels.
func (c *Canvas) GeoM() ebiten.GeoM { return geoM(c.toPixels(components.Vec2{})) }

// Sprite draws s with its origin at the given point.
func (c *Canvas) Sprite(at components.Vec2, s components.Sprite) {
	if s.Hidden {
		return
	}
	var q batch.Quad
	m := c.toPixels(components.Vec2{})
	if c.place(&q, &m, &components.Transform{A: 1, D: 1, X: at.X, Y: at.Y}, &s, c.art.frame(c.art.sheetNamed(c.world, s.Image), s.Frame)) {
		c.batch.Quad(&q)
	}
}

// toPixels returns the transform to the target's pixels from a space whose
// origin is at the given point.
func (c *Canvas) toPixels(at components.Vec2) components.Transform {
	m := c.layer.Mul(c.Transform)
	m.X, m.Y = m.Apply(at).XY()
	return m
}

// place fills q with the sprite as t and then m map it to pixels, if any of it
// shows. It runs for every sprite, so it multiplies the two without a copy.
func (c *Canvas) place(q *batch.Quad, m, t *components.Transform, s *components.Sprite, f *frame) bool {
	w, h := f.size.X, f.size.Y
	if s.FlipX {
		w = -w
	}
	if s.FlipY {
		h = -h
	}
	ux, uy := (m.A*t.A+m.C*t.B)*w, (m.B*t.A+m.D*t.B)*w
	vx, vy := (m.A*t.C+m.C*t.D)*h, (m.B*t.C+m.D*t.D)*h
	x := m.A*t.X + m.C*t.Y + m.X - ux*s.Origin.X - vx*s.Origin.Y
	y := m.B*t.X + m.D*t.Y + m.Y - uy*s.Origin.X - vy*s.Origin.Y
	if !c.shows(x, y, (math.Abs(ux)+math.Abs(vx))*0.5, (math.Abs(uy)+math.Abs(vy))*0.5) {
		return false
	}
	if f.cell == 0 {
		f.pack(&c.batch.Atlas)
	}
	q.X, q.Y = float32(x-(ux+vx)*0.5), float32(y-(uy+vy)*0.5)
	q.UX, q.UY, q.VX, q.VY = float32(ux), float32(uy), float32(vx), float32(vy)
	q.Paint, q.Cell, q.Multiply = batch.NewPaint(s.Tint, s.Blend), f.cell, s.Blend == components.BlendMultiply
	if f.missing {
		q.Paint, q.Multiply = batch.Paint{R: 1, B: 1, A: 1}, false
	}
	return true
}

// maxReach is the largest half-size in pixels of anything drawn. Beyond it,
// vertices are too coarse to say where the edges are.
const maxReach = 1 << 30

// shows reports whether a box with the given middle and half-size reaches the
// target. It is false if any of them is NaN or infinite.
func (c *Canvas) shows(x, y, reachX, reachY float64) bool {
	return x+reachX > c.lo.X && x-reachX < c.hi.X && y+reachY > c.lo.Y && y-reachY < c.hi.Y && reachX+reachY < maxReach
}

// magnification is the factor by which m makes lengths grow, on average.
func magnification(m components.Transform) float64 { return math.Sqrt(math.Abs(m.Det())) }

func geoM(m components.Transform) ebiten.GeoM {
	var g ebiten.GeoM
	for i, element := range [...]float64{m.A, m.C, m.X, m.B, m.D, m.Y} {
		g.SetElement(i/3, i%3, element)
	}
	return g
}
