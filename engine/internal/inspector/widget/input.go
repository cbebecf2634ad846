package widget

import (
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
)

// Input is what the keyboard and the mouse did in one update.
type Input struct {
	Pointer     image.Point // in the screen's pixels
	Click, Held bool        // of the left button
	Wheel       float64
	Keys        []ebiten.Key // pressed, or repeating
	Runes       []rune
}

// Pressed reports whether k is among the keys.
func (in *Input) Pressed(k ebiten.Key) bool { return slices.Contains(in.Keys, k) }

// Read fills in from the devices. Call it in Ebitengine's Update.
func (in *Input) Read() {
	in.Pointer = image.Pt(ebiten.CursorPosition())
	in.Click = inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft)
	in.Held = ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft)
	_, in.Wheel = ebiten.Wheel()
	in.Runes = ebiten.AppendInputChars(in.Runes[:0])
	in.Keys = in.Keys[:0]
	delay, period := max(ebiten.TPS()/3, 2), max(ebiten.TPS()/20, 1)
	for k := range ebiten.KeyMax + 1 {
		if held := inpututil.KeyPressDuration(k); inpututil.IsKeyJustPressed(k) || held > delay && held%period == 0 {
			in.Keys = append(in.Keys, k)
		}
	}
}
