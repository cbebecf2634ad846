package art

import (
	"errors"
	"fmt"
	"image"
	"path"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/systems/asset"
)

// MaxFrames is the greatest number of frames in a sheet.
const MaxFrames = 1 << 16

// An Atlas is an image and the frames cut from it.
type Atlas struct {
	Image  *ebiten.Image
	Frames []*ebiten.Image // sub-images of Image; there is at least one
	Live   bool            // Image is the game's own, from [SetImage], and may be drawn on at any time
}

// Sheet returns the named image with its frames. An image file has one frame. A
// name that ends in ".json" is a sheet, which names an image beside it and cuts
// it into a grid, row by row:
//
//	{"image": "ship.png", "width": 16, "height": 16, "margin": 0, "spacing": 0, "count": 6}
//
// The last three fields are optional. Or it lists the frames:
//
//	{"image": "ship.png", "frames": [{"x": 0, "y": 0, "width": 16, "height": 24}]}
func Sheet(w *ecs.World, name string) (Atlas, error) { return asset.Get(w, name, loadAtlas) }

type sheetFile struct {
	Image   string `json:"image"`
	Width   int16  `json:"width"`
	Height  int16  `json:"height"`
	Margin  int16  `json:"margin"`
	Spacing int16  `json:"spacing"`
	Count   int    `json:"count"`
	Frames  []struct {
		X      int16 `json:"x"`
		Y      int16 `json:"y"`
		Width  int16 `json:"width"`
		Height int16 `json:"height"`
	} `json:"frames"`
}

func loadAtlas(f *asset.File) (Atlas, error) {
	if !strings.EqualFold(path.Ext(f.Name), ".json") {
		img, err := decodeImage(f.Data)
		if err != nil {
			return Atlas{}, err
		}
		return newAtlas(img, nil)
	}
	var sheet sheetFile
	if err := f.JSON(&sheet); err != nil {
		return Atlas{}, err
	}
	if sheet.Image == "" {
		return Atlas{}, errors.New(`field "image" is missing; name the sheet's picture there`)
	}
	picture, err := f.Open(sheet.Image)
	if err != nil {
		return Atlas{}, err
	}
	img, err := decodeImage(picture.Data)
	if err != nil {
		return Atlas{}, fmt.Errorf("%s: %w", picture.Name, err)
	}
	frames, err := sheet.cut(img.Bounds().Size())
	if err != nil {
		return Atlas{}, err
	}
	return newAtlas(img, frames)
}

func (s *sheetFile) cut(size image.Point) (frames []image.Rectangle, err error) {
	if len(s.Frames) == 0 {
		return s.grid(size)
	}
	if s.Width != 0 || s.Height != 0 || s.Margin != 0 || s.Spacing != 0 || s.Count != 0 {
		return nil, errors.New(`the sheet has both "frames" and the fields of a grid; keep one of the two`)
	}
	for _, f := range s.Frames {
		at := image.Pt(int(f.X), int(f.Y))
		frames = append(frames, image.Rectangle{Min: at, Max: at.Add(image.Pt(int(f.Width), int(f.Height)))})
	}
	return frames, nil
}

func (s *sheetFile) grid(size image.Point) ([]image.Rectangle, error) {
	if s.Width < 1 || s.Height < 1 {
		return nil, errors.New(`the sheet needs a frame's "width" and "height", above 0, or a list of "frames"`)
	}
	if s.Margin < 0 || s.Spacing < 0 || s.Count < 0 {
		return nil, errors.New(`the sheet's "margin", "spacing" and "count" cannot be negative`)
	}
	cell, margin, spacing := image.Pt(int(s.Width), int(s.Height)), int(s.Margin), int(s.Spacing)
	columns := max(size.X-margin+spacing, 0) / (cell.X + spacing)
	rows := max(size.Y-margin+spacing, 0) / (cell.Y + spacing)
	count := columns * rows
	if count == 0 || s.Count > count {
		return nil, fmt.Errorf("the %d×%d image holds %d frames of %d×%d, and the sheet needs %d; correct the sizes or the count",
			size.X, size.Y, count, cell.X, cell.Y, max(s.Count, 1))
	}
	if s.Count > 0 {
		count = s.Count
	}
	if err := checkCount(count); err != nil {
		return nil, err
	}
	frames := make([]image.Rectangle, count)
	for i := range frames {
		at := image.Pt(margin+i%columns*(cell.X+spacing), margin+i/columns*(cell.Y+spacing))
		frames[i] = image.Rectangle{Min: at, Max: at.Add(cell)}
	}
	return frames, nil
}

func checkCount(frames int) error {
	if frames > MaxFrames {
		return fmt.Errorf("the sheet has %d frames, over the limit of %d; use larger frames or split it", frames, MaxFrames)
	}
	return nil
}

func newAtlas(img image.Image, frames []image.Rectangle) (Atlas, error) {
	bounds := img.Bounds()
	if err := errors.Join(checkSize(bounds.Dx(), bounds.Dy()), checkCount(len(frames))); err != nil {
		return Atlas{}, err
	}
	for i, r := range frames {
		if r.Empty() || !r.In(bounds) {
			return Atlas{}, fmt.Errorf("frame %d, %v, is empty or reaches outside the image, %v; correct its place or size", i, r, bounds)
		}
	}
	whole, live := img.(*ebiten.Image)
	var origin image.Point
	if !live {
		whole, origin = ebiten.NewImageFromImage(img), bounds.Min
	}
	if len(frames) == 0 {
		return Atlas{whole, []*ebiten.Image{whole}, live}, nil
	}
	atlas := Atlas{whole, make([]*ebiten.Image, len(frames)), live}
	for i, r := range frames {
		atlas.Frames[i] = whole.SubImage(r.Sub(origin)).(*ebiten.Image)
	}
	return atlas, nil
}
