// Package batch turns quads and outlines, given in pixels, into few Ebitengine
// draw calls. It knows nothing of worlds.
package batch

import (
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/tendon/tendon/components"
)

// maxQuads keeps a batch in the processor's cache through the passes that
// Ebitengine makes over it. Ebitengine joins the batches up again for the GPU.
const maxQuads = 512

// Paint is a premultiplied colour. With no alpha it adds light, which lets
// additive and normal drawing share a draw call.
type Paint struct{ R, G, B, A float32 }

// NewPaint returns the paint that draws in the colour c with the given blend.
func NewPaint(c components.Color, blend components.Blend) Paint {
	c = c.OrWhite()
	a := c.A
	if !(a > 0) {
		a = 0
	} else if a > 1 {
		a = 1
	}
	p := Paint{c.R * a, c.G * a, c.B * a, a}
	if blend == components.BlendAdd {
		p.A = 0
	}
	return p
}

// Quad is a cell stretched over a parallelogram.
type Quad struct {
	X, Y     float32 // the cell's top left corner
	UX, UY   float32 // its top edge
	VX, VY   float32 // its left edge
	Paint    Paint
	Cell     CellID
	Multiply bool
}

// Batch collects triangles until their source or their blend changes.
type Batch struct {
	Atlas
	// Calls counts the unbroken runs with one source and blend since Begin.
	Calls int

	target   *ebiten.Image
	source   *ebiten.Image
	multiply bool
	options  ebiten.DrawTrianglesOptions

	// Quads and free triangles are never pending together.
	quads       int
	corners     [maxQuads * 4]ebiten.Vertex
	quadIndices [maxQuads * 6]uint32
	vertices    []ebiten.Vertex
	indices     []uint32
	joints      []joint
	path        vector.Path
}

// New returns a batch that samples its images with the given filter.
func New(filter ebiten.Filter) *Batch {
	b := &Batch{options: ebiten.DrawTrianglesOptions{
		ColorScaleMode: ebiten.ColorScaleModePremultipliedAlpha,
		Filter:         filter,
		DisableMipmaps: true,
	}}
	for i := range b.quadIndices {
		b.quadIndices[i] = uint32(i/6*4) + quadOrder()[i%6]
	}
	return b
}

func quadOrder() [6]uint32 { return [6]uint32{0, 1, 2, 1, 3, 2} }

// Begin starts a frame on target.
func (b *Batch) Begin(target *ebiten.Image) { b.target, b.source, b.Calls = target, nil, 0 }

// Quad draws q.
func (b *Batch) Quad(q *Quad) {
	cell := &b.cells[q.Cell]
	if cell.image != b.source || q.Multiply != b.multiply || b.quads == maxQuads || len(b.indices) > 0 {
		b.use(cell.image, q.Multiply)
	}
	v := (*[4]ebiten.Vertex)(b.corners[b.quads*4:])
	b.quads++
	set(&v[0], q.X, q.Y, cell.x0, cell.y0, &q.Paint)
	set(&v[1], q.X+q.UX, q.Y+q.UY, cell.x1, cell.y0, &q.Paint)
	set(&v[2], q.X+q.VX, q.Y+q.VY, cell.x0, cell.y1, &q.Paint)
	set(&v[3], q.X+q.UX+q.VX, q.Y+q.UY+q.VY, cell.x1, cell.y1, &q.Paint)
}

func set(v *ebiten.Vertex, x, y, srcX, srcY float32, p *Paint) {
	v.DstX, v.DstY, v.SrcX, v.SrcY = x, y, srcX, srcY
	v.ColorR, v.ColorG, v.ColorB, v.ColorA = p.R, p.G, p.B, p.A
}

func (b *Batch) use(source *ebiten.Image, multiply bool) {
	b.send()
	if source != b.source || multiply != b.multiply {
		b.Calls++
	}
	b.source, b.multiply = source, multiply
	b.options.Blend = blendOf(multiply)
}

// Flush draws what is pending. Call it before drawing on the target directly.
func (b *Batch) Flush() {
	b.send()
	b.source = nil
}

func (b *Batch) send() {
	// Emptied first: a source that the game has disposed of makes the call panic.
	vertices, indices := b.vertices, b.indices
	if b.quads > 0 {
		vertices, indices = b.corners[:b.quads*4], b.quadIndices[:b.quads*6]
	}
	b.quads, b.vertices, b.indices = 0, b.vertices[:0], b.indices[:0]
	if len(indices) > 0 {
		b.target.DrawTriangles32(vertices, indices, b.source, &b.options)
	}
}

func blendOf(multiply bool) ebiten.Blend {
	if !multiply {
		return ebiten.BlendSourceOver
	}
	blend := ebiten.BlendSourceOver
	blend.BlendFactorSourceRGB = ebiten.BlendFactorDestinationColor
	return blend
}
