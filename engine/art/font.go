package art

import (
	"bytes"
	"fmt"

	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/systems/asset"
)

// Font returns the named TrueType or OpenType file, or the first font of a
// collection. The empty name is the default font, Go Regular.
func Font(w *ecs.World, name string) (*text.GoTextFaceSource, error) {
	if name == "" {
		return asset.Once(w, defaultFontName, func() (*text.GoTextFaceSource, error) { return parseFont(goregular.TTF) })
	}
	return asset.Get(w, name, func(f *asset.File) (*text.GoTextFaceSource, error) { return parseFont(f.Data) })
}

const defaultFontName = "(default font)"

func parseFont(data []byte) (*text.GoTextFaceSource, error) {
	fonts, err := text.NewGoTextFaceSourcesFromCollection(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("it is not a TrueType or OpenType font, or it is damaged (%w)", err)
	}
	return fonts[0], nil
}
