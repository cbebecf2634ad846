package sound_test

import (
	"fmt"
	"log"
	"os"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/engine/sound"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/asset"
)

type (
	Level    struct{ Music string }
	Exploded struct{ X float64 }
	Motor    struct {
		Hum sound.Voice `save:"-"`
	}
)

func Sounds(m *systems.Module) {
	systems.Load(m, func(w *ecs.World, e ecs.Entity, l *Level) {
		sound.Music(w, l.Music)
	})
	events.Subscribe(m, func(w *ecs.World, ev Exploded) {
		sound.Play(w, "tone.ogg", sound.Volume(0.8), sound.Pan(ev.X/320-1))
	})
}

func Motors(m *systems.Module) {
	systems.Load(m, func(w *ecs.World, e ecs.Entity, motor *Motor) {
		motor.Hum = sound.Play(w, "tone.ogg", sound.Loop())
		ecs.Defer(w.Owner(e), motor.Hum.Stop)
	})
}

func Example() {
	library := asset.NewLibrary(os.DirFS("testdata"))
	defer library.Close()
	w := ecs.NewWorld()
	library.Attach(w)
	if err := systems.Install(w, "sounds", Sounds); err != nil {
		log.Fatal(err)
	}
	w.Spawn(Level{Music: "long.ogg"})
	events.Publish(w, Exploded{X: 100})
	fmt.Println(library.Errors())
	// Output: []
}

func ExampleLoop() {
	library := asset.NewLibrary(os.DirFS("testdata"))
	defer library.Close()
	w := ecs.NewWorld()
	library.Attach(w)
	if err := systems.Install(w, "motors", Motors); err != nil {
		log.Fatal(err)
	}
	plane := w.Spawn(Motor{})
	hum := ecs.Get[Motor](w, plane).Hum
	fmt.Println(hum.Playing())
	w.Destroy(plane)
	fmt.Println(hum.Playing())
	// Output:
	// true
	// false
}

func ExampleMixer_SetVolumes() {
	w := ecs.NewWorld()

	mixer := sound.Of(w)
	volumes := mixer.Volumes()
	volumes.Music = 0.5
	mixer.SetVolumes(volumes)

	fmt.Printf("%+v\n", mixer.Volumes())
	// Output: {Master:1 Music:0.5 Effects:1}
}
