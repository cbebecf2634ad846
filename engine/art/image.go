package art

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	_ "image/gif" // these three register their formats
	_ "image/jpeg"
	_ "image/png"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/systems/asset"
)

// MaxImageSize is the greatest width and height of an image, in pixels. A file
// past it is refused before it is decoded.
const MaxImageSize = 8192

// Image returns the named PNG, JPEG or GIF file, an image given to [SetImage], or
// the whole image of a sheet.
func Image(w *ecs.World, name string) (*ebiten.Image, error) {
	atlas, err := Sheet(w, name)
	return atlas.Image, err
}

// SetImage names an image that the game made, so that sprites and [Image] can
// use it like a file. Frames are rectangles within its bounds; with none, the
// whole image is the only frame. An *ebiten.Image is used as it is, so drawing
// on it shows at once, and any other kind is copied. A save does not hold the
// image: call SetImage in a module's setup or in a Load system.
//
// It panics if the image is nil, empty or too large, or a frame lies outside it.
func SetImage(w *ecs.World, name string, img image.Image, frames ...image.Rectangle) {
	if img == nil {
		panic(fmt.Errorf("art: SetImage %q: the image is nil", name))
	}
	atlas, err := newAtlas(img, frames)
	if err != nil {
		panic(fmt.Errorf("art: SetImage %q: %w", name, err))
	}
	asset.Put(w, name, atlas)
}

func decodeImage(data []byte) (image.Image, error) {
	config, format, err := image.DecodeConfig(bytes.NewReader(data))
	switch {
	case len(data) == 0:
		return nil, errors.New("the file is empty")
	case errors.Is(err, image.ErrFormat):
		return nil, errors.New("it is not a PNG, JPEG or GIF image; export it as PNG")
	case err == nil:
		if err := checkSize(config.Width, config.Height); err != nil {
			return nil, err
		}
		var img image.Image
		if img, _, err = image.Decode(bytes.NewReader(data)); err == nil {
			return img, nil
		}
	}
	return nil, fmt.Errorf("the %s image is damaged or cut short (%w); export it again", format, err)
}

func checkSize(width, height int) error {
	if width < 1 || height < 1 || width > MaxImageSize || height > MaxImageSize {
		return fmt.Errorf("the image is %d×%d pixels, and each side must be from 1 to %d; resize or split it", width, height, MaxImageSize)
	}
	return nil
}
