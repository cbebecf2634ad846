package widget

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"
)

// Paint draws the latest layout on whole pixels.
func (u *UI) Paint(screen *ebiten.Image) {
	pixel := func(units int) float64 { return math.Round(float64(units) * u.scale) }
	var style text.DrawOptions
	for _, m := range u.Marks {
		x, y := pixel(m.Box.X), pixel(m.Box.Y)
		w, h := pixel(m.Box.X+m.Box.W)-x, pixel(m.Box.Y+m.Box.H)-y
		if m.Text == "" {
			vector.FillRect(screen, float32(x), float32(y), float32(w), float32(h), m.Color, false)
			continue
		}
		const belowMiddle = 0.36 // where the baseline is, in ems, when capitals are centred
		baseline := math.Round(y + h/2 + belowMiddle*u.font.face.Size)
		style.GeoM.Reset()
		style.GeoM.Translate(x, baseline-u.font.face.Metrics().HAscent)
		style.ColorScale.Reset()
		style.ColorScale.ScaleWithColor(m.Color)
		text.Draw(screen, m.Text, &u.font.face, &style)
	}
}
