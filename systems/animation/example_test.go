package animation_test

import (
	"errors"
	"fmt"
	"log"
	"time"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/animation"
)

func Explosions(m *systems.Module) {
	animation.Define(m, "boom", animation.Clip{Image: "boom.png", Frames: animation.Span(0, 2), FPS: 10})
	events.SubscribeKey(m, "boom", func(w *ecs.World, ended components.AnimationEnded) {
		w.Destroy(ended.Entity)
	})
}

func Example() {
	w := ecs.NewWorld()
	defer w.Close()
	if err := errors.Join(systems.Install(w, "animation", animation.Module), systems.Install(w, "explosions", Explosions)); err != nil {
		log.Fatal(err)
	}

	blast := w.Spawn(components.Position{X: 40}, components.Animation{Clip: "boom"})
	for w.Alive(blast) {
		sprite := ecs.Get[components.Sprite](w, blast)
		fmt.Println(sprite.Image, sprite.Frame)
		if err := systems.Tick(w, time.Second/10); err != nil {
			log.Fatal(err)
		}
	}
	// Output:
	// boom.png 0
	// boom.png 1
	// boom.png 2
}
