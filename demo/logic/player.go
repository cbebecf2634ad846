package logic

import (
	"math"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/input"
	"github.com/tendon/tendon/systems/transform"
)

// What a player can ask for.
const (
	Left   input.Action = "left"
	Right  input.Action = "right"
	Up     input.Action = "up"
	Down   input.Action = "down"
	Fire   input.Action = "fire"
	Boost  input.Action = "boost"
	Follow input.Action = "follow" // fly after the pointer, until a direction is pressed
	Break  input.Action = "pause"
)

// Player is the night fighter.
type Player struct{ Boosting, Following bool }

const (
	boostSpeed = 1.8 // times the usual
	boostCost  = 26  // energy per second
	stallSpeed = .4
	stallSink  = 70
	agility    = 12 // how quickly the plane takes up a new course, per second
)

func spawnPlayer(w *ecs.World) ecs.Entity {
	return w.Spawn(
		Player{}, baseStats(), Health{Max: baseHull}, Energy{}, Gun{},
		components.Position{X: 200, Y: 320}, components.Velocity{},
		components.Collider{Size: components.V(64, 18), Layer: playerLayer, Mask: enemyLayer | hazardLayer},
	)
}

func player(m *systems.Module) {
	systems.Update4(m, func(w *ecs.World, e ecs.Entity, p *Player, at *components.Position, v *components.Velocity, tank *Energy) {
		stick, speed := p.stick(w, at.Vec()), stat(w, e, Speed)
		p.Boosting = input.Player(w, 0).Down(Boost) && !stick.IsZero() && tank.Spend(boostCost*w.Delta())

		course := stick.Scale(speed)
		if p.Boosting {
			course = course.Scale(boostSpeed)
		} else if tank.Stalled {
			course = course.Scale(stallSpeed).Add(components.V(0, stallSink))
		}
		// The course bends at the edges of the sky, so the plane comes to rest there.
		goal := at.Vec().Add(course.Scale(.15)).Clamp(components.V(60, 90), components.V(Width-60, Ground-50))
		course = goal.Sub(at.Vec()).Scale(1 / .15)
		*v = components.Velocity(v.Vec().Lerp(course, min(agility*w.Delta(), 1)))
	})
}

// stick is where the player wants to go, at most 1 long.
func (p *Player) stick(w *ecs.World, at components.Vec2) components.Vec2 {
	in := input.Player(w, 0)
	stick := in.Vector(Left, Right, Up, Down)
	p.Following = (p.Following || in.Pressed(Follow)) && stick.IsZero() && ecs.Resource[Run](w).Phase == Fighting
	if p.Following {
		return input.Pointer(w).Sub(at).Scale(1.0 / 70).Limit(1)
	}
	return stick
}

// aim is the direction from an entity to the player, or straight ahead if there is none.
func aim(w *ecs.World, from ecs.Entity) float64 {
	target := ecs.Get[components.Position](w, ecs.Resource[Run](w).Player)
	if target == nil {
		return math.Pi
	}
	return transform.Position(w, from).AngleTo(target.Vec())
}
