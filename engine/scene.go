package engine

import (
	"fmt"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/internal/core"
)

// Scene says how to make one screen of a game: a menu, a level, a dialogue box.
// Each time that it is opened it gets a world of its own.
type Scene struct {
	// Name is how requests and saves refer to the scene.
	Name string
	// Install installs the scene's modules. It runs on every new world, also one
	// that a save is about to be read into, so it spawns nothing and does not
	// look at the arguments. The modules "input" and "camera" are there already.
	Install func(w *ecs.World) error
	// Fill spawns what the scene starts with. It runs once, after Install, and
	// not when the scene is restored from a save.
	Fill func(w *ecs.World) error
	// Args declares the scene's arguments, if it has any: see [Args].
	Args Arguments

	// Overlay shows the scene beneath through this one.
	Overlay bool
	// RunBelow lets the scene beneath go on ticking, without input. Otherwise it
	// stands still until this one is popped.
	RunBelow bool
	// Layers describes the layers that are not plain parts of the world.
	Layers map[int]Layer
}

// Arguments is the type and the default value of a scene's arguments. The zero
// value means that it takes none.
type Arguments struct {
	set func(w *ecs.World, args any) error
}

// Args declares that a scene takes a T, and gets defaults when a request gives
// none. The value becomes the world's ecs.Resource[T] before Fill runs, so it is
// saved with the world. Each scene gets its own copy of defaults, as from a prefab.
func Args[T any](defaults T) Arguments {
	return Arguments{func(w *ecs.World, args any) error {
		value, ok := args.(T)
		if args == nil {
			value = core.Copy(defaults)
		} else if !ok {
			return fmt.Errorf("it got arguments of type %T; give it a %T", args, defaults)
		}
		*ecs.Resource[T](w) = value
		return nil
	}}
}

func (s *Scene) fill(w *ecs.World, args any) error {
	if s.Args.set != nil {
		if err := s.Args.set(w, args); err != nil {
			return err
		}
	} else if args != nil {
		return fmt.Errorf("it takes no arguments and got a %T; declare them in Scene.Args", args)
	}
	if s.Fill == nil {
		return nil
	}
	return s.Fill(w)
}
