package art_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/gif"
	"image/jpeg"
	"image/png"
	"log/slog"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/hajimehoshi/ebiten/v2"
	"golang.org/x/image/font/gofont/gomono"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/engine/art"
	"github.com/tendon/tendon/internal/race"
	"github.com/tendon/tendon/systems/asset"
)

func TestMain(m *testing.M) {
	slog.SetDefault(slog.New(slog.DiscardHandler))
	m.Run()
}

func worldWith(files map[string]string) *ecs.World {
	fsys := fstest.MapFS{}
	for name, data := range files {
		fsys[name] = &fstest.MapFile{Data: []byte(data)}
	}
	w := ecs.NewWorld()
	asset.NewLibrary(fsys).Attach(w)
	return w
}

func blankPNG(width, height int) string {
	var b bytes.Buffer
	_ = png.Encode(&b, image.NewNRGBA(image.Rect(0, 0, width, height)))
	return b.String()
}

func bounds(frames []*ebiten.Image) (all []image.Rectangle) {
	for _, f := range frames {
		all = append(all, f.Bounds())
	}
	return all
}

func wantError(t *testing.T, err error, name, cause string) {
	t.Helper()
	if err == nil || !strings.HasPrefix(err.Error(), "asset: "+name+": ") || !strings.Contains(err.Error(), cause) {
		t.Errorf("got %v, want an error for %s with %q", err, name, cause)
	}
}

func TestAnImageIsKnownByItsContent(t *testing.T) {
	var j, g bytes.Buffer
	blank := image.NewRGBA(image.Rect(0, 0, 5, 3))
	if jpeg.Encode(&j, blank, nil) != nil || gif.Encode(&g, blank, nil) != nil {
		t.Fatal("cannot make the files")
	}
	for _, data := range []string{blankPNG(5, 3), j.String(), g.String()} {
		atlas, err := art.Sheet(worldWith(map[string]string{"a.png": data}), "a.png")
		if err != nil || atlas.Live || !slices.Equal(bounds(atlas.Frames), []image.Rectangle{blank.Rect}) {
			t.Errorf("%q: got %+v, %v", data[:4], atlas, err)
		}
	}
}

func TestABadImageNamesItsCause(t *testing.T) {
	good := blankPNG(40, 40)
	// Only a header, so that decoding it would give another error.
	huge := []byte(good[:33])
	binary.BigEndian.PutUint32(huge[16:], 60000)
	binary.BigEndian.PutUint32(huge[29:], crc32.ChecksumIEEE(huge[12:29]))
	for data, cause := range map[string]string{
		"":                          "the file is empty",
		"<html>":                    "not a PNG, JPEG or GIF",
		good[:20]:                   "damaged or cut short",
		good[:len(good)-20]:         "damaged or cut short",
		good[:45] + "x" + good[46:]: "damaged or cut short",
		string(huge):                "60000×40 pixels, and each side must be from 1 to 8192",
	} {
		_, err := art.Image(worldWith(map[string]string{"a.png": data}), "a.png")
		wantError(t, err, "a.png", cause)
	}
}

func sheetOf(fields string) ([]*ebiten.Image, error) {
	atlas, err := art.Sheet(worldWith(map[string]string{
		"art/s.json": "{" + fields + "}", "art/s.png": blankPNG(11, 9), "art/big.png": blankPNG(300, 300), "art/bad.png": "x",
	}), "art/s.json")
	return atlas.Frames, err
}

func TestASheetIsCutAsItSays(t *testing.T) {
	r := image.Rect
	for fields, want := range map[string][]image.Rectangle{
		`"width": 5, "height": 4`:                            {r(0, 0, 5, 4), r(5, 0, 10, 4), r(0, 4, 5, 8), r(5, 4, 10, 8)},
		`"width": 5, "height": 4, "count": 1`:                {r(0, 0, 5, 4)},
		`"width": 4, "height": 7, "margin": 1, "spacing": 1`: {r(1, 1, 5, 8), r(6, 1, 10, 8)},
		`"frames": [{"x": 2, "width": 9, "height": 1}]`:      {r(2, 0, 11, 1)},
	} {
		if frames, err := sheetOf(`"image": "s.png", ` + fields); err != nil || !slices.Equal(bounds(frames), want) {
			t.Errorf("%s: got %v, %v", fields, bounds(frames), err)
		}
	}
}

