// Package controls binds keys, the mouse, touches and gamepads to the actions of
// package input.
//
//   - Say what does what: [Bindings], given in engine.Config.Controls.
//   - Build an options screen: [Of], [Controls.Capture] and [Controls.Rebind].
//   - Keep the player's choice: [Controls.Bindings] and [Controls.SetBindings].
//   - Drive it without the engine: [New], [Controls.Poll] and [Controls.Feed].
package controls
