package particles

import (
	"math"

	"github.com/tendon/tendon/components"
)

// Cloud is the live particles that share one image, layer and blend, and so can
// be drawn in one batch. It is good until the world next changes.
type Cloud struct {
	style     style
	particles []particle // oldest first
}

type particle struct {
	position, velocity components.Vec2
	age, aging         float64 // the share of its life that is over, and that passes per second
	scale, angle, spin float32
}

// Look is how one particle is drawn now, in world space.
type Look struct {
	// Position is where it is, and Velocity how far it moves per second, which
	// places it between two ticks.
	Position, Velocity components.Vec2
	// Angle is in radians, and Scale multiplies the image's size.
	Angle, Scale float64
	// Tint is never the unset colour.
	Tint components.Color
	// Frame is the cell of the sheet.
	Frame int
}

// Sprite returns what the particles have in common. An empty Image stands for
// a white square one pixel wide.
func (c *Cloud) Sprite() components.Sprite {
	return components.Sprite{Image: c.style.image, Frame: c.style.frame, Layer: c.style.layer, Blend: c.style.blend}
}

// Len returns the number of particles.
func (c *Cloud) Len() int { return len(c.particles) }

// At returns particle i, counted from the oldest.
func (c *Cloud) At(i int) Look {
	p, s := &c.particles[i], &c.style
	angle := float64(p.angle)
	if s.align {
		angle = p.velocity.Angle()
	}
	return Look{
		Position: p.position,
		Velocity: p.velocity,
		Angle:    angle,
		Scale:    float64(p.scale) * max(1+s.grow*p.age, 0),
		Tint:     s.color.Lerp(s.endColor, p.age),
		Frame:    s.frame + int(p.age*float64(s.frames)),
	}
}

// advance moves the particles and drops the dead. The rest keep their order, so
// that overlapping ones do not flicker.
func (c *Cloud) advance(dt float64) {
	pull, slow := c.style.gravity.Scale(dt), math.Exp(-c.style.drag*dt)
	all, kept := c.particles, 0
	for i := range all {
		p := &all[i]
		age := p.age + p.aging*dt
		if age >= 1 {
			continue
		}
		velocity := p.velocity.Add(pull).Scale(slow)
		to := &all[kept]
		to.position, to.velocity = p.position.Add(velocity.Scale(dt)), velocity
		to.age, to.aging = age, p.aging
		to.scale, to.angle, to.spin = p.scale, p.angle+p.spin*float32(dt), p.spin
		kept++
	}
	c.particles = all[:kept]
}
