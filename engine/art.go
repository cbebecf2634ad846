package engine

import (
	"fmt"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/engine/art"
	"github.com/tendon/tendon/engine/internal/batch"
)

// frame is one picture of a sheet. It enters the atlas when it is first seen.
type frame struct {
	size    components.Vec2
	cell    batch.CellID
	image   *ebiten.Image // nil for a plain square
	live    bool          // the game may draw on it, so it is not copied
	missing bool
}

type sheet struct {
	name   string
	frames []frame
}

// artCache binds the names in components to what the asset library holds.
type artCache struct {
	game    *Game
	version uint64
	sheets  []sheet // the first is the plain white square, named ""
	byName  map[string]int32
	fonts   map[string]*text.GoTextFaceSource
	standIn frame // for an image or a frame that does not exist
}

// refresh forgets everything once an asset has changed. It is never called
// during a frame, since cells must last until the frame has been drawn.
func (a *artCache) refresh() {
	version := a.game.assets.Version()
	if a.sheets != nil && version == a.version {
		return
	}
	a.game.canvas.batch.Reset()
	*a = artCache{
		game:    a.game,
		version: version,
		sheets:  []sheet{{frames: []frame{{size: components.V(1, 1)}}}},
		byName:  map[string]int32{"": 0},
		fonts:   map[string]*text.GoTextFaceSource{},
		standIn: frame{size: components.V(16, 16), missing: true},
	}
}

// sheetNamed returns an index into sheets. A sheet that fails to load has no
// frames, and the library reports why.
func (a *artCache) sheetNamed(w *ecs.World, name string) int32 {
	if i, ok := a.byName[name]; ok {
		return i
	}
	s := sheet{name: name}
	if loaded, err := art.Sheet(w, name); err == nil {
		for _, img := range loaded.Frames {
			size := img.Bounds().Size()
			s.frames = append(s.frames, frame{size: components.V(float64(size.X), float64(size.Y)), image: img, live: loaded.Live})
		}
	}
	a.byName[name] = int32(len(a.sheets))
	a.sheets = append(a.sheets, s)
	return a.byName[name]
}

func (a *artCache) frame(sheet int32, n int) *frame {
	if frames := a.sheets[sheet].frames; uint(n) < uint(len(frames)) {
		return &frames[n]
	}
	return a.noFrame(&a.sheets[sheet], n)
}

func (a *artCache) noFrame(s *sheet, n int) *frame {
	if len(s.frames) > 0 && !a.game.notices.repeats(s.name, a.game.ticks) {
		a.game.reportAt(s.name, fmt.Errorf("engine: a sprite asks for frame %d of %q; use 0 to %d", n, s.name, len(s.frames)-1))
	}
	return &a.standIn
}

func (f *frame) pack(atlas *batch.Atlas) {
	switch {
	case f.image == nil:
		f.cell = atlas.White()
	case f.live:
		f.cell = atlas.Refer(f.image)
	default:
		f.cell = atlas.Add(f.image)
	}
}

// font falls back on the built-in font, and the library reports why.
func (a *artCache) font(w *ecs.World, name string) *text.GoTextFaceSource {
	font, ok := a.fonts[name]
	if !ok {
		var err error
		if font, err = art.Font(w, name); err != nil && name != "" {
			font = a.font(w, "")
		}
		a.fonts[name] = font
	}
	return font
}
