package engine

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/engine/controls"
)

const (
	maxSide = 16384
	maxTPS  = 1000
)

// DefaultTPS is the number of ticks per second unless [Config.TPS] sets another.
const DefaultTPS = 60

// Config describes a game. Only Scenes is required.
type Config struct {
	// Title is the window's.
	Title string
	// Width and Height are the logical size of the screen, in the units that the
	// game draws in: 640 by 360 if both are zero. The window can have any size.
	// The picture is drawn at its full resolution and keeps these proportions.
	Width, Height int
	// TPS is the number of ticks per second, 60 if zero.
	TPS int
	// Fullscreen starts the game in full screen. F11 switches either way.
	Fullscreen bool
	// PixelArt keeps enlarged images blocky instead of smoothing them.
	PixelArt bool
	// Background is behind every scene. It is black if not set.
	Background components.Color

	// Inspector lets F12 open the inspector over the game. Under tendon dev it
	// always does.
	Inspector bool

	// Assets holds the images, fonts, sounds and data. A folder from os.DirFS is
	// watched, and an edit there reloads every scene.
	Assets fs.FS
	// Controls binds keys and buttons to actions, with one entry per player.
	Controls []controls.Bindings
	// Scenes are all that the game has. It starts on the first, unless
	// [Game.Switch] or [Game.Restore] is called before its first tick.
	Scenes []Scene

	// Ticks ends the game after that many ticks. Zero sets no limit.
	Ticks int
	// Screenshot names a PNG file for the last frame, at the logical size.
	Screenshot string
	// Headless makes [Game.Run] tick as fast as it can, with no window or sound.
	Headless bool
	// OnQuit is called once when the game ends, between ticks and with its worlds
	// still open, which is the time to save. [Game.Run] returns its error.
	OnQuit func(g *Game) error
}

func (c Config) withDefaults() Config {
	if c.Width == 0 && c.Height == 0 {
		c.Width, c.Height = 640, 360
	}
	c.Inspector = c.Inspector || devBuild
	c.TPS = cmp.Or(c.TPS, DefaultTPS)
	c.Background = cmp.Or(c.Background, components.RGB(0))
	return c
}

func (c *Config) check() error {
	switch {
	case min(c.Width, c.Height) < 1 || max(c.Width, c.Height) > maxSide:
		return fmt.Errorf("engine: the logical size is %d by %d; give Width and Height from 1 to %d", c.Width, c.Height, maxSide)
	case c.TPS < 1 || c.TPS > maxTPS:
		return fmt.Errorf("engine: TPS is %d; give 1 to %d, or zero for 60", c.TPS, maxTPS)
	case c.Ticks < 0:
		return fmt.Errorf("engine: Ticks is %d; give a positive number, or zero for no limit", c.Ticks)
	case c.Headless && c.Screenshot != "":
		return errors.New("engine: a screenshot needs a window, and the game is headless; leave out one of the two")
	case len(c.Scenes) == 0:
		return errors.New("engine: the game has no scene; list at least one in Config.Scenes")
	}
	seen := map[string]bool{}
	for i, s := range c.Scenes {
		if s.Name == "" {
			return fmt.Errorf("engine: Scenes[%d] has no name; give it one", i)
		}
		if seen[s.Name] {
			return fmt.Errorf("engine: two scenes are named %q; rename one", s.Name)
		}
		seen[s.Name] = true
	}
	return nil
}

func (c *Config) size() components.Vec2 { return components.V(float64(c.Width), float64(c.Height)) }
