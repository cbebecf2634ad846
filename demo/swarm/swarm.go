// Package swarm is a stress scene: many sprites that move and bounce off each other.
// The field grows with their number, so they are always equally crowded.
package swarm

import (
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/demo/logic"
	"github.com/tendon/tendon/demo/ui"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/engine"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/camera"
	"github.com/tendon/tendon/systems/collision"
	"github.com/tendon/tendon/systems/input"
	"github.com/tendon/tendon/systems/motion"
	"github.com/tendon/tendon/systems/random"
	"github.com/tendon/tendon/systems/scene"
)

// Max is the largest swarm.
const Max = 2_000_000

const (
	room   = 1600 // square units of field for each mote
	radius = 6
)

// Mote is one of the swarm.
type Mote struct{}

// Scene returns a swarm of n.
func Scene(n int, seed uint64) engine.Scene {
	zoom := math.Sqrt(logic.Width * logic.Height / (room * float64(n)))
	field := components.V(logic.Width, logic.Height).Scale(1 / zoom)
	return engine.Scene{
		Name:   "swarm",
		Layers: map[int]engine.Layer{ui.Layer: {Screen: true}},
		Install: func(w *ecs.World) error {
			return errors.Join(
				systems.Install(w, "motion", motion.Module),
				systems.Install(w, "bounce", func(m *systems.Module) { bounce(m, field) }),
				systems.Install(w, "collision", collision.Module),
				systems.Install(w, "meter", meter),
			)
		},
		Fill: func(w *ecs.World) error {
			eye := camera.Of(w)
			eye.Position, eye.Zoom = field.Scale(.5), zoom
			random.Seed(w, seed)
			fill(w, n, field)
			return nil
		},
	}
}

func fill(w *ecs.World, n int, field components.Vec2) {
	dice := random.Of(w)
	mote := w.Prefab(Mote{}, components.Position{}, components.Velocity{},
		components.Collider{Radius: radius}, components.Sprite{Image: "images/mote.png"})
	mote.SpawnMany(n, func(_ int, e ecs.Entity) {
		at := components.V(dice.Float64(), dice.Float64())
		*ecs.Get[components.Position](w, e) = components.Position(at.Mul(field))
		*ecs.Get[components.Velocity](w, e) = components.Velocity(dice.Direction().Scale(dice.Range(40, 140)))
		ecs.Get[components.Sprite](w, e).Tint = components.RGB(ui.Cyan).Lerp(components.RGB(ui.Red), at.X)
	})
}

// bounce turns motes back at the edges of the field, and off each other.
func bounce(m *systems.Module, field components.Vec2) {
	systems.UpdateRuns2(m, func(_ *ecs.World, _ []ecs.Entity, places []components.Position, speeds []components.Velocity) {
		for i := range places {
			at, v := &places[i], &speeds[i]
			if at.X < 0 || at.X > field.X {
				v.X = math.Copysign(v.X, -at.X)
			}
			if at.Y < 0 || at.Y > field.Y {
				v.Y = math.Copysign(v.Y, -at.Y)
			}
		}
	})
	systems.On(m, func(_ *ecs.World, _ ecs.Entity, v *components.Velocity, hit components.CollisionEnter) {
		if v.Vec().Dot(hit.Normal) < 0 {
			*v = components.Velocity(v.Vec().Reflect(hit.Normal))
		}
	})
}

// meter shows the engine's timings, twice a second so that they can be read.
func meter(m *systems.Module) {
	var line string
	var shown time.Time
	engine.EachFrame(m, ui.Layer, func(c *engine.Canvas) {
		if time.Since(shown) > time.Second/2 {
			t := engine.Of(c.World()).Timing()
			line = fmt.Sprintf("%d sprites     tick %.2f ms     draw %.2f ms", c.World().Len(), t.Tick.Seconds()*1e3, t.Draw.Seconds()*1e3)
			shown = time.Now()
		}
		ui.Panel(c, logic.Width/2, 44, 720, 52, ui.Mist, .4)
		ui.Write(c, logic.Width/2, 44, ui.Centred, 26, ui.Paper, line)
	})
	events.SubscribeKey(m, logic.Break, func(w *ecs.World, _ input.Pressed) { events.Publish(w, scene.Quit{}) })
}
