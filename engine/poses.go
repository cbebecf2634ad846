package engine

import (
	"math"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/systems/transform"
)

// poses reads world transforms for drawing. Most sprites have no parent, and for
// those it trades the last digits of an angle, which no pixel shows, for speed.
type poses struct {
	world     *ecs.World
	tree      *transform.Reader
	positions *ecs.Store[components.Position]
	rotations *ecs.Store[components.Rotation]
	scales    *ecs.Store[components.Scale]
}

func newPoses(w *ecs.World) poses {
	return poses{
		w, transform.NewReader(w),
		ecs.StoreOf[components.Position](w), ecs.StoreOf[components.Rotation](w), ecs.StoreOf[components.Scale](w),
	}
}

// read sets t field by field: copying a whole one that has just been worked out
// stalls the processor for longer than the rest of the function takes.
func (p *poses) read(e ecs.Entity, t *components.Transform) {
	if !p.world.Parent(e).IsZero() {
		*t = p.tree.Of(e)
		return
	}
	t.A, t.B, t.C, t.D, t.X, t.Y = 1, 0, 0, 1, 0, 0
	if at := p.positions.Get(e); at != nil {
		t.X, t.Y = at.X, at.Y
	}
	if r := p.rotations.Get(e); r != nil && r.Angle != 0 {
		sin, cos := sincos(r.Angle)
		t.A, t.B, t.C, t.D = cos, sin, -sin, cos
	}
	if s := p.scales.Get(e); s != nil {
		t.A, t.B, t.C, t.D = t.A*s.X, t.B*s.X, t.C*s.Y, t.D*s.Y
	}
}

// sincos is within 1e-7 of math.Sincos, whose branches on the octant are
// mispredicted for most sprites of a crowd.
func sincos(angle float64) (sin, cos float64) {
	// The series converge quickly on half of an angle that is within half a turn.
	x := angle*0.5 - math.Pi*math.RoundToEven(angle*(0.5/math.Pi))
	x2 := x * x
	x4 := x2 * x2
	s := x * (1 - x2*(1.0/6) + x4*(1.0/120-x2*(1.0/5040)) + x4*x4*(1.0/362880-x2*(1.0/39916800)+x4*(1.0/6227020800)))
	c := 1 - x2*0.5 + x4*(1.0/24-x2*(1.0/720)) + x4*x4*(1.0/40320-x2*(1.0/3628800)+x4*(1.0/479001600))
	return 2 * s * c, 1 - 2*s*s
}
