package particles

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/internal/shrink"
	"github.com/tendon/tendon/systems/random"
)

// maxSpare bounds the buffers of ended clouds that are kept for new ones.
const maxSpare = 64

// pool is the resource that holds a world's particles.
type pool struct {
	clouds []Cloud       // none is empty
	index  map[style]int // into clouds
	count  int
	// A stream of its own keeps effects from changing the course of a game.
	random random.Source

	spare [][]particle `save:"-"`
}

// launch makes up to n particles in the given space, and returns how many.
func (p *pool) launch(space components.Transform, n int, f *Effect) int {
	f.check()
	if n = min(n, MaxParticles-p.count); n <= 0 {
		return 0
	}
	p.count += n
	cloud, r := p.cloud(f.style()), &p.random
	life, scale := cmp.Or(f.Life, time.Second).Seconds(), cmp.Or(f.Scale, 1)
	velocity := space.ApplyVector(f.Velocity)
	cloud.particles = slices.Grow(cloud.particles, n)
	for range n {
		born := particle{position: space.Position(), velocity: velocity, aging: 1 / life, scale: float32(scale)}
		if !f.Area.IsZero() {
			born.position = space.Apply(f.Area.Mul(components.V(r.Range(-0.5, 0.5), r.Range(-0.5, 0.5))))
		}
		if f.Speed != 0 {
			born.velocity = velocity.Add(r.InCircle(f.Speed))
		}
		if f.Vary != 0 {
			born.aging /= 1 - f.Vary*r.Float64()
			born.scale *= float32(1 - f.Vary*r.Float64())
		}
		if f.Spin != 0 {
			born.angle, born.spin = float32(r.Range(0, 2*math.Pi)), float32(r.Range(-f.Spin, f.Spin))
		}
		cloud.particles = append(cloud.particles, born)
	}
	return n
}

// cloud returns the cloud of a style, making it if there is none.
func (p *pool) cloud(s style) *Cloud {
	if p.index == nil {
		p.index = map[style]int{}
	}
	i, found := p.index[s]
	if !found {
		cloud := Cloud{style: s}
		if last := len(p.spare) - 1; last >= 0 {
			cloud.particles = p.spare[last]
			p.spare = slices.Delete(p.spare, last, last+1)
		}
		i, p.clouds = len(p.clouds), append(p.clouds, cloud)
		p.index[s] = i
	}
	return &p.clouds[i]
}

func (p *pool) advance(dt float64) {
	for i := range p.clouds {
		p.clouds[i].advance(dt)
	}
	p.sweep()
}

// sweep drops the empty clouds and counts the rest.
func (p *pool) sweep() {
	for i := range p.clouds {
		p.clouds[i].particles, _ = shrink.Slice(p.clouds[i].particles)
	}
	before := len(p.clouds)
	p.count = 0
	p.clouds = slices.DeleteFunc(p.clouds, func(c Cloud) bool {
		p.count += c.Len()
		if c.Len() == 0 && len(p.spare) < maxSpare {
			p.spare = append(p.spare, c.particles)
		}
		return c.Len() == 0
	})
	if len(p.clouds) != before {
		clear(p.index)
		for i := range p.clouds {
			p.index[p.clouds[i].style] = i
		}
	}
}
