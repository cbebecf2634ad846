package widget

import "image/color"

// Color is 0xRRGGBBAA, with straight alpha.
type Color uint32

// The palette.
const (
	Ground Color = 0x12161ff7
	Raised Color = 0x1e2532ff
	Well   Color = 0x0a0d13ff
	Rule   Color = 0x323c4eff
	Hover  Color = 0xffffff12
	Chosen Color = 0x24507fff

	Ink   Color = 0xe4e9f1ff
	Faint Color = 0x8e9bb0ff
	Blue  Color = 0x6cb6ffff
	Green Color = 0x7ddc9aff
	Amber Color = 0xf4bd62ff
	Red   Color = 0xff8080ff
)

// Sizes, in units.
const (
	Row = 20 // the height of a line
	Pad = 8  // the margin beside text

	fontSize = 13
)

// RGBA makes c a color.Color.
func (c Color) RGBA() (r, g, b, a uint32) {
	return color.NRGBA{uint8(c >> 24), uint8(c >> 16), uint8(c >> 8), uint8(c)}.RGBA()
}

// Alpha returns c with another opacity.
func (c Color) Alpha(a uint8) Color { return c&^0xff | Color(a) }
