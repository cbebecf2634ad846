// Package systems gives components behaviour. A system is a function that is
// registered for a component type, and a module is a function that registers
// systems.
//
// A component lives through [Awake], [Load], [Start], then [Update], [Change] and
// [LateUpdate] every tick, and [Destroy]. [On] and [OnAll] bring it events.
//
// A tick runs, in this order:
//
//  1. posted events, queued events, due timers, due tasks
//  2. Start
//  3. Update and [EachTick]
//  4. queued events
//  5. Change
//  6. LateUpdate
//  7. DestroyLater
//
// Within a phase, systems run in the order registered, each over all its
// entities, unless an [Option] says otherwise. A system that panics becomes an
// [ecs.Fault], and other systems and entities still run.
//
// # By task
//
//   - Run a game: [Install], [Tick], [Reload].
//   - Control time: [SetPaused], [SetTimeScale], [Freeze], [Now].
//   - See who did what: [StartTrace], [Registered].
package systems

//go:generate go run ../internal/gen update.go.tmpl 4
