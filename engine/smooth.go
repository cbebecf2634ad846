package engine

import (
	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/systems/camera"
)

// smoother draws things between where the last two ticks left them. It learns
// how they move by watching them from frame to frame, so a tick pays nothing
// for it and no world holds any of it.
type smoother struct {
	world  *ecs.World
	ticks  int     // since the last frame
	moment uint32  // counts the frames that followed a tick
	span   float64 // the ticks from the moment before to this one
	back   float64 // the share of that span by which this frame is behind
	jump   float64 // the square of the distance beyond which a move is a jump

	tracks  table[track]
	turns   table[turn]
	pending []ecs.Entity

	before, now shot
	cameraCut   bool
	eye         camera.Camera // for this frame
	jolt        components.Vec2
}

// track is where an entity was last seen, and the move that took it there.
type track struct {
	entity ecs.Entity
	moment uint32
	sheet  int32 // a guess at its sprite's, to save a look-up
	x, y   float64
	dx, dy float32
}

// turn is the same for its axes. Entities that are upright and unscaled have none.
type turn struct {
	moment       uint32
	axes, change axes
}

type axes struct{ a, b, c, d float32 }

type shot struct {
	position, jolt components.Vec2
	zoom, angle    float64
}

// table has an entry per entity slot, in pages that exist where they are used.
type table[T any] []*[256]T

func (t *table[T]) at(e ecs.Entity) *T {
	slot := uint(e.Index())
	if page := slot / 256; page >= uint(len(*t)) || (*t)[page] == nil {
		t.grow(page)
	}
	return &(*t)[slot/256][slot%256]
}

func (t *table[T]) grow(page uint) {
	for uint(len(*t)) <= page {
		*t = append(*t, nil)
	}
	(*t)[page] = new([256]T)
}

// begin starts a frame that is behind the latest tick by a share of a tick.
func (s *smoother) begin(behind float64) {
	c := camera.Of(s.world)
	now := shot{c.Position, c.Jolt(), c.Zoom, c.Angle}
	if now.zoom == 0 {
		now.zoom = 1
	}
	if s.ticks > 0 {
		s.before, s.span, s.ticks = s.now, float64(s.ticks), 0
		s.moment++
	}
	s.now, s.back = now, behind/max(s.span, 1)
	jump := s.span * max(c.Screen.X, c.Screen.Y) / 4 / now.zoom
	s.jump = jump * jump
	if s.cameraCut || !(now.position.DistSq(s.before.position) <= s.jump) {
		s.before, s.cameraCut = now, false
	}
	s.eye, s.jolt = *c, now.jolt.Lerp(s.before.jolt, s.back)
	s.eye.Position = now.position.Lerp(s.before.position, s.back)
	s.eye.Zoom = now.zoom + (s.before.zoom-now.zoom)*s.back
	s.eye.Angle += components.WrapAngle(s.before.angle-now.angle) * s.back
}

// smooth moves t, the entity's transform after the latest tick, back to where it
// is in this frame.
func (s *smoother) smooth(e ecs.Entity, t *components.Transform) *track {
	k := s.tracks.at(e)
	known := k.entity == e
	if !known || k.moment != s.moment {
		dx, dy := t.X-k.x, t.Y-k.y
		if known = known && k.moment+1 == s.moment && dx*dx+dy*dy <= s.jump; !known {
			dx, dy = 0, 0
		}
		k.entity, k.moment, k.x, k.y, k.dx, k.dy = e, s.moment, t.X, t.Y, float32(dx), float32(dy)
	}
	t.X -= float64(k.dx) * s.back
	t.Y -= float64(k.dy) * s.back
	if t.A != 1 || t.B != 0 || t.D != 1 {
		s.smoothAxes(s.turns.at(e), t, known)
	}
	return k
}

func (s *smoother) smoothAxes(k *turn, t *components.Transform, known bool) {
	if !known || k.moment != s.moment {
		a, b, c, d := float32(t.A), float32(t.B), float32(t.C), float32(t.D)
		da, db, dc, dd := a-k.axes.a, b-k.axes.b, c-k.axes.c, d-k.axes.d
		// Blending a flip or a sharp turn would squash the picture on the way.
		gentle := 2*(da*da+db*db) < a*a+b*b && 2*(dc*dc+dd*dd) < c*c+d*d
		if !known || k.moment+1 != s.moment || !gentle {
			da, db, dc, dd = 0, 0, 0, 0
		}
		k.moment, k.axes, k.change = s.moment, axes{a, b, c, d}, axes{da, db, dc, dd}
	}
	t.A -= float64(k.change.a) * s.back
	t.B -= float64(k.change.b) * s.back
	t.C -= float64(k.change.c) * s.back
	t.D -= float64(k.change.d) * s.back
}

// cut forgets how e and its descendants moved.
func (s *smoother) cut(e ecs.Entity) {
	if s.tracks == nil || !s.world.Alive(e) {
		return
	}
	for s.pending = append(s.pending[:0], e); len(s.pending) > 0; {
		e, s.pending = s.pending[len(s.pending)-1], s.pending[:len(s.pending)-1]
		s.tracks.at(e).entity = ecs.Entity{}
		for child := range s.world.Children(e) {
			s.pending = append(s.pending, child)
		}
	}
}
