// Package reload is the loop of tendon dev: it builds after each edit, and passes
// the game on from one process to the next. It knows nothing of Ebitengine.
package reload

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"time"

	"github.com/tendon/tendon/internal/devlink"
)

// Config is what a run works with.
type Config struct {
	// Dir is a private folder for the sockets and the snapshot.
	Dir string
	// Args are the game's arguments.
	Args []string
	// Build builds the game into a new file, which the run then owns.
	Build func(context.Context) (program string, err error)
	// Rested is called when a build has failed or has had its chance to start, which
	// is the time for work that would otherwise delay it.
	Rested func()
	// Edits delivers the time of each change to the sources.
	Edits <-chan time.Time
	// Afresh delivers the wish to drop the snapshot and start again.
	Afresh <-chan struct{}

	// Endpoint turns a socket's address into what Ebitengine's guests dial.
	Endpoint       func(net.Addr) (string, error)
	Screen         Screen
	Stdout, Stderr io.Writer
}

// Screen is the window. Its methods are called from any goroutine.
type Screen interface {
	// Play shows a game in place of the last one, and owns its connection.
	Play(Guest)
	// Fit passes on the window that the game wants.
	Fit(devlink.Window)
	// Show puts a status over the game.
	Show(Status)
}

// Guest is a game that has connected to be shown.
type Guest struct {
	Conn net.Conn
	// Shown is to be called when a frame of it is on the screen.
	Shown func()
	// Quit is to be called when it has ended its loop with no error.
	Quit func()
}

// Status is what the user should know.
type Status struct {
	Building bool // until the new build has a frame on the screen
	Problem  Problem
}

// Problem is what is wrong. The zero value is none.
type Problem struct {
	Title, Detail, Advice string
}

const (
	adviceGoesOn   = "The last good build goes on. Save a file to try again."
	adviceRetry    = "Save a file to try again."
	adviceSnapshot = "The snapshot is kept, and the next good build resumes from it. F8 starts afresh."
	adviceUnsaved  = "The old build goes on. Mend the cause, then press F8 to start the new build afresh."

	// quitLag is how long the screen may take to notice that a game has quit.
	quitLag = 200 * time.Millisecond
)

type session struct {
	Config
	pending pending
	latest  built // the last good build

	game     *game
	running  string        // its program
	starting chan struct{} // the game's shown, until that has been dealt with
	reloaded bool          // the game is the answer to an edit

	buildProblem, gameProblem Problem
}

// Run builds and plays the game until it quits or ctx ends. The screen must go on
// driving the game until Run returns. No process is left then.
func Run(ctx context.Context, config Config) {
	s := &session{Config: config}
	defer s.close()
	s.rebuild(ctx, time.Time{})
	for {
		var exited chan struct{}
		if s.game != nil {
			exited = s.game.exited
		}
		select {
		case <-ctx.Done():
			return
		case edited := <-s.Edits:
			s.rebuild(ctx, edited)
		case b := <-s.pending.done:
			s.pending = pending{}
			s.finishBuild(ctx, b)
		case <-s.starting:
			s.announce()
		case <-s.Afresh:
			s.startAfresh()
		case <-exited:
			if s.hasQuit() {
				return
			}
			s.mourn()
		}
		s.show()
	}
}

func (s *session) snapshot() string { return filepath.Join(s.Dir, "snapshot") }

func (s *session) hasSnapshot() bool {
	_, err := os.Stat(s.snapshot())
	return err == nil
}

func (s *session) finishBuild(ctx context.Context, b built) {
	if ctx.Err() != nil {
		return
	}
	if b.err != nil {
		s.buildProblem = Problem{"The build has failed", b.err.Error(), adviceRetry}
		if s.game != nil {
			s.buildProblem.Advice = adviceGoesOn
		}
		s.print(s.buildProblem)
		s.Rested()
		return
	}
	if s.latest.program != s.running {
		os.Remove(s.latest.program)
	}
	s.latest, s.buildProblem = b, Problem{}
	if s.takeSnapshot(ctx) && ctx.Err() == nil {
		s.launch(!b.edited.IsZero())
	} else {
		s.Rested()
	}
}

// takeSnapshot reports whether the game may be replaced.
func (s *session) takeSnapshot(ctx context.Context) bool {
	if s.game == nil || !s.game.playing() {
		return true
	}
	err := s.game.handOver(ctx)
	if _, refused := errors.AsType[refusal](err); refused {
		s.fail(Problem{"The snapshot cannot be written", err.Error(), adviceUnsaved})
		return false
	}
	switch {
	case err == nil:
		s.game.stop(exitTime)
	case ctx.Err() != nil:
	case s.hasSnapshot():
		s.logf("%v; resuming from the previous snapshot", err)
	default:
		s.logf("%v; starting afresh", err)
	}
	return true
}

// launch starts the latest build. The old process goes first, so that the new one
// finds free whatever it held, such as a port.
func (s *session) launch(reloaded bool) {
	if s.game != nil {
		s.game.stop(0)
	}
	if s.running != s.latest.program {
		os.Remove(s.running)
	}
	s.running, s.reloaded, s.gameProblem, s.starting = s.latest.program, reloaded, Problem{}, nil
	var err error
	if s.game, err = s.start(s.running); err != nil {
		s.fail(Problem{"The game cannot be started", err.Error(), adviceRetry})
		return
	}
	s.starting = s.game.shown
}

func (s *session) announce() {
	s.starting = nil
	if s.reloaded {
		s.logf("reloaded in %d ms, of which the build took %d ms", time.Since(s.latest.edited).Milliseconds(), s.latest.took.Milliseconds())
	} else {
		s.logf("running; save a file to reload, or press F8 to start afresh")
	}
	s.Rested()
}

func (s *session) startAfresh() {
	if s.latest.program == "" {
		return
	}
	if s.game != nil {
		s.game.stop(0)
	}
	os.Remove(s.snapshot())
	s.launch(false)
}

// hasQuit tells a game that was quit from one that failed to run.
func (s *session) hasQuit() bool {
	for deadline := time.Now().Add(quitLag); s.game.exit == nil && time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		if s.game.quit.Load() {
			return true
		}
	}
	return false
}

// mourn shows why the game has ended, and leaves the snapshot for the next build.
func (s *session) mourn() {
	g := s.game
	s.game, s.starting = nil, nil
	p := Problem{g.ending(), cmp.Or(g.unrestored, g.output.String()), adviceRetry}
	if s.hasSnapshot() {
		p.Advice = adviceSnapshot
	}
	s.buildProblem.Advice = adviceRetry
	s.gameProblem = p
	if p.Detail == g.output.String() {
		p.Detail = "" // the terminal has it already
	}
	s.print(p)
	s.Rested()
}

func (s *session) close() {
	s.cancelBuild()
	if s.game == nil {
		return
	}
	if s.game.playing() && s.game.send(devlink.Quit) {
		s.game.stop(answerTime)
	}
	s.game.stop(0)
}

func (s *session) fail(p Problem) {
	s.gameProblem = p
	s.print(p)
}

func (s *session) show() {
	status := Status{Building: s.pending.done != nil || s.starting != nil, Problem: s.gameProblem}
	if s.buildProblem.Title != "" {
		status.Problem = s.buildProblem
	}
	s.Screen.Show(status)
}

func (s *session) print(p Problem) {
	if p.Detail != "" {
		p.Detail += "\n"
	}
	s.logf("%s.\n%stendon: %s", p.Title, p.Detail, p.Advice)
}

func (s *session) logf(format string, args ...any) {
	fmt.Fprintf(s.Stderr, "tendon: "+format+"\n", args...)
}
