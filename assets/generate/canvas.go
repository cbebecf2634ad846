package main

import (
	"image"
	"image/color"
	"math"

	"golang.org/x/image/vector"
)

// A canvas is a picture being painted. What crosses its left or right edge comes back at the other, so scenery tiles.
type canvas struct {
	w, h int
	zoom float64 // pixels per unit of the shapes drawn on it
	pix  []colour
}

// A paint gives the colour at a place.
type paint func(x, y float64) colour

func newCanvas(w, h int) *canvas { return &canvas{w, h, 1, make([]colour, w*h)} }

func flat(c colour) paint { return func(_, _ float64) colour { return c } }

func (c *canvas) at(x, y int) *colour { return &c.pix[min(max(y, 0), c.h-1)*c.w+(x%c.w+c.w)%c.w] }

// each replaces every pixel with what f makes of it.
func (c *canvas) each(f func(x, y float64, old colour) colour) *canvas {
	for i, old := range c.pix {
		c.pix[i] = f((float64(i%c.w)+.5)/c.zoom, (float64(i/c.w)+.5)/c.zoom, old)
	}
	return c
}

// wash paints over the whole canvas.
func (c *canvas) wash(p paint) *canvas {
	return c.each(func(x, y float64, old colour) colour { return p(x, y).over(old) })
}

// cover returns how much of each pixel the shape covers.
func (c *canvas) cover(s shape) *image.Alpha {
	lo, hi := s.bounds()
	box := image.Rect(int(lo.x*c.zoom)-1, int(lo.y*c.zoom)-1, int(hi.x*c.zoom)+2, int(hi.y*c.zoom)+2)
	r := vector.NewRasterizer(box.Dx(), box.Dy())
	for _, outline := range s {
		pen := r.MoveTo
		for _, p := range outline {
			pen(float32(p.x*c.zoom-float64(box.Min.X)), float32(p.y*c.zoom-float64(box.Min.Y)))
			pen = r.LineTo
		}
		r.ClosePath()
	}
	mask := image.NewAlpha(box)
	r.Draw(mask, box, image.Opaque, image.Point{})
	return mask
}

// columns calls f for each pixel of the shape, with its place from the top (0) to the bottom (1) of its column.
func (c *canvas) columns(s shape, f func(x, y, down float64, old colour) colour) {
	mask := c.cover(s)
	for x := mask.Rect.Min.X; x < mask.Rect.Max.X; x++ {
		height, above := 0.0, 0.0
		for y := mask.Rect.Min.Y; y < mask.Rect.Max.Y; y++ {
			height += float64(mask.AlphaAt(x, y).A) / 255
		}
		for y := mask.Rect.Min.Y; y < mask.Rect.Max.Y; y++ {
			part := float64(mask.AlphaAt(x, y).A) / 255
			if part > 0 && y >= 0 && y < c.h {
				p := c.at(x, y)
				*p = p.mix(f((float64(x)+.5)/c.zoom, (float64(y)+.5)/c.zoom, (above+part/2)/height, *p), part)
			}
			above += part
		}
	}
}

func (c *canvas) paint(s shape, p paint) {
	c.columns(s, func(x, y, _ float64, old colour) colour { return p(x, y).over(old) })
}

func (c *canvas) fill(s shape, with colour) { c.paint(s, flat(with)) }

// stain colours only what is painted already.
func (c *canvas) stain(s shape, with colour) {
	c.columns(s, func(_, _, _ float64, old colour) colour { return with.fade(old.a).plus(old.fade(1 - with.a)) })
}

// lamp adds a soft round light.
func (c *canvas) lamp(x, y, radius float64, light colour) {
	c.paint(rect(x-2.5*radius, y-2.5*radius, 5*radius, 5*radius), func(px, py float64) colour {
		return light.fade(bell(math.Hypot(px-x, py-y), radius))
	})
}

// stamp paints another canvas over this one, with its top left corner at x, y.
func (c *canvas) stamp(top *canvas, x, y int) *canvas {
	for i, p := range top.pix {
		under := c.at(x+i%top.w, y+i/top.w)
		*under = p.over(*under)
	}
	return c
}

// blurred returns a copy that is out of focus by about r pixels.
func (c *canvas) blurred(r int) *canvas {
	for pass := range 4 {
		out, dx, dy := newCanvas(c.w, c.h), pass%2, 1-pass%2
		for i := range out.pix {
			for k := -r; k <= r; k++ {
				out.pix[i] = out.pix[i].plus(c.at(i%c.w+k*dx, i/c.w+k*dy).fade(1 / float64(2*r+1)))
			}
		}
		c = out
	}
	return c
}

// shadow returns a soft dark outline, which sets a picture off from a bright sky.
func (c *canvas) shadow(r int) *canvas {
	return c.blurred(r).each(func(_, _ float64, old colour) colour { return hex(ink).fade(step(.1, .7, old.a) * .7) })
}

// sprite draws at four times the size and scales down, for clean edges and fine detail.
func sprite(w, h int, draw func(c *canvas)) *canvas {
	const zoom = 4
	big, small := newCanvas(w*zoom, h*zoom), newCanvas(w, h)
	big.zoom = zoom
	draw(big)
	for i, p := range big.pix {
		q := small.at(i%big.w/zoom, i/big.w/zoom)
		*q = q.plus(p.fade(1.0 / (zoom * zoom)))
	}
	return small
}

// sheet lays frames of one size out in a row.
func sheet(frames ...*canvas) *canvas {
	c := newCanvas(frames[0].w*len(frames), frames[0].h)
	for i, f := range frames {
		c.stamp(f, i*f.w, 0)
	}
	return c
}

func (c *canvas) image() *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, c.w, c.h))
	level := func(v float64) uint8 { return uint8(math.Round(clamp(v) * 255)) }
	for i, p := range c.pix {
		if level(p.a) > 0 {
			img.SetNRGBA(i%c.w, i/c.w, color.NRGBA{level(p.r / p.a), level(p.g / p.a), level(p.b / p.a), level(p.a)})
		}
	}
	return img
}