func TestABadSheetNamesItsCause(t *testing.T) {
	for fields, cause := range map[string]string{
		`"width": 1, "height": 1`:  `"image" is missing`,
		`"image": "S.png"`:         `art/S.png: file does not exist; letter case counts`,
		`"image": "../../s.png"`:   "not a path inside",
		`"image": "bad.png"`:       "art/bad.png: it is not a PNG",
		`"image": "s.png"`:         `needs a frame's "width" and "height"`,
		`"image": "s.png", "w": 1`: `unknown field "w"`,

		`"image": "s.png", "width": 12, "height": 1`:                        "holds 0 frames",
		`"image": "s.png", "width": 5, "height": 4, "count": 5`:             "holds 4 frames",
		`"image": "s.png", "width": 5, "height": 4, "spacing": -5`:          "cannot be negative",
		`"image": "s.png", "width": 5, "frames": [{}]`:                      "keep one of the two",
		`"image": "s.png", "frames": [{"x": 9, "width": 3, "height": 1}]`:   "frame 0",
		`"image": "s.png", "frames": [{"x": 5, "width": -3, "height": -1}]`: "frame 0",
		`"image": "big.png", "width": 1, "height": 1`:                       "90000 frames, over the limit",
	} {
		_, err := sheetOf(fields)
		wantError(t, err, "art/s.json", cause)
	}
}

func TestARunTimeImageIsCopiedUnlessItIsEbitengines(t *testing.T) {
	w, own := ecs.NewWorld(), ebiten.NewImage(4, 4)
	art.SetImage(w, "own", own)
	if atlas := asset.Must(art.Sheet(w, "own")); atlas.Image != own || !atlas.Live {
		t.Errorf("got %+v", atlas)
	}
	art.SetImage(w, "copy", image.NewRGBA(image.Rect(10, 10, 14, 14)), image.Rect(12, 10, 14, 14))
	if atlas := asset.Must(art.Sheet(w, "copy")); atlas.Live || atlas.Frames[0].Bounds() != image.Rect(2, 0, 4, 4) {
		t.Errorf("got %v", bounds(atlas.Frames))
	}
	defer func() {
		if err, _ := recover().(error); err == nil || !strings.Contains(err.Error(), `SetImage "bad": frame 0`) {
			t.Errorf("got %v", err)
		}
	}()
	art.SetImage(w, "bad", own, image.Rect(0, 0, 5, 5))
}

func TestFontsLoadOrNameTheirCause(t *testing.T) {
	w := worldWith(map[string]string{"mono.ttf": string(gomono.TTF), "cut.ttf": string(gomono.TTF[:900]), "empty.ttf": ""})
	for name, family := range map[string]string{"": "Go", "mono.ttf": "Go Mono"} {
		if font, err := art.Font(w, name); err != nil || font.Metadata().Family != family {
			t.Errorf("%q: got %v", name, err)
		}
	}
	for _, name := range []string{"cut.ttf", "empty.ttf"} {
		_, err := art.Font(w, name)
		wantError(t, err, name, "not a TrueType or OpenType font, or it is damaged")
	}
}

func TestCachedArtAllocatesNothing(t *testing.T) {
	if race.Enabled {
		t.Skip("the race detector allocates")
	}
	w := worldWith(map[string]string{"a.png": blankPNG(1, 1)})
	if n := testing.AllocsPerRun(10, func() { asset.Must(art.Sheet(w, "a.png")); asset.Must(art.Font(w, "")) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
