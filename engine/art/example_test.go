package art_test

import (
	"fmt"
	"image"
	"image/color"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/engine/art"
)

func ExampleSheet() {
	w := worldWith(map[string]string{
		"ship.png":  blankPNG(64, 16),
		"ship.json": `{"image": "ship.png", "width": 16, "height": 16}`,
	})
	sheet, err := art.Sheet(w, "ship.json")
	fmt.Println(len(sheet.Frames), sheet.Frames[1].Bounds(), err)
	// Output: 4 (16,0)-(32,16) <nil>
}

func ExampleSetImage() {
	w := ecs.NewWorld()

	beam := image.NewNRGBA(image.Rect(0, 0, 1, 64))
	for y := range 64 {
		beam.Set(0, y, color.NRGBA{255, 255, 200, uint8(4 * y)})
	}
	art.SetImage(w, "beam", beam)

	img, err := art.Image(w, "beam")
	fmt.Println(img.Bounds().Size(), err)
	// Output: (1,64) <nil>
}
