package view

import (
	"time"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/demo/ui"
	"github.com/tendon/tendon/systems/particles"
)

// The looks of the particles. All that glows is one picture, tinted.

func light(rgb uint32, size float64, life time.Duration) particles.Effect {
	return particles.Effect{
		Image: "images/glow.png", Layer: fireLayer, Blend: components.BlendAdd,
		Color: components.RGB(rgb), Scale: size, Life: life,
	}
}

func flash(rgb uint32, size float64) particles.Effect {
	return light(rgb, size, 70*time.Millisecond+time.Duration(size*20)*time.Millisecond)
}

func sparks(rgb uint32) particles.Effect {
	e := light(rgb, .36, 650*time.Millisecond)
	e.EndColor, e.Grow, e.Vary = components.RGB(ui.Ember), -1, .6
	e.Speed, e.Drag, e.Gravity = 520, 2.5, components.V(0, 320)
	return e
}

func trail(rgb uint32, size float64) particles.Effect {
	e := light(rgb, size, 320*time.Millisecond)
	e.Layer, e.Grow = smokeLayer, -.6
	e.Velocity, e.Speed, e.Area = components.V(-560, 0), 12, components.V(12, 2)
	return e
}

func embers() particles.Effect {
	e := trail(ui.Ember, .5)
	e.Velocity = components.Vec2{}
	return e
}

func flames() particles.Effect {
	e := light(0xff6c1c, 1.15, 900*time.Millisecond)
	e.Layer, e.EndColor, e.Grow, e.Vary = smokeLayer, components.RGB(0xff1804).WithAlpha(.4), -.8, .5
	e.Velocity, e.Speed, e.Area = components.V(-citySpeed, -70), 16, components.V(44, 10)
	return e
}

func smoke() particles.Effect {
	return particles.Effect{
		Image: "images/smoke.png", Layer: smokeLayer, Color: components.RGB(0x282040).WithAlpha(.8),
		Scale: .6, Grow: 1.6, Vary: .4, Life: 1200 * time.Millisecond,
		Velocity: components.V(-citySpeed, -20), Speed: 40, Spin: 1,
	}
}

func plume() particles.Effect {
	e := smoke()
	e.Scale, e.Life, e.Velocity.Y, e.Speed = 1.1, 3500*time.Millisecond, -60, 14
	return e
}
