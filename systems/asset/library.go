package asset

import (
	"fmt"
	"io/fs"
	"log/slog"
	"reflect"
	"slices"
	"sync"
)

// A Library caches the assets of one file system. It is safe for concurrent use.
type Library struct {
	files   *files
	watcher *watcher // nil unless the files are in a real folder

	mu      sync.Mutex
	byKey   map[key]*entry
	entries []*entry // in the order first asked for
	errs    []error
	version uint64
}

type key struct {
	name string
	typ  reflect.Type
}

type decoder func(*File) (any, error)

// An entry is one cached asset. Its result is guarded by the library's lock.
type entry struct {
	key
	decode decoder
	result
	loaded bool // value is good, even if err is set
}

// A result is the outcome of one attempt to load.
type result struct {
	value   any
	err     error
	sources []source
}

// NewLibrary returns a library that reads from fsys, which may be nil for a game
// with no files. If fsys is a real folder, as from [os.DirFS], the files that
// have been asked for are watched until Close.
func NewLibrary(fsys fs.FS) *Library {
	return &Library{files: &files{fsys: fsys}, watcher: newWatcher(fsys), byKey: map[key]*entry{}}
}

// Close stops watching. Assets can still be read.
func (l *Library) Close() error { return l.watcher.close() }

// Errors returns what is wrong with the assets that have been asked for, in the
// order asked. Each was logged when it arose, and leaves the list when its file
// is mended. The caller must not change the slice.
func (l *Library) Errors() []error {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.errs
}

// Version is a number that goes up whenever a name gets a new value, through an
// edit or through [Put]. Whatever keeps assets outside a world can compare it.
func (l *Library) Version() uint64 {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.version
}

// Poll loads again the assets whose files have changed, and reports whether any
// has a new value. If so, call systems.Reload on each world that uses the
// library. The engine does both before every step. With no change Poll makes no
// system call and allocates nothing.
func (l *Library) Poll() bool {
	paths := l.watcher.settled()
	if paths == nil {
		return false
	}
	l.files.forget()
	l.mu.Lock()
	var touched []*entry
	for _, e := range l.entries {
		if slices.ContainsFunc(e.sources, func(s source) bool { return s.touchedBy(paths) }) {
			touched = append(touched, e)
		}
	}
	l.mu.Unlock()

	changed := false
	for _, e := range touched {
		changed = l.refresh(e) || changed
	}

	l.mu.Lock()
	defer l.mu.Unlock()
	if changed {
		l.version++
		l.dropFailures()
	}
	l.listErrors()
	return changed
}

// refresh loads e again, and reports whether its value was replaced.
func (l *Library) refresh(e *entry) bool {
	r := l.load(e.name, e.decode)
	l.mu.Lock()
	defer l.mu.Unlock()
	old := e.result
	if r.err != nil {
		if old.err == nil || old.err.Error() != r.err.Error() {
			slog.Error(r.err.Error())
		}
		e.err, e.sources = r.err, r.sources
		return false
	}
	if old.err == nil && slices.EqualFunc(old.sources, r.sources, source.sameContent) {
		e.sources = r.sources
		return false
	}
	e.result, e.loaded = r, true
	return true
}

// dropFailures forgets the assets that never loaded. The reload that follows an
// edit asks again for those still wanted, so a corrected name leaves no error.
func (l *Library) dropFailures() {
	l.entries = slices.DeleteFunc(l.entries, func(e *entry) bool {
		if !e.loaded {
			delete(l.byKey, e.key)
		}
		return !e.loaded
	})
}

func (l *Library) listErrors() {
	l.errs = nil
	for _, e := range l.entries {
		if e.err != nil {
			l.errs = append(l.errs, e.err)
		}
	}
}

func (l *Library) cached(k key) (value any, known bool, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	e := l.byKey[k]
	if e == nil {
		return nil, false, nil
	}
	value, err = e.current()
	return value, true, err
}

func (e *entry) current() (any, error) {
	if e.loaded {
		return e.value, nil
	}
	return nil, e.err
}

// fetch loads an asset for the first time. The lock is not held meanwhile, so a
// loader may use the library.
func (l *Library) fetch(k key, decode decoder) (any, error) {
	r := l.load(k.name, decode)
	l.mu.Lock()
	defer l.mu.Unlock()
	e := l.byKey[k]
	if e == nil {
		e = &entry{key: k, decode: decode, result: r, loaded: r.err == nil}
		l.byKey[k], l.entries = e, append(l.entries, e)
		if r.err != nil {
			slog.Error(r.err.Error())
			l.errs = append(l.errs, r.err)
		}
	}
	return e.current()
}

func (l *Library) put(k key, value any) {
	l.mu.Lock()
	defer l.mu.Unlock()
	e := l.byKey[k]
	if e == nil {
		e = &entry{key: k}
		l.byKey[k], l.entries = e, append(l.entries, e)
	}
	failed := e.err != nil
	e.result, e.loaded = result{value: value}, true
	l.version++
	if failed {
		l.listErrors()
	}
}

func (l *Library) load(name string, decode decoder) (r result) {
	attempt := &attempt{library: l}
	defer func() {
		// Decoders are seldom proof against every damaged file.
		if p := recover(); p != nil {
			r.err = fmt.Errorf("its loader panicked: %v; the file may be damaged", p)
		}
		if r.sources = attempt.sources; r.err != nil {
			r.value, r.err = nil, &Error{name, r.err}
		}
	}()
	f, err := attempt.open(name)
	if err == nil {
		r.value, err = decode(f)
	}
	r.err = err
	return r
}
