package engine

import (
	"image"
	"image/color"
	"image/draw"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/engine/art"
)

var (
	black, white     = components.RGB(0), components.RGB(0xffffff)
	red, green, blue = components.RGB(0xff0000), components.RGB(0x00ff00), components.RGB(0x0000ff)
)

func at(x, y float64) components.Position { return components.Position{X: x, Y: y} }

// stripes is an image of 8 by 8 pixels per colour, side by side.
func stripes(colours ...color.Color) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, 8*len(colours), 8))
	for i, c := range colours {
		draw.Draw(img, image.Rect(8*i, 0, 8*i+8, 8), image.NewUniform(c), image.Point{}, draw.Src)
	}
	return img
}

// studio is a game of 64 by 64 with a few images, whose first scene is given.
type studio struct {
	*Game
	t *testing.T
	w *ecs.World
}

func newStudio(t *testing.T, first Scene, others ...Scene) studio {
	needDisplay(t)
	first.Name = "studio"
	g := newGame(t, Config{Width: 64, Height: 64, Scenes: append([]Scene{first}, others...)})
	w := g.World()
	art.SetImage(w, "white", stripes(white))
	art.SetImage(w, "red", stripes(red))
	art.SetImage(w, "blue", stripes(blue))
	art.SetImage(w, "flag", stripes(red, blue))
	art.SetImage(w, "sheet", stripes(red, green, blue), image.Rect(0, 0, 8, 8), image.Rect(8, 0, 16, 8), image.Rect(16, 0, 24, 8))
	return studio{g, t, w}
}

func (s studio) step() { s.t.Helper(); must(s.t, s.Step()) }

func (s studio) shoot() picture { return s.shootAt(64, 64, 1) }

// shootAt draws a frame of the given size, a share of the way between two ticks.
func (s studio) shootAt(width, height int, share float64) picture {
	screen := ebiten.NewImage(width, height)
	defer screen.Deallocate()
	s.render(screen, share)
	shot := image.NewRGBA(screen.Bounds())
	screen.ReadPixels(shot.Pix)
	return picture{s.t, shot}
}

type picture struct {
	t *testing.T
	image.Image
}

func (p picture) is(want color.Color, x, y int) bool {
	const tolerance = 6 << 8
	near := func(a, b uint32) bool { return max(a, b)-min(a, b) <= tolerance }
	r, g, b, _ := p.At(x, y).RGBA()
	wr, wg, wb, _ := want.RGBA()
	return near(r, wr) && near(g, wg) && near(b, wb)
}

// want checks the colour at points given as x, y, x, y and so on.
func (p picture) want(c color.Color, xys ...int) picture {
	p.t.Helper()
	for i := 0; i < len(xys); i += 2 {
		if x, y := xys[i], xys[i+1]; !p.is(c, x, y) {
			p.t.Errorf("the pixel at (%d, %d) is %v, want %v", x, y, p.At(x, y), color.RGBAModel.Convert(c))
		}
	}
	return p
}

// extent returns the bounds and the number of the pixels of a colour.
func (p picture) extent(c color.Color) (bounds image.Rectangle, count int) {
	for y := range p.Bounds().Dy() {
		for x := range p.Bounds().Dx() {
			if p.is(c, x, y) {
				bounds, count = bounds.Union(image.Rect(x, y, x+1, y+1)), count+1
			}
		}
	}
	return bounds, count
}

// wantBox checks that a colour fills a rectangle and is nowhere else.
func (p picture) wantBox(c color.Color, x0, y0, x1, y1 int) picture {
	p.t.Helper()
	want := image.Rect(x0, y0, x1, y1)
	if got, count := p.extent(c); got != want || count != want.Dx()*want.Dy() {
		p.t.Errorf("%v covers %d pixels of %v, want all of %v", c, count, got, want)
	}
	return p
}
