package logic

import (
	"math"
	"time"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/input"
	"github.com/tendon/tendon/systems/transform"
)

// Pilot is a module that plays the game through the same actions as a person, and starts again when a run ends.
// It remembers nothing, so it flies on from a save exactly as it would have.
func Pilot(m *systems.Module) {
	w := m.World()
	run := ecs.Resource[Run](w)
	p := pilot{
		enemies: ecs.NewQuery2[Enemy, components.Collider](w),
		dangers: ecs.NewQuery2[components.Position, components.Velocity](w, ecs.AnyOf(ecs.With[Shot](), ecs.With[Enemy]())),
		gifts:   ecs.NewQuery2[Pickup, components.Position](w),
	}
	systems.Update3(m, func(w *ecs.World, _ ecs.Entity, _ *Player, at *components.Position, tank *Energy) {
		p.fly(w, at.Vec(), tank)
	})

	systems.Awake(m, func(w *ecs.World, e ecs.Entity, _ *Offer) { events.After(w.Owner(e), 2*time.Second, Choose{0}) })
	for _, end := range []Signal{Win, GameOver} {
		events.SubscribeKey(m, end, func(w *ecs.World, _ Flow) { events.After(w, 5*time.Second, anotherRun{}) })
	}
	events.Subscribe(m, func(w *ecs.World, _ anotherRun) {
		if run.Phase.Over() {
			Begin(w)
		}
	})
}

type anotherRun struct{}

type pilot struct {
	enemies *ecs.Query2[Enemy, components.Collider]
	dangers *ecs.Query2[components.Position, components.Velocity]
	gifts   *ecs.Query2[Pickup, components.Position]
}

func (p pilot) fly(w *ecs.World, at components.Vec2, tank *Energy) {
	goal, inSights := p.hunt(w, at)
	p.gifts.Each(func(_ ecs.Entity, _ *Pickup, gift *components.Position) {
		if gift.X < at.X+200 && gift.X > at.X-80 && math.Abs(gift.Y-at.Y) < 200 {
			goal = gift.Vec()
		}
	})
	stick := goal.Sub(at).Scale(1.0 / 40).Limit(1).Add(p.dodge(w, at)).Limit(1)

	in := input.Player(w, 0)
	in.Hold(Left, max(-stick.X, 0))
	in.Hold(Right, max(stick.X, 0))
	in.Hold(Up, max(-stick.Y, 0))
	in.Hold(Down, max(stick.Y, 0))
	in.Hold(Fire, pressure(inSights && tank.Level > 4))
	in.Hold(Boost, pressure(math.Abs(goal.Y-at.Y) > 180 && tank.Level > 60))
}

// hunt finds where to be to shoot the most pressing enemy, and whether any is in front of the guns.
func (p pilot) hunt(w *ecs.World, at components.Vec2) (goal components.Vec2, inSights bool) {
	goal, best := components.V(220, 320), math.Inf(1)
	p.enemies.Each(func(e ecs.Entity, en *Enemy, box *components.Collider) {
		there := transform.Position(w, e)
		if box.Layer != enemyLayer || there.X < at.X+40 || there.X > Width+20 {
			return
		}
		lead := (there.X - at.X) / tracerSpeed
		y := there.Y + ecs.Get[components.Velocity](w, e).Y*lead
		inSights = inSights || math.Abs(y-at.Y) < 45 && lead < TracerLife.Seconds()+.1
		cost := there.X/2 + math.Abs(y-at.Y)
		if en.Kind == BomberKind || en.Kind == DiverKind {
			cost -= 200
		}
		if cost < best && y < Ground-50 {
			goal, best = components.V(min(max(there.X-580, 160), 520), y), cost
		}
	})
	return goal, inSights
}

// dodge pushes away from whatever will pass close by in the next moment.
func (p pilot) dodge(w *ecs.World, at components.Vec2) (push components.Vec2) {
	p.dangers.Each(func(e ecs.Entity, there *components.Position, v *components.Velocity) {
		if s := ecs.Get[Shot](w, e); s != nil && s.Friendly || v.Vec().IsZero() {
			return
		}
		apart := at.Sub(there.Vec())
		when := apart.Dot(v.Vec()) / v.Vec().LenSq()
		if miss := apart.Sub(v.Vec().Scale(when)); when > -.1 && when < .5 && miss.Len() < 50 {
			push = push.Add(miss.Normalize().Scale(1.5))
		}
	})
	return push
}

func pressure(down bool) float64 {
	if down {
		return 1
	}
	return 0
}
