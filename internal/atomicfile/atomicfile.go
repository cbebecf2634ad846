// Package atomicfile replaces files so that a crash leaves the old or the new.
package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/moby/sys/atomicwriter"
)

// Write replaces the file at path with the pieces joined, and syncs it. It
// follows a symbolic link and keeps the file's permissions. A new file is
// private to its user.
func Write(path string, pieces ...[]byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	mode := fs.FileMode(0o600)
	if info, err := os.Stat(path); err == nil {
		mode = info.Mode().Perm()
	}
	sweep(path)
	f, err := atomicwriter.New(path, mode)
	if err != nil {
		return err
	}
	// Close renames only if there was a write, and none failed.
	_, err = f.Write(nil)
	for i := 0; i < len(pieces) && err == nil; i++ {
		_, err = f.Write(pieces[i])
	}
	if err := errors.Join(err, f.Close()); err != nil {
		return err
	}
	// Syncing the folder makes the rename last. Some systems cannot, and the
	// file is whole either way.
	if dir, err := os.Open(filepath.Dir(path)); err == nil {
		_ = dir.Sync()
		dir.Close()
	}
	return nil
}

// sweep removes the temporary files that killed writers of path left behind,
// once they are too old to belong to a live one.
func sweep(path string) {
	dir, name := filepath.Split(path)
	entries, _ := os.ReadDir(filepath.Clean(dir))
	for _, entry := range entries {
		suffix, ok := strings.CutPrefix(entry.Name(), ".tmp-"+name)
		if _, err := strconv.ParseUint(suffix, 10, 32); !ok || err != nil {
			continue
		}
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > time.Hour {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}
