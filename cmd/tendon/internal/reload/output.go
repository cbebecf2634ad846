package reload

import (
	"bytes"
	"strings"
)

const (
	keptLines     = 40
	keptLineBytes = 1000
)

// lastWords keeps what best explains a program's end: the top of a Go crash
// report, which can be followed by thousands of lines, or else its last lines.
type lastWords struct {
	lines   []string
	partial []byte
	crashed bool
}

func (w *lastWords) Write(p []byte) (int, error) {
	for piece := range bytes.Lines(p) {
		w.partial = append(w.partial, piece[:min(len(piece), keptLineBytes-len(w.partial))]...)
		if bytes.HasSuffix(piece, []byte("\n")) {
			w.add(strings.TrimRight(string(w.partial), "\r\n"))
			w.partial = w.partial[:0]
		}
	}
	return len(p), nil
}

func (w *lastWords) add(line string) {
	switch {
	case strings.HasPrefix(line, "panic: ") || strings.HasPrefix(line, "fatal error: "):
		w.lines, w.crashed = []string{line}, true
	case !w.crashed:
		w.lines = append(w.lines[max(len(w.lines)-keptLines/4+1, 0):], line)
	case len(w.lines) < keptLines:
		w.lines = append(w.lines, line)
	}
}

func (w *lastWords) String() string {
	return strings.TrimSpace(strings.Join(w.lines, "\n") + "\n" + string(w.partial))
}
