// Package devlink is what the host of tendon dev and a game under it say to each
// other, as JSON values over a Unix socket. Both are built from one version of
// this package, so the messages can change freely.
package devlink

// Tag is the build tag that puts the game's end of the link into package engine.
const Tag = "tendondev"

// The environment variables that the host starts a game with.
const (
	// SocketEnv is the path of the socket.
	SocketEnv = "TENDON_DEV_SOCKET"
	// SnapshotEnv is the path of the snapshot. A game starts from it if it exists.
	SnapshotEnv = "TENDON_DEV_SNAPSHOT"
)

// A Command goes from the host to the game, which obeys it before its next tick.
type Command string

const (
	// HandOver makes the game write the snapshot and end, without its OnQuit.
	HandOver Command = "hand over"
	// Quit ends the game as closing its window would.
	Quit Command = "quit"
)

// A Report goes from the game to the host.
type Report struct {
	Kind   Kind
	Window Window `json:",omitzero"` // with Opened
	Cause  string `json:",omitzero"` // with NotRestored and NotSaved
}

// Kind says what a report is about.
type Kind string

// A game first reports Opened or NotRestored. It answers HandOver with Saving at
// once, and then with Saved or NotSaved. After NotSaved it plays on.
const (
	Opened      Kind = "opened"
	NotRestored Kind = "not restored"
	Saving      Kind = "saving"
	Saved       Kind = "saved"
	NotSaved    Kind = "not saved"
)

// Window is the window that a game would open by itself.
type Window struct {
	Title                       string
	LogicalWidth, LogicalHeight int
	Width, Height               int
	Fullscreen                  bool
}
