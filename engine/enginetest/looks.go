package enginetest

import (
	"fmt"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/engine/art"
	"github.com/tendon/tendon/systems/particles"
)

// looks asks for the images, frames and fonts that drawing a world would.
type looks struct {
	world   *ecs.World
	sprites *ecs.Query[components.Sprite]
	texts   *ecs.Query[components.Text]
}

// check returns an error for a frame that its sheet lacks. A file that cannot be
// loaded is left for the asset library to report.
func (l *looks) check(w *ecs.World) error {
	if l.world != w {
		*l = looks{w, ecs.NewQuery[components.Sprite](w), ecs.NewQuery[components.Text](w)}
	}
	for _, text := range l.texts.All() {
		_, _ = art.Font(w, text.Font)
	}
	for cloud := range particles.Clouds(w) {
		l.frames(cloud.Sprite().Image)
	}
	for e, sprite := range l.sprites.All() {
		if n := l.frames(sprite.Image); n > 0 && !sprite.Hidden && uint(sprite.Frame) >= uint(n) {
			return fmt.Errorf("enginetest: the sprite of %v asks for frame %d of %q; use 0 to %d", e, sprite.Frame, sprite.Image, n-1)
		}
	}
	return nil
}

// frames loads an image, and returns how many frames it has.
func (l *looks) frames(image string) int {
	if image == "" {
		return 0
	}
	sheet, _ := art.Sheet(l.world, image)
	return len(sheet.Frames)
}
