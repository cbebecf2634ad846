package reload

import (
	"context"
	"os"
	"time"
)

// A pending build runs in the background.
type pending struct {
	cancel context.CancelFunc
	done   chan built
}

type built struct {
	program string
	err     error
	edited  time.Time // when the change that called for it was made
	took    time.Duration
}

// rebuild starts a build, in place of any that is under way.
func (s *session) rebuild(ctx context.Context, edited time.Time) {
	s.cancelBuild()
	ctx, cancel := context.WithCancel(ctx)
	done := make(chan built, 1)
	s.pending = pending{cancel, done}
	go func() {
		defer cancel()
		began := time.Now()
		program, err := s.Build(ctx)
		done <- built{program, err, edited, time.Since(began)}
	}()
	s.show()
}

func (s *session) cancelBuild() {
	if s.pending.done == nil {
		return
	}
	s.pending.cancel()
	if b := <-s.pending.done; b.err == nil {
		os.Remove(b.program)
	}
	s.pending = pending{}
}
