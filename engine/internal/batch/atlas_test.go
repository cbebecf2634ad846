package batch

import (
	"image"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"pgregory.net/rapid"

	"github.com/tendon/tendon/internal/property"
)

func TestCellsNeverOverlapOrLeaveTheirPage(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		var atlas Atlas
		defer atlas.Reset()
		taken := map[*ebiten.Image][]image.Rectangle{}
		side := rapid.OneOf(rapid.IntRange(3, 40), rapid.IntRange(400, 600))
		for range rapid.IntRange(1, 120).Draw(t, "count") {
			size := image.Pt(side.Draw(t, "width"), side.Draw(t, "height"))
			page, at := atlas.reserve(size)
			area := image.Rectangle{Min: at, Max: at.Add(size)}
			if !area.In(page.Bounds()) {
				t.Fatalf("%v is not inside %v", area, page.Bounds())
			}
			for _, other := range taken[page] {
				if other.Overlaps(area) {
					t.Fatalf("%v overlaps %v", area, other)
				}
			}
			taken[page] = append(taken[page], area)
		}
	})
}
