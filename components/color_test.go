package components_test

import (
	"image/color"
	"testing"
	"unsafe"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/internal/kittest"
)

func TestUnsetColourIsWhiteAndFadedBlackIsNot(t *testing.T) {
	white, black := components.RGB(0xffffff), components.RGB(0)
	kittest.Equal(t, components.Color{}.OrWhite(), white)
	kittest.Equal(t, components.Color{}.Lerp(black, 0.5), components.Color{R: 0.5, G: 0.5, B: 0.5, A: 1})
	for _, gone := range []components.Color{
		black.WithAlpha(0),
		black.Lerp(black.WithAlpha(0), 1),
		components.ColorOf(color.Transparent),
	} {
		kittest.Equal(t, gone.OrWhite().A, 0)
	}
}

func TestColoursConvertToAndFromTheStandardLibrary(t *testing.T) {
	for _, c := range []color.Color{color.NRGBA{200, 100, 50, 255}, color.RGBA{64, 32, 0, 128}, color.Black} {
		kittest.Equal(t, color.RGBAModel.Convert(components.ColorOf(c)), color.RGBAModel.Convert(c))
	}
	kittest.Equal[color.Color](t, color.RGBAModel.Convert(components.Color{R: 3, G: -1, A: 1}), color.RGBA{255, 0, 0, 255})
}

func TestSpriteIsSmallEnoughToBeStoredInRuns(t *testing.T) {
	if size := unsafe.Sizeof(components.Sprite{}); size > 128 {
		t.Errorf("a Sprite takes %d bytes", size)
	}
}

func TestMakingColoursAllocatesNothing(t *testing.T) {
	var hex uint32
	var c components.Color
	kittest.AllocatesNothing(t, func() {
		hex += 0x010203
		c = components.RGB(hex).WithAlpha(0.5).Lerp(c, 0.5)
	})
}
