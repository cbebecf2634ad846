package engine

import (
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/engine/internal/inspector"
)

// inspection joins a game to its inspector.
type inspection struct {
	inspector.Inspector
	game  *Game
	frame inspector.Frame
}

func (in *inspection) init(g *Game) {
	in.game, in.frame.Step = g, g.step
	if g.config.Inspector {
		g.notices.observe = in.Report
	}
}

// play reads the devices and plays as many ticks as the inspector allows. It
// does nothing and returns false while that is closed.
func (in *inspection) play() bool {
	g := in.game
	if g.config.Inspector && inpututil.IsKeyJustPressed(inspector.Key) {
		in.Toggle()
	}
	if !in.Open() {
		return false
	}
	f := in.frame
	f.Read()
	f.Scenes, f.Draw, f.Density = in.scenes(), g.timing.Draw, 1
	if monitor := ebiten.Monitor(); monitor != nil {
		f.Density = monitor.DeviceScaleFactor()
	}
	ticks := in.Update(f)

	keyboard, pointer := g.controls.Withheld()
	keyboardTaken, pointerTaken := in.Takes()
	g.controls.Withhold(keyboard || keyboardTaken, pointer || pointerTaken)
	g.controls.Poll(g.window.toLogical)
	g.controls.Withhold(keyboard, pointer)

	for range ticks {
		in.Tick(func() time.Duration {
			g.advance(true)
			return g.timing.Tick
		})
	}
	return true
}

func (in *inspection) draw(screen *ebiten.Image) {
	in.frame.Size = screen.Bounds().Size()
	if in.Open() {
		in.Draw(screen, in.scenes())
	}
}

func (in *inspection) scenes() (scenes []inspector.Scene) {
	for _, s := range in.game.stack {
		scenes = append(scenes, inspected{s.view})
	}
	return scenes
}

// inspected shows the inspector a scene as it was last drawn.
type inspected struct{ *view }

func (s inspected) Name() string      { return s.scene.Name }
func (s inspected) World() *ecs.World { return s.world }

func (s inspected) View() components.Transform {
	view := s.smoother.eye.View()
	view.X, view.Y = view.Position().Add(s.smoother.jolt).XY()
	return s.canvas.viewport.Mul(view)
}

func (s inspected) LayerView(layer int) components.Transform { return s.layer(layer).toPixels }

func (s inspected) SpriteSize(sprite *components.Sprite) components.Vec2 {
	art := &s.canvas.art
	return art.frame(art.sheetNamed(s.world, sprite.Image), sprite.Frame).size
}

func (s inspected) TextSize(t *components.Text) components.Vec2 {
	s.canvas.world = s.world
	return s.canvas.Measure(*t)
}
