// Package motion moves and turns entities, and publishes what changed.
package motion

import (
	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/systems"
)

// Module adds Velocity to Position and Spin to Rotation during Update, in the
// systems "motion.move" and "motion.spin". After Update it publishes
// ChangePosition, ChangeRotation and ChangeScale, whoever made the change.
//
// Velocity requires a Position, and Spin a Rotation.
func Module(m *systems.Module) {
	ecs.Require[components.Velocity](m, components.Position{})
	ecs.Require[components.Spin](m, components.Rotation{})
	systems.UpdateRuns2(m, move, systems.Named("motion.move"))
	systems.UpdateRuns2(m, spin, systems.Named("motion.spin"))
	announce(m)
}

func move(w *ecs.World, _ []ecs.Entity, positions []components.Position, velocities []components.Velocity) {
	dt := w.Delta()
	for i, v := range velocities[:len(positions)] {
		positions[i].X += v.X * dt
		positions[i].Y += v.Y * dt
	}
}

func spin(w *ecs.World, _ []ecs.Entity, rotations []components.Rotation, spins []components.Spin) {
	dt := w.Delta()
	for i, s := range spins[:len(rotations)] {
		rotations[i].Angle += s.Speed * dt
	}
}
