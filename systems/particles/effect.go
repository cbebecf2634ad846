package particles

import (
	"fmt"
	"math"
	"time"

	"github.com/tendon/tendon/components"
)

// Effect says how particles are launched, move and look. Every field may be
// left zero.
type Effect struct {
	// Image names an image or a sheet. Without one, particles are white squares
	// one pixel wide.
	Image string
	// Frame is the first cell of the sheet, and Frames the number of cells that a
	// particle goes through in its life.
	Frame, Frames int
	// Layer and Blend are as in a Sprite.
	Layer int
	Blend components.Blend

	// Color is the tint at birth, and EndColor at death. Without an EndColor,
	// particles fade out.
	Color, EndColor components.Color
	// Scale is the size at birth. Zero means 1.
	Scale float64
	// Grow is the share of that size gained by death: -1 shrinks to nothing.
	Grow float64
	// Life is how long a particle lasts. Zero means a second.
	Life time.Duration
	// Vary lowers each particle's Life and Scale by a random share of up to this
	// much, from 0 to 1.
	Vary float64

	// Area is the size of the rectangle, centred on the source, in which
	// particles are born. It turns and scales with an emitter.
	Area components.Vec2
	// Velocity is what all particles start with. It turns and scales with an emitter.
	Velocity components.Vec2
	// Speed scatters them: each also gets up to this speed in a random direction.
	Speed float64
	// Gravity is added to the velocity per second, in world space.
	Gravity components.Vec2
	// Drag slows particles: each second divides their speed by e to this power.
	Drag float64
	// Spin starts each at a random angle, turning either way at up to this many
	// radians per second.
	Spin float64
	// Align points each particle's X axis along its velocity, in place of Spin.
	Align bool
}

// style is the part of an Effect that lasts beyond the launch. Particles with
// equal styles share a cloud.
type style struct {
	image           string
	frame, frames   int
	layer           int
	color, endColor components.Color
	grow, drag      float64
	gravity         components.Vec2
	blend           components.Blend
	align           bool
}

func (f *Effect) style() style {
	end := f.EndColor
	if end == (components.Color{}) {
		end = f.Color.WithAlpha(0)
	}
	return style{f.Image, f.Frame, max(f.Frames, 1), f.Layer, f.Color.OrWhite(), end, f.Grow, f.Drag, f.Gravity, f.Blend, f.Align}
}

// check panics on an effect whose particles could not be simulated.
func (f *Effect) check() {
	sum := f.Area.Add(f.Velocity).Add(f.Gravity).Shift(f.Scale + f.Grow + f.Speed + f.Drag + f.Spin)
	for _, c := range [...]components.Color{f.Color, f.EndColor} {
		sum.X += float64(c.R + c.G + c.B + c.A)
	}
	var problem string
	switch {
	case !sum.IsFinite():
		problem = "holds NaN or an infinity; use finite numbers"
	case f.Life < 0:
		problem = "has a negative Life; use a positive one, or zero for a second"
	case f.Drag < 0:
		problem = "has a negative Drag; use Gravity to speed particles up"
	case math.IsNaN(f.Vary) || f.Vary < 0 || f.Vary > 1:
		problem = "has a Vary outside 0 to 1; give a share, such as 0.3"
	default:
		return
	}
	panic(fmt.Sprintf("particles: the effect %+v %s", *f, problem))
}
