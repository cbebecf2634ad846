package asset

import (
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	// settleTime is how long a path must be left alone before it is read, so
	// that a save made of several steps counts once.
	settleTime = 50 * time.Millisecond
	// retryTime is how often a root folder that has gone is looked for.
	retryTime = 250 * time.Millisecond
)

// A watcher collects the paths that change under a folder. It watches folders
// and not files, because many editors save by renaming a new file over the old.
// Paths are kept in lower case, so that a change of case is noticed too.
// A nil watcher does nothing.
type watcher struct {
	root   string
	start  sync.Once
	notify *fsnotify.Watcher // nil until the first file is asked for, or if watching failed
	done   chan struct{}

	mu  sync.Mutex
	due map[string]time.Time
}

// everything is the path that touches all files.
const everything = ""

func newWatcher(fsys fs.FS) *watcher {
	if fsys == nil || runtime.GOOS == "js" {
		return nil
	}
	top, err := fsys.Open(".")
	if err != nil {
		return nil
	}
	defer top.Close()
	dir, ok := top.(*os.File)
	if !ok {
		return nil
	}
	root, err := filepath.Abs(dir.Name())
	if err != nil {
		return nil
	}
	return &watcher{root: root, due: map[string]time.Time{}, done: make(chan struct{})}
}

func (w *watcher) open() {
	notify, err := fsnotify.NewWatcher()
	if err != nil {
		slog.Warn("asset: edits will not be noticed", "folder", w.root, "cause", err)
		return
	}
	w.notify = notify
	go w.collect()
}

func (w *watcher) collect() {
	defer close(w.done)
	for {
		select {
		case ev, ok := <-w.notify.Events:
			if !ok {
				return
			}
			w.touch(ev.Name, settleTime)
		case _, ok := <-w.notify.Errors:
			if !ok {
				return
			}
			w.touch(everything, settleTime) // events may have been dropped
		}
	}
}

func (w *watcher) touch(path string, wait time.Duration) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.due[strings.ToLower(path)] = time.Now().Add(wait)
}

// watch watches the folders on the way to name, as far as they exist and through
// symbolic links, and returns the paths whose change concerns the file.
func (w *watcher) watch(name string) []string {
	if w == nil {
		return nil
	}
	if w.start.Do(w.open); w.notify == nil {
		return nil
	}
	triggers := []string{everything}
	at, err := filepath.EvalSymlinks(w.root)
	if err != nil {
		w.touch(everything, retryTime)
		return triggers
	}
	for part := range strings.SplitSeq(name, "/") {
		w.add(at)
		next := filepath.Join(at, part)
		triggers = append(triggers, strings.ToLower(at), strings.ToLower(next))
		if at, err = filepath.EvalSymlinks(next); err != nil {
			return triggers
		}
	}
	w.add(filepath.Dir(at))
	return append(triggers, strings.ToLower(at))
}

func (w *watcher) add(dir string) {
	if err := w.notify.Add(dir); err != nil && !errors.Is(err, fsnotify.ErrClosed) && !errors.Is(err, fs.ErrNotExist) {
		slog.Warn("asset: edits will not be noticed", "folder", dir, "cause", err)
	}
}

// settled takes the paths that have changed and come to rest, or returns nil.
func (w *watcher) settled() (paths map[string]bool) {
	if w == nil {
		return nil
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	for path, at := range w.due {
		if time.Until(at) <= 0 {
			if paths == nil {
				paths = map[string]bool{}
			}
			paths[path] = true
			delete(w.due, path)
		}
	}
	return paths
}

func (w *watcher) close() error {
	if w == nil {
		return nil
	}
	if w.start.Do(func() {}); w.notify == nil {
		return nil
	}
	err := w.notify.Close()
	<-w.done
	return err
}
