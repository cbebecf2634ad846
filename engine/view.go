package engine

import (
	"slices"
	"time"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/engine/internal/batch"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/particles"
)

// view draws one scene. A frame first gathers what shows into a list per layer,
// then plays the lists from the lowest up.
type view struct {
	game     *Game
	scene    *Scene
	world    *ecs.World
	canvas   *Canvas
	poses    poses
	smoother smoother
	layers   layers
	shown    int
	fetched  [128]batch.Quad

	sprites *ecs.Query[components.Sprite]
	shapes  *drawSystem[components.Shape]
	texts   *drawSystem[components.Text]
}

func newView(g *Game, s *stage) *view {
	w := s.world
	// Looking makes the particles' resource. If the first frame did that, a save
	// would differ from that of a game that is never drawn.
	particles.Count(w)
	return &view{
		game: g, scene: s.scene, world: w, canvas: &g.canvas,
		poses:    newPoses(w),
		smoother: smoother{world: w, cameraCut: true},
		layers:   layers{byNumber: map[int]*drawList{}},
		sprites:  ecs.NewQuery[components.Sprite](w),
		shapes: newDrawSystem(w, func(s *components.Shape) int { return s.Layer },
			func(c *Canvas, _ ecs.Entity, s *components.Shape) { c.Shape(components.Vec2{}, *s) }),
		texts: newDrawSystem(w, func(t *components.Text) int { return t.Layer },
			func(c *Canvas, _ ecs.Entity, t *components.Text) { c.Text(components.Vec2{}, *t) }),
	}
}

// draw draws the scene a share of a tick behind its latest one. It returns the
// number of sprites and particles that showed.
func (v *view) draw(behind float64) int {
	v.canvas.world, v.shown = v.world, 0
	v.canvas.now = systems.Now(v.world) - time.Duration(behind*float64(systems.Step(v.world)))
	v.poses.tree.Reset()
	v.smoother.begin(behind)
	v.layers.begin()

	v.shapes.gather(v)
	v.sprites.Runs(v.gatherSprites)
	v.gatherParticles(behind * v.world.Delta())
	events.Publish(v.world, gathering{view: v})
	v.texts.gather(v)

	for _, l := range v.layers.sorted() {
		v.play(l)
	}
	v.canvas.batch.Flush()
	return v.shown
}

func (v *view) gatherSprites(entities []ecs.Entity, sprites []components.Sprite) {
	art := &v.canvas.art
	var t components.Transform
	for i, e := range entities {
		s := &sprites[i]
		if s.Hidden {
			continue
		}
		v.poses.read(e, &t)
		track := v.smoother.smooth(e, &t)
		if int(track.sheet) >= len(art.sheets) || art.sheets[track.sheet].name != s.Image {
			track.sheet = art.sheetNamed(v.world, s.Image)
		}
		v.add(v.layer(s.Layer), &t, s, art.frame(track.sheet, s.Frame))
	}
}

func (v *view) gatherParticles(secondsBehind float64) {
	art := &v.canvas.art
	var t components.Transform
	for cloud := range particles.Clouds(v.world) {
		s := cloud.Sprite()
		l, sheet := v.layer(s.Layer), art.sheetNamed(v.world, s.Image)
		for i := range cloud.Len() {
			p := cloud.At(i)
			sin, cos := sincos(p.Angle)
			t.A, t.B, t.C, t.D = cos*p.Scale, sin*p.Scale, -sin*p.Scale, cos*p.Scale
			t.X, t.Y = p.Position.Sub(p.Velocity.Scale(secondsBehind)).XY()
			s.Tint = p.Tint
			v.add(l, &t, &s, art.frame(sheet, p.Frame))
		}
	}
}

func (v *view) add(l *drawList, t *components.Transform, s *components.Sprite, f *frame) {
	if v.canvas.place(l.next(), &l.toPixels, t, s, f) {
		l.keep(t.Y)
		v.shown++
	}
}

func (v *view) play(l *drawList) {
	v.canvas.layer = l.toPixels
	if !l.SortY {
		v.playItems(l, l.items)
		return
	}
	// A loop that only fetches lets many cache misses overlap.
	for keys := range slices.Chunk(l.order.Sorted(), len(v.fetched)) {
		for i, key := range keys {
			v.fetched[i] = l.items[uint32(key)]
		}
		v.playItems(l, v.fetched[:len(keys)])
	}
}

func (v *view) playItems(l *drawList, items []batch.Quad) {
	for i := range items {
		if q := &items[i]; q.Cell > 0 {
			v.canvas.batch.Quad(q)
		} else {
			v.playCall(&l.calls[^q.Cell])
		}
	}
}
