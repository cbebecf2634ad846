// Package watch notices edits to a game's sources.
package watch

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"
)

// settleTime is how long the files must be left alone, so that a save made of
// several steps counts once. A slower save only costs a cancelled build.
const settleTime = 15 * time.Millisecond

// A Filter picks the files and folders that matter.
type Filter interface {
	File(path string) bool
	Folder(path string) bool
}

// A Watcher watches trees of folders, with those that appear in them later. It
// does not watch files, because many editors save by renaming a new one over.
type Watcher struct {
	notify *fsnotify.Watcher
	edits  chan time.Time
	warn   func(error)
	done   chan struct{}

	mu      sync.Mutex
	filter  Filter
	folders map[string]bool // true if it has held a file that matters
}

// New returns a watcher of nothing yet. It passes warn the folders that it cannot
// watch, from any goroutine.
func New(warn func(error)) (*Watcher, error) {
	notify, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, fmt.Errorf("files cannot be watched: %w", err)
	}
	w := &Watcher{
		notify: notify, warn: warn, folders: map[string]bool{},
		edits: make(chan time.Time, 1), done: make(chan struct{}),
	}
	go w.collect()
	return w, nil
}

// Edits delivers the time of a change once the files have come to rest. Changes
// that are not yet received count as one.
func (w *Watcher) Edits() <-chan time.Time { return w.edits }

// Watch replaces the filter, and adds the folders that it picks under the roots.
// A root that it does not pick is watched without what is under it.
func (w *Watcher) Watch(filter Filter, roots ...string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.filter = filter
	for _, root := range roots {
		if filter.Folder(root) {
			w.addTree(root)
		} else {
			w.add(root)
		}
	}
}

// Close stops watching.
func (w *Watcher) Close() error {
	err := w.notify.Close()
	<-w.done
	return err
}

func (w *Watcher) collect() {
	defer close(w.done)
	var last time.Time
	var settled <-chan time.Time
	for {
		select {
		case ev, ok := <-w.notify.Events:
			if !ok {
				return
			}
			if !w.matters(ev) {
				continue
			}
		case _, ok := <-w.notify.Errors: // events were dropped, and any may have mattered
			if !ok {
				return
			}
		case <-settled:
			select {
			case w.edits <- last:
			default:
			}
			continue
		}
		last, settled = time.Now(), time.After(settleTime)
	}
}

func (w *Watcher) matters(ev fsnotify.Event) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	if ev.Op == fsnotify.Chmod {
		return false
	}
	if _, watched := w.folders[ev.Name]; watched && ev.Has(fsnotify.Remove|fsnotify.Rename) {
		return w.dropTree(ev.Name)
	}
	if info, err := os.Stat(ev.Name); err == nil && info.IsDir() {
		return ev.Has(fsnotify.Create) && w.filter.Folder(ev.Name) && w.addTree(ev.Name)
	}
	return w.noteFile(ev.Name)
}

func (w *Watcher) noteFile(file string) bool {
	if !w.filter.File(file) {
		return false
	}
	if _, watched := w.folders[filepath.Dir(file)]; watched {
		w.folders[filepath.Dir(file)] = true
	}
	return true
}

// addTree reports whether the tree holds a file that matters. A folder is watched
// before it is read, so a file that arrives meanwhile is not missed.
func (w *Watcher) addTree(dir string) (found bool) {
	w.add(dir)
	entries, _ := os.ReadDir(dir) // add has reported what is wrong with it
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		if !entry.IsDir() {
			found = w.noteFile(path) || found
		} else if w.filter.Folder(path) {
			found = w.addTree(path) || found
		}
	}
	return found
}

func (w *Watcher) add(dir string) {
	if _, watched := w.folders[dir]; watched {
		return
	}
	err := w.notify.Add(dir)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fsnotify.ErrClosed) {
		return
	}
	w.folders[dir] = false
	if err != nil {
		w.warn(fmt.Errorf("edits in %s will not be noticed: %w", dir, err))
	}
}

// dropTree forgets a folder that has gone, and reports whether it mattered.
func (w *Watcher) dropTree(root string) (mattered bool) {
	for dir, held := range w.folders {
		if dir == root || strings.HasPrefix(dir, root+string(filepath.Separator)) {
			mattered = mattered || held
			delete(w.folders, dir)
			_ = w.notify.Remove(dir) // a deleted folder has lost its watch already
		}
	}
	// Another folder may have taken its place before this event was read.
	if info, err := os.Stat(root); err == nil && info.IsDir() {
		mattered = w.addTree(root) || mattered
	}
	return mattered
}
