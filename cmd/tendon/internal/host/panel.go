package main

import (
	"bytes"
	"image/color"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"
	"golang.org/x/image/font/gofont/gomono"

	"github.com/tendon/tendon/cmd/tendon/internal/reload"
)

// In device-independent pixels.
const (
	fontSize   = 14
	lineHeight = 19
	margin     = 10
)

// panel draws the status over the game.
type panel struct {
	face text.GoTextFace
}

func (p *panel) draw(screen *ebiten.Image, status reload.Status) {
	if status == (reload.Status{}) {
		return
	}
	if p.face.Source == nil {
		source, err := text.NewGoTextFaceSource(bytes.NewReader(gomono.TTF))
		if err != nil {
			panic(err) // the font is part of the program
		}
		p.face.Source = source
	}
	k := density()
	p.face.Size = fontSize * k
	width, height := float64(screen.Bounds().Dx()), float64(screen.Bounds().Dy())

	if problem := status.Problem; problem.Title != "" {
		columns := max(int((width-2*margin*k)/text.AdvanceAt("m", 1, &p.face)), 1)
		rows := max(int(0.7*height/(lineHeight*k))-4, 1)
		lines := slices.Concat(wrap(problem.Title, columns, 2), wrap(problem.Detail, columns, rows), wrap(problem.Advice, columns, 3))
		p.box(screen, 0, 0, width, lines, color.NRGBA{0x50, 0x0c, 0x10, 0xf0})
	}
	if status.Building {
		const label = "building…"
		w := text.AdvanceAt(label, len(label), &p.face) + 2*margin*k
		p.box(screen, width-w, height-(lineHeight+2*margin)*k, w, []string{label}, color.NRGBA{0x10, 0x14, 0x20, 0xd0})
	}
}

func (p *panel) box(screen *ebiten.Image, x, y, width float64, lines []string, background color.Color) {
	k := density()
	height := float64(len(lines)*lineHeight+2*margin) * k
	vector.FillRect(screen, float32(x), float32(y), float32(width), float32(height), background, false)
	var op text.DrawOptions
	op.GeoM.Translate(x+margin*k, y+margin*k)
	op.LineSpacing = lineHeight * k
	text.Draw(screen, strings.Join(lines, "\n"), &p.face, &op)
}

// wrap breaks s into at most rows lines of at most columns letters, and one more
// if it had to leave some out.
func wrap(s string, columns, rows int) []string {
	var lines []string
	for line := range strings.Lines(s) {
		rest := []rune(strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "\t", "    "))
		for first := true; first || len(rest) > 0; first = false {
			if len(lines) == rows {
				return append(lines, "… the terminal has the rest")
			}
			end := min(len(rest), columns)
			for i := end; end < len(rest) && i > columns/2; i-- {
				if rest[i-1] == ' ' {
					end = i
					break
				}
			}
			lines, rest = append(lines, string(rest[:end])), rest[end:]
		}
	}
	return lines
}
