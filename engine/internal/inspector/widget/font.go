package widget

import (
	"bytes"
	"math"
	"strings"
	"unicode"

	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"golang.org/x/image/font/gofont/goregular"
)

// font measures text by adding up its runes, which is exact for Go Regular and
// spares shaping what will be cut off.
type font struct {
	face     text.GoTextFace
	scale    float64
	advances map[rune]float64 // in units
}

func (f *font) resize(scale float64) {
	if f.face.Source == nil {
		source, err := text.NewGoTextFaceSource(bytes.NewReader(goregular.TTF))
		if err != nil {
			panic(err) // the font is part of the program
		}
		f.face.Source = source
	}
	if scale != f.scale {
		f.scale, f.face.Size, f.advances = scale, fontSize*scale, map[rune]float64{}
	}
}

// visible keeps a text on its line.
func visible(r rune) rune {
	switch {
	case r == '\n':
		return '¶'
	case unicode.IsControl(r), unicode.In(r, unicode.Zl, unicode.Zp):
		return ' '
	}
	return r
}

func (f *font) advance(r rune) float64 {
	width, ok := f.advances[r]
	if !ok {
		width, _ = text.Measure(string(visible(r)), &f.face, 0)
		width = max(width/f.scale, 1) // so that a line holds only so many
		f.advances[r] = width
	}
	return width
}

// prefix returns the length and the width of the longest start of s that fits.
func (f *font) prefix(s string, room float64) (length int, width float64) {
	for i, r := range s {
		next := width + f.advance(r)
		if next > room {
			return i, width
		}
		width = next
	}
	return len(s), width
}

func (f *font) width(s string) int {
	_, width := f.prefix(s, math.MaxInt16)
	return int(math.Ceil(width))
}

// fit returns s, cut short with an ellipsis if it must be, and its width.
func (f *font) fit(s string, room int) (string, int) {
	n, width := f.prefix(s, float64(room))
	if n < len(s) {
		if n, width = f.prefix(s, float64(room)-f.advance('…')); n == 0 {
			return "", 0
		}
		s, width = s[:n]+"…", width+f.advance('…')
	}
	return strings.Map(visible, s), int(math.Ceil(width))
}

// maxLines bounds one wrapped text.
const maxLines = 400

func (f *font) wrap(s string, room int) (lines []string) {
	for line := range strings.SplitSeq(s, "\n") {
		for line != "" && len(lines) < maxLines {
			n, _ := f.prefix(line, float64(max(room, 4*fontSize)))
			if gap := strings.LastIndexAny(line[:n], " /"); n < len(line) && gap > 0 {
				n = gap + 1
			}
			lines, line = append(lines, line[:n]), line[n:]
		}
	}
	return lines
}
