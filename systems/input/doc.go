// Package input gives a game its players' input as named actions. It does not
// import Ebitengine: devices are bound to actions in engine/controls, and tests
// and pilots feed the same actions with no window.
//
//   - Read state: [Player], then [Controller.Down], [Controller.Pressed],
//     [Controller.Axis] and so on; [Pointer].
//   - React to events: [Pressed] and [Released], keyed by action.
//   - Feed: [Controller.Hold], [Controller.Release], [Controller.Tap], [MovePointer].
//   - Run it again: [Record] and [Replay].
//
// Input moves on once per tick, in the one system of [Module], and stands still
// in between. Every press is therefore seen in exactly one tick.
package input
