package engine

import (
	"fmt"
	"strings"

	"github.com/tendon/tendon/components"
)

const (
	bannerHeight  = 540 // of the screen in the banner's units, whatever the logical size
	bannerMargin  = 8
	bannerEntries = 4
	bannerRunes   = 600 // of one message; the log has all of it
)

// drawBanner shows recent faults and broken assets over the top of the screen.
func (g *Game) drawBanner() {
	broken := g.assets.Errors()
	count := len(broken) + len(g.notices.recent)
	if count == 0 {
		return
	}
	c := &g.canvas
	unit := max(c.Size().Y/bannerHeight, 0.85/c.viewport.D) // legible in a small window too
	c.layer, c.Transform = c.viewport, components.Transform{A: unit, D: unit}
	width := c.Size().X / unit
	message := components.Text{Size: 14, Origin: components.V(-0.5, -0.5)}

	var lines []string
	for i := range min(count, bannerEntries) {
		if i < len(broken) {
			message.Value = broken[i].Error()
		} else {
			message.Value = g.notices.recent[i-len(broken)].err.Error()
		}
		lines = append(lines, c.wrap(message, width-2*bannerMargin)...)
	}
	if count > bannerEntries {
		lines = append(lines, fmt.Sprintf("and %d more: see the log", count-bannerEntries))
	}
	message.Value = strings.Join(lines, "\n")
	c.Shape(components.Vec2{}, components.Shape{
		Size:   components.V(width, c.Measure(message).Y+2*bannerMargin),
		Origin: message.Origin,
		Color:  components.RGB(0x8c1016).WithAlpha(0.9),
	})
	c.Text(components.V(bannerMargin, bannerMargin), message)
	c.batch.Flush()
}

// wrap breaks t between words into lines that fit width, and indents all but
// the first.
func (c *Canvas) wrap(t components.Text, width float64) []string {
	words := strings.Fields(fmt.Sprintf("%.*s", bannerRunes, t.Value))
	t.Value = " "
	space := c.Measure(t).X
	var lines []string
	var line string
	var used float64
	for _, word := range words {
		t.Value = word
		length := c.Measure(t).X + space
		if line != "" && used+length > width {
			lines, line, used = append(lines, line), "    ", 4*space
		}
		line, used = line+word+" ", used+length
	}
	return append(lines, line)
}
