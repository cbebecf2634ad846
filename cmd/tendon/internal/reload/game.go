package reload

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tendon/tendon/cmd/tendon/internal/process"
	"github.com/tendon/tendon/internal/devlink"
)

const (
	// answerTime is how long a game may take to get to its next tick.
	answerTime = 3 * time.Second
	// saveTime is how long it may then take to write a snapshot.
	saveTime = 30 * time.Second
	// exitTime is how long main may go on after the game has handed over.
	exitTime = time.Second
)

var errStuck = errors.New("the game has stopped answering")

// A game is one process of one build.
type game struct {
	kill   context.CancelFunc
	output lastWords
	shown  chan struct{} // closed at its first frame
	quit   atomic.Bool   // it ended its own loop
	exited chan struct{}

	// These are set once exited is closed.
	exit       error
	unrestored string

	link    atomic.Pointer[json.Encoder]
	answers chan devlink.Report
}

// start runs a program, and offers it to the screen once it has connected.
func (s *session) start(program string) (*game, error) {
	// A socket serves one process, and its file goes when that has ended.
	control, err := net.Listen("unix", filepath.Join(s.Dir, "link"))
	if err != nil {
		return nil, err
	}
	frames, err := net.Listen("unix", filepath.Join(s.Dir, "frames"))
	if err != nil {
		return nil, errors.Join(err, control.Close())
	}
	endpoint, err := s.Endpoint(frames.Addr())
	if err != nil {
		return nil, errors.Join(err, control.Close(), frames.Close())
	}
	ctx, kill := context.WithCancel(context.Background())
	g := &game{kill: kill, shown: make(chan struct{}), exited: make(chan struct{}), answers: make(chan devlink.Report, 2)}
	cmd := process.Command(ctx, program, s.Args...)
	cmd.Env = append(os.Environ(),
		"EBITENGINE_VM_ENDPOINT="+endpoint,
		devlink.SocketEnv+"="+control.Addr().String(),
		devlink.SnapshotEnv+"="+s.snapshot())
	cmd.Stdout, cmd.Stderr = s.Stdout, io.MultiWriter(&g.output, s.Stderr)
	if err := cmd.Start(); err != nil {
		kill()
		return nil, errors.Join(err, control.Close(), frames.Close())
	}

	var talking sync.WaitGroup
	talking.Go(func() { g.listen(control, s.Screen) })
	talking.Go(func() {
		if conn, err := frames.Accept(); err == nil {
			s.Screen.Play(Guest{
				Conn:  conn,
				Shown: sync.OnceFunc(func() { close(g.shown) }),
				Quit:  func() { g.quit.Store(true) },
			})
		}
	})
	go func() {
		if g.exit = cmd.Wait(); errors.Is(g.exit, exec.ErrWaitDelay) {
			g.exit = nil
		}
		_ = process.KillGroup(cmd.Process) // whatever it left running
		kill()
		control.Close()
		frames.Close()
		talking.Wait()
		close(g.exited)
	}()
	return g, nil
}

func (g *game) listen(control net.Listener, screen Screen) {
	conn, err := control.Accept()
	if err != nil {
		return
	}
	defer conn.Close()
	g.link.Store(json.NewEncoder(conn))
	for in := json.NewDecoder(conn); ; {
		var r devlink.Report
		if in.Decode(&r) != nil {
			return
		}
		switch r.Kind {
		case devlink.Opened:
			screen.Fit(r.Window)
		case devlink.NotRestored:
			g.unrestored = r.Cause
		default:
			select {
			case g.answers <- r:
			default: // nobody is waiting any more
			}
		}
	}
}

func (g *game) send(command devlink.Command) bool {
	link := g.link.Load()
	return link != nil && link.Encode(command) == nil
}

// playing reports whether the game has anything to hand over.
func (g *game) playing() bool { return isClosed(g.shown) && !isClosed(g.exited) }

func isClosed(c chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}

// A refusal is why a game that plays on could not write its snapshot.
type refusal string

func (r refusal) Error() string { return string(r) }

// handOver has the game write its snapshot. Unless the error is a refusal, the
// game must then be stopped.
func (g *game) handOver(ctx context.Context) error {
	if !g.send(devlink.HandOver) {
		return errStuck
	}
	exited := g.exited
	for limit := answerTime; exited != nil || len(g.answers) > 0; limit = saveTime {
		select {
		case r := <-g.answers:
			switch r.Kind {
			case devlink.Saved:
				return nil
			case devlink.NotSaved:
				return refusal(r.Cause)
			}
		case <-exited:
			exited = nil // its last answers are still to be read
		case <-time.After(limit):
			return errStuck
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return errors.New("the game ended before it had written a snapshot")
}

// stop gives the game some time to end by itself, and returns when it is gone.
func (g *game) stop(grace time.Duration) {
	select {
	case <-g.exited:
	case <-time.After(grace):
		g.kill()
		<-g.exited
	}
}

// ending says why a game has ended, apart from its own output.
func (g *game) ending() string {
	switch {
	case g.unrestored != "":
		return "The new build cannot read the snapshot"
	case g.exit != nil:
		return fmt.Sprintf("The game has crashed (%v)", g.exit)
	}
	return "The game's main has returned"
}
