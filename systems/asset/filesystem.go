package asset

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/tendon/tendon/internal/near"
)

// MaxFileSize is the size in bytes of the largest file that a library reads.
const MaxFileSize = 256 << 20

var errTooLarge = fmt.Errorf("the file is over the limit of %d MiB; compress or split it", MaxFileSize>>20)

// files reads from a file system, and holds names to their exact spelling
// whether or not the system does.
type files struct {
	fsys fs.FS

	mu       sync.Mutex
	listings map[string][]string // sorted names by folder
}

func cleanName(name string) (string, error) {
	clean := path.Clean(name)
	switch {
	case name == "":
		return "", errors.New("the name is empty")
	case strings.Contains(name, `\`):
		return "", fmt.Errorf("names use forward slashes on every system; write %q", strings.ReplaceAll(name, `\`, "/"))
	case !fs.ValidPath(clean):
		return "", errors.New("the name is not a path inside the assets; give it from their root, such as \"art/ship.png\"")
	}
	return clean, nil
}

func (f *files) read(name string) ([]byte, error) {
	if f.fsys == nil {
		return nil, fmt.Errorf("%w: the game has no asset files; set Assets in engine.Config, or attach a library to the world", fs.ErrNotExist)
	}
	if err := f.checkSpelling(name); err != nil {
		return nil, err
	}
	info, err := fs.Stat(f.fsys, name)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("it is a folder or a device; name a file")
	case info.Size() > MaxFileSize:
		return nil, errTooLarge
	}
	file, err := f.fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data := bytes.NewBuffer(make([]byte, 0, max(info.Size(), 0)+bytes.MinRead))
	if _, err := data.ReadFrom(io.LimitReader(file, MaxFileSize+1)); err != nil {
		return nil, err
	}
	if data.Len() > MaxFileSize {
		return nil, errTooLarge
	}
	return data.Bytes(), nil
}

// checkSpelling fails unless every part of name is listed in its folder.
func (f *files) checkSpelling(name string) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	found := "."
	for part := range strings.SplitSeq(name, "/") {
		if _, ok := slices.BinarySearch(f.listings[found], part); !ok {
			if err := f.list(found); err != nil {
				if found == "." && errors.Is(err, fs.ErrNotExist) {
					return fmt.Errorf("%w, nor does the asset folder; check its path and the working directory", fs.ErrNotExist)
				}
				return nil // a folder that cannot be listed may still let its files be opened
			}
			if _, ok := slices.BinarySearch(f.listings[found], part); !ok {
				if part = near.Match(part, f.listings[found]); part == "" {
					return fs.ErrNotExist
				}
			}
		}
		found = path.Join(found, part)
	}
	switch {
	case found == name:
		return nil
	case strings.EqualFold(found, name):
		return fmt.Errorf("%w; letter case counts, did you mean %q?", fs.ErrNotExist, found)
	}
	return fmt.Errorf("%w; did you mean %q?", fs.ErrNotExist, found)
}

func (f *files) list(dir string) error {
	entries, err := fs.ReadDir(f.fsys, dir)
	if err != nil {
		return err
	}
	names := make([]string, len(entries))
	for i, e := range entries {
		names[i] = e.Name()
	}
	if f.listings == nil {
		f.listings = map[string][]string{}
	}
	f.listings[dir] = names
	return nil
}

// forget drops the listings, after a change on disk.
func (f *files) forget() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.listings = nil
}
