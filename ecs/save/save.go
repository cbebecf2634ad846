package save

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/internal/atomicfile"
	"github.com/tendon/tendon/internal/codec"
	"github.com/tendon/tendon/internal/core"
	"github.com/tendon/tendon/internal/snapshot"
)

var (
	// ErrDamaged is wrapped by the error for input that is empty, truncated,
	// altered or no save at all.
	ErrDamaged = codec.ErrDamaged
	// ErrNewer is wrapped by the error for a save in a later version of the format.
	ErrNewer = snapshot.ErrNewer
)

// BeforeWrite is published just before each write, hash or dump of a world, so
// that a game can copy in state that an outside library holds. If a handler
// panics, the write fails.
type BeforeWrite struct{}

// WhenIdle runs fn when w is between steps. If it is now, WhenIdle returns fn's
// error. Called from a system, handler or task it returns nil, and fn runs when
// the tick ends or, outside a tick, when the outermost handler returns. Its error
// is then a fault, which Tick reports.
func WhenIdle(w *ecs.World, fn func() error) error {
	cw := (*core.World)(w)
	switch {
	case !cw.Busy():
		return fn()
	case keeperOf(cw).announcing:
		return errors.New("save: a handler of BeforeWrite cannot start another save; only copy state there")
	}
	cw.WhenIdle(fn)
	return nil
}

// Write writes w to out. Equal worlds give equal bytes. If something cannot be
// saved, the error names it, and nothing is written.
//
// Write never stores half a step: from a system, handler or task it is put off
// as by [WhenIdle], and out must stay open until then. To use the bytes
// afterwards, call Write inside WhenIdle.
func Write(w *ecs.World, out io.Writer) error {
	return write(w, "the world", func(pieces [][]byte) error {
		if buffer, ok := out.(*bytes.Buffer); ok {
			buffer.Grow(snapshot.Length(pieces))
		}
		for _, piece := range pieces {
			if _, err := out.Write(piece); err != nil {
				return err
			}
		}
		return nil
	})
}

// WriteFile is [Write] to a file, which it replaces atomically and syncs. If it
// fails or the process dies, the previous file is whole. The folder must exist.
func WriteFile(w *ecs.World, path string) error {
	return write(w, path, func(pieces [][]byte) error { return atomicfile.Write(path, pieces...) })
}

func write(w *ecs.World, what string, store func([][]byte) error) error {
	return WhenIdle(w, func() error {
		pieces, err := encode((*core.World)(w), forReading)
		if err == nil {
			err = store(pieces)
		}
		return failure("write", what, err)
	})
}

// Read restores a save into w, which must have its modules installed and no
// entities, and then fires Load. Awake does not fire, and Start only where it had
// not yet. If Read fails, w is as it was.
//
// It takes one save's bytes from in and no more, so others may follow. Saved
// types that the program has not used yet are kept until it does.
func Read(w *ecs.World, in io.Reader) error {
	return failure("read", "the world", read((*core.World)(w), in))
}

// ReadFile is [Read] from a file. For a missing one, the error is an [os.ErrNotExist].
func ReadFile(w *ecs.World, path string) error {
	f, err := os.Open(path)
	if err != nil {
		return failure("read", "the world", err)
	}
	defer f.Close()
	return failure("read", path, read((*core.World)(w), f))
}

func failure(verb, what string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("save: cannot %s %s: %w", verb, what, err)
}

// idle returns an error unless w can be read or written now.
func idle(w *core.World) error {
	switch {
	case w.Closed():
		return ecs.ErrClosed
	case w.Busy():
		return errors.New("a system, handler or task is running; call it between ticks, or inside save.WhenIdle")
	}
	return nil
}
