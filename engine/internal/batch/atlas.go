package batch

import (
	"image"
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"
)

const (
	pageSize = 2048
	// maxShared is the longest side of an image that shares a page. A longer one
	// gets a page of its own size.
	maxShared = 512
	// maxCopied is the longest side that is copied at all: with its border, it
	// fits the smallest texture limit that Ebitengine supports.
	maxCopied = 4094
)

// CellID names an image in an [Atlas]. Zero is none.
type CellID int32

type cell struct {
	image          *ebiten.Image
	x0, y0, x1, y1 float32
}

// shelf is a row of a page that is filled from the left.
type shelf struct {
	page         *ebiten.Image
	x, y, height int
}

// Atlas copies images onto shared pages, so that sprites of different images
// can be drawn in one call. Each copy has its edge pixels repeated around it,
// so filtering neither shows a neighbour nor opens a seam between tiles.
type Atlas struct {
	cells   []cell
	pages   []*ebiten.Image
	shelves []shelf
	rest    shelf // the part of the newest shared page that is below its shelves
	white   CellID
}

// Add copies img as it is now.
func (a *Atlas) Add(img *ebiten.Image) CellID {
	size := img.Bounds().Size()
	if max(size.X, size.Y) > maxCopied {
		return a.Refer(img)
	}
	page, at := a.reserve(size.Add(image.Pt(2, 2)))
	inner := image.Rectangle{Max: size}.Add(at).Add(image.Pt(1, 1))
	copyWithBorder(page, inner, img)
	return a.add(page, inner)
}

// Refer draws from img itself, so that later changes to it show.
func (a *Atlas) Refer(img *ebiten.Image) CellID { return a.add(img, img.Bounds()) }

// White returns a cell of plain white.
func (a *Atlas) White() CellID {
	if a.white == 0 {
		page, at := a.reserve(image.Pt(3, 3))
		area := image.Rect(0, 0, 3, 3).Add(at)
		page.SubImage(area).(*ebiten.Image).Fill(color.White)
		a.white = a.add(page, area.Inset(1))
	}
	return a.white
}

// Reset forgets every cell and frees the pages.
func (a *Atlas) Reset() {
	for _, page := range a.pages {
		page.Deallocate()
	}
	*a = Atlas{}
}

func (a *Atlas) add(img *ebiten.Image, r image.Rectangle) CellID {
	if len(a.cells) == 0 {
		a.cells = append(a.cells, cell{})
	}
	a.cells = append(a.cells, cell{img, float32(r.Min.X), float32(r.Min.Y), float32(r.Max.X), float32(r.Max.Y)})
	return CellID(len(a.cells) - 1)
}

func (a *Atlas) reserve(size image.Point) (*ebiten.Image, image.Point) {
	if max(size.X, size.Y) > maxShared+2 {
		return a.newPage(size), image.Point{}
	}
	s := a.shelfFor(size)
	s.x += size.X
	return s.page, image.Pt(s.x-size.X, s.y)
}

func (a *Atlas) shelfFor(size image.Point) *shelf {
	height := (size.Y + 7) &^ 7
	for i := len(a.shelves) - 1; i >= 0; i-- {
		if s := &a.shelves[i]; s.height >= height && s.height < 2*height && s.x+size.X <= pageSize {
			return s
		}
	}
	if a.rest.height < height {
		a.rest = shelf{page: a.newPage(image.Pt(pageSize, pageSize)), height: pageSize}
	}
	a.shelves = append(a.shelves, shelf{page: a.rest.page, y: a.rest.y, height: height})
	a.rest.y += height
	a.rest.height -= height
	return &a.shelves[len(a.shelves)-1]
}

func (a *Atlas) newPage(size image.Point) *ebiten.Image {
	page := ebiten.NewImageWithOptions(image.Rectangle{Max: size}, &ebiten.NewImageOptions{Unmanaged: true})
	a.pages = append(a.pages, page)
	return page
}

// copyWithBorder draws img on inner, and its outermost pixels once more around
// that, as nine quads.
func copyWithBorder(page *ebiten.Image, inner image.Rectangle, img *ebiten.Image) {
	type span struct{ dst, src, length int }
	spans := func(dst, src, length int) [3]span {
		return [3]span{{dst - 1, src, 1}, {dst, src, length}, {dst + length, src + length - 1, 1}}
	}
	var vertices []ebiten.Vertex
	var indices []uint32
	for _, y := range spans(inner.Min.Y, img.Bounds().Min.Y, inner.Dy()) {
		for _, x := range spans(inner.Min.X, img.Bounds().Min.X, inner.Dx()) {
			for _, i := range quadOrder() {
				indices = append(indices, uint32(len(vertices))+i)
			}
			for corner := range 4 {
				dx, dy := corner%2*x.length, corner/2*y.length
				var v ebiten.Vertex
				set(&v, float32(x.dst+dx), float32(y.dst+dy), float32(x.src+dx), float32(y.src+dy), &Paint{1, 1, 1, 1})
				vertices = append(vertices, v)
			}
		}
	}
	page.DrawTriangles32(vertices, indices, img, nil)
}
