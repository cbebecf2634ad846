// Package events lets the parts of a game talk without knowing each other. An
// event is any Go value, and its fields are its arguments.
//
// Handlers of every form run in one order: by priority, then as registered. A
// handler that panics becomes a fault, and the others still run.
//
// # By task
//
//   - Listen: [Subscribe], [SubscribeKey], and per component, systems.On.
//   - Send now, within the tick, or from another goroutine: [Publish], [Enqueue], [Post].
//   - Send later: [After], [Every].
//   - Write code that waits: [Go], [Task], [WaitFor], [Await].
//   - Wait for an event's handlers: [SubscribeAsync], [PublishAsync].
//   - Ask for an answer: [Handle], [Invoke].
//   - Stop listening: end the scope, or [Subscription.Cancel], [CancelKey], [CancelType], [CancelAll].
package events
