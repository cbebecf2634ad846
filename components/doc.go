// Package components holds the ready-made components and their events. All
// are plain data that a save can hold. The modules under systems and the
// engine give them their behaviour.
//
//   - Place: [Position], [Rotation] and [Scale], each relative to the entity's
//     parent, and the [Transform] that they make together.
//   - Movement: [Velocity] and [Spin], and the events [ChangePosition],
//     [ChangeRotation], [ChangeScale] and [Teleported].
//   - Time: [Lifetime] and [Animation], and the events [Expired],
//     [AnimationEnded] and [AnimationLooped].
//   - Collision: [Collider], [StaticCollider] and [Body], and the events
//     [CollisionEnter], [CollisionStay] and [CollisionExit].
//   - Looks: [Sprite], [Shape] and [Text], with [Color] and [Blend].
//   - Maths: [Vec2], [Radians], [Degrees] and [WrapAngle].
//
// X grows to the right and Y downwards, as on the screen. Angles are radians
// from the X axis towards the Y axis, which is clockwise on the screen.
package components
