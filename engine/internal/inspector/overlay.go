package inspector

import (
	"cmp"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/engine/internal/inspector/widget"
	"github.com/tendon/tendon/systems/collision"
)

// maxOutlines is about how many colliders are drawn. Of more, those around the
// pointer are.
const maxOutlines = 1000

// overlay draws on the game's own picture.
type overlay struct {
	outlines []collision.Outline
	reach    float64 // from the pointer in pixels, or zero for the whole screen
	points   []components.Vec2
}

func (o *overlay) draw(screen *ebiten.Image, s *subject, colliders bool, f *Frame) {
	width := float32(max(math.Round(f.Density), 1))
	if colliders {
		view := s.View()
		for _, outline := range o.find(s, f) {
			colour := widget.Green
			if outline.Solid || outline.OneWay {
				colour = widget.Red
			}
			stroke(screen, o.trace(view, &outline), width, colour)
		}
	}
	if box, ok := s.picker.box(s, s.hovered); ok {
		stroke(screen, o.corners(box), 2*width, widget.Blue)
	}
	if box, ok := s.picker.box(s, s.selected); ok {
		stroke(screen, o.corners(box), 2*width, widget.Amber)
	}
}

// find returns the colliders to draw.
func (o *overlay) find(s *subject, f *Frame) []collision.Outline {
	toWorld, ok := s.View().Invert()
	if !ok {
		return nil
	}
	size := components.V(float64(f.Size.X), float64(f.Size.Y))
	whole, pointer := max(size.X, size.Y), f.pointer().Clamp(components.Vec2{}, size)
	for range 8 { // again while there are far too many
		o.reach = cmp.Or(o.reach, whole)
		from, to := pointer.Shift(-o.reach).Max(components.Vec2{}), pointer.Shift(o.reach).Min(size)
		lo, hi := bounds(toWorld.Apply(from), toWorld.Apply(to), toWorld.Apply(components.V(from.X, to.Y)), toWorld.Apply(components.V(to.X, from.Y)))
		o.outlines = collision.Of(s.world).Outlines(o.outlines[:0], lo, hi)
		n := len(o.outlines)
		if n > maxOutlines*3/2 || n < maxOutlines*2/3 {
			o.reach = min(max(o.reach*min(math.Sqrt(maxOutlines/float64(n)), 1.5), 1), whole)
		}
		if n <= 2*maxOutlines {
			break
		}
	}
	return o.outlines[:min(len(o.outlines), 2*maxOutlines)]
}

func (o *overlay) trace(view components.Transform, outline *collision.Outline) []components.Vec2 {
	o.points = o.points[:0]
	for _, p := range outline.Points {
		o.points = append(o.points, view.Apply(p))
	}
	if len(o.points) == 0 {
		radius := max(outline.Radius*math.Sqrt(math.Abs(view.Det())), 1)
		sides := min(math.Ceil(4*math.Sqrt(radius)), 96)
		for i := range int(sides) {
			o.points = append(o.points, view.Apply(outline.Center).Add(components.Polar(2*math.Pi*float64(i)/sides, radius)))
		}
	}
	return o.points
}

func (o *overlay) corners(box components.Transform) []components.Vec2 {
	o.points = o.points[:0]
	for _, corner := range [...]components.Vec2{{X: -0.5, Y: -0.5}, {X: 0.5, Y: -0.5}, {X: 0.5, Y: 0.5}, {X: -0.5, Y: 0.5}} {
		o.points = append(o.points, box.Apply(corner))
	}
	return o.points
}

func stroke(screen *ebiten.Image, loop []components.Vec2, width float32, c widget.Color) {
	for i, from := range loop {
		if to := loop[(i+1)%len(loop)]; from.IsFinite() && to.IsFinite() {
			vector.StrokeLine(screen, float32(from.X), float32(from.Y), float32(to.X), float32(to.Y), width, c, false)
		}
	}
}
