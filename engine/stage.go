package engine

import (
	"errors"
	"fmt"
	"slices"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/camera"
	"github.com/tendon/tendon/systems/input"
	"github.com/tendon/tendon/systems/scene"
)

// stage is a scene that is open.
type stage struct {
	scene  *Scene
	world  *ecs.World
	view   *view
	ticked int // the game's count of ticks after this scene's latest
	closed bool

	uninstalled uninstalled
}

// open makes a world for the named scene, installs its modules and lets populate
// give it its entities. If that fails, nothing is left of it.
func (g *Game) open(name string, populate func(*Scene, *ecs.World) error) (*stage, error) {
	i := slices.IndexFunc(g.config.Scenes, func(s Scene) bool { return s.Name == name })
	if i < 0 {
		var names []string
		for _, s := range g.config.Scenes {
			names = append(names, s.Name)
		}
		return nil, fmt.Errorf("engine: no scene is named %q; use one of %q, or add it to Config.Scenes", name, names)
	}
	s := &stage{scene: &g.config.Scenes[i], world: ecs.NewWorld()}
	asked := len(g.requests)
	g.busy = true
	err := guard("opening a scene", func() error {
		if err := g.equip(s); err != nil {
			return err
		}
		return populate(s.scene, s.world)
	})
	g.busy = false
	if err != nil {
		err = errors.Join(err, g.closeStages([]*stage{s}))
		g.requests = g.requests[:asked]
		return nil, fmt.Errorf("engine: scene %q could not be opened: %w", name, err)
	}
	return s, nil
}

func (g *Game) equip(s *stage) error {
	w := s.world
	ecs.Resource[host](w).game = g
	g.assets.Attach(w)
	g.controls.Attach(w)
	g.mixer.Attach(w)
	s.view, s.uninstalled = newView(g, s), watchUninstalled(w)
	err := errors.Join(
		systems.Install(w, "input", input.Module),
		systems.Install(w, "camera", camera.Module),
		systems.Install(w, "engine", func(m *systems.Module) { g.listen(m, s) }),
	)
	// Its module has made the camera, so reading a save that lacks one leaves it as it is.
	*camera.Of(w) = camera.Camera{Screen: g.config.size(), Position: g.config.size().Scale(0.5), Zoom: 1}
	if err != nil || s.scene.Install == nil {
		return err
	}
	return s.scene.Install(w)
}

// listen is the engine's own module in a scene.
func (g *Game) listen(m *systems.Module, s *stage) {
	onRequest(m, g, s, func(ev scene.Push) error { return g.push(ev.Name, ev.Args) })
	onRequest(m, g, s, func(ev scene.Switch) error { return g.replace(0, ev.Name, ev.Args) })
	onRequest(m, g, s, func(ev scene.Pop) error { return g.pop(s, ev.Result) })
	onRequest(m, g, s, func(scene.Quit) error { g.done = true; return nil })
	onRequest(m, g, s, func(ev scene.Replace) error {
		if s.closed { // by an earlier request of this tick
			return nil
		}
		return g.replace(slices.Index(g.stack, s), ev.Name, ev.Args)
	})
	events.Subscribe(m, func(*ecs.World, camera.Cut) { s.view.smoother.cameraCut = true })
	events.Subscribe(m, func(_ *ecs.World, ev components.Teleported) { s.view.smoother.cut(ev.Entity) })

	// Binding here reports a wrong name at once, also in a test that never draws.
	systems.Load(m, func(w *ecs.World, _ ecs.Entity, c *components.Sprite) { g.canvas.art.sheetNamed(w, c.Image) })
	systems.Load(m, func(w *ecs.World, _ ecs.Entity, c *components.Text) { g.canvas.art.font(w, c.Font) })
}
