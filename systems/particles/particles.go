// Package particles simulates sparks, smoke and rain.
//
// An [Effect] describes them, [Burst] launches many at once, and an [Emitter]
// launches them steadily from an entity. Particles are not entities: they live
// in world space and outlast their emitter. The engine draws them, and any other
// renderer can read them through [Clouds].
package particles

import (
	"fmt"
	"iter"
	"math"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/transform"
)

// MaxParticles is the most particles that a world holds. At that limit, no more
// are launched until some have died.
const MaxParticles = 1 << 20

// Emitter is a component that launches particles from its entity's place in
// the world. Its fields may be changed at any time.
type Emitter struct {
	// Rate is the number of particles per second. Zero launches none.
	Rate float64
	// Effect describes them.
	Effect Effect

	owed float64 // the fraction of a particle left over from earlier ticks
}

// Module moves the particles during Update, in the system "particles.advance".
// Emitters launch theirs at the end of LateUpdate, in "particles.emit", from
// where their entities have got to by then.
func Module(m *systems.Module) {
	present := ecs.Resource[installed](m.World())
	present.setups++
	ecs.Defer(m, func() { present.setups-- })

	systems.EachTick(m, func(w *ecs.World) {
		ecs.Resource[pool](w).advance(w.Delta())
	}, systems.Named("particles.advance"))

	places := transform.NewReader(m.World())
	systems.EachTick(m, func(*ecs.World) { places.Reset() }, systems.Late(), systems.Last())
	systems.LateUpdate(m, func(w *ecs.World, e ecs.Entity, emitter *Emitter) {
		if n := emitter.due(w.Delta()); n > 0 {
			ecs.Resource[pool](w).launch(places.Of(e), n, &emitter.Effect)
		}
	}, systems.Named("particles.emit"), systems.Last())
}

// installed is the resource that counts the module's live setups.
type installed struct {
	_      struct{} `save:"-"`
	setups int
}

// due returns how many particles a step of dt seconds brings.
func (e *Emitter) due(dt float64) int {
	if !(e.Rate >= 0 && e.Rate <= math.MaxFloat64) {
		panic(fmt.Sprintf("particles: an Emitter's Rate is %v; use a finite number, zero or more", e.Rate))
	}
	e.owed = min(e.owed+e.Rate*dt, MaxParticles)
	n := int(e.owed)
	e.owed -= float64(n)
	return n
}

// Burst launches n particles at a point of the world. It returns how many there
// was room for under [MaxParticles]. It panics on an effect that cannot be simulated,
// and without [Module], since the particles would then never move or die.
func Burst(w *ecs.World, at components.Vec2, n int, effect Effect) int {
	if ecs.Resource[installed](w).setups == 0 {
		panic(`particles: Burst needs the module; call systems.Install(w, "particles", particles.Module) first`)
	}
	return ecs.Resource[pool](w).launch(components.Transform{A: 1, D: 1, X: at.X, Y: at.Y}, n, &effect)
}

// Count returns the number of live particles.
func Count(w *ecs.World) int { return ecs.Resource[pool](w).count }

// Clear removes every particle, which clearing the world's entities does not.
func Clear(w *ecs.World) {
	p := ecs.Resource[pool](w)
	for i := range p.clouds {
		p.clouds[i].particles = p.clouds[i].particles[:0]
	}
	p.sweep()
}

// Clouds yields the live particles in batches, oldest batch first.
func Clouds(w *ecs.World) iter.Seq[*Cloud] {
	return func(yield func(*Cloud) bool) {
		p := ecs.Resource[pool](w)
		for i := 0; i < len(p.clouds); i++ {
			if !yield(&p.clouds[i]) {
				return
			}
		}
	}
}
