package slots

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/tendon/tendon/internal/atomicfile"
)

const extension = ".save"

// folder keeps each slot in a file of its own.
type folder string

func (f folder) path(name string) string { return filepath.Join(string(f), name+extension) }

func (f folder) read(name string) ([]byte, error) { return os.ReadFile(f.path(name)) }
func (f folder) rename(from, to string) error     { return os.Rename(f.path(from), f.path(to)) }
func (f folder) remove(name string) error         { return os.Remove(f.path(name)) }

func (f folder) write(name string, data []byte) error {
	if err := os.MkdirAll(filepath.Clean(string(f)), 0o700); err != nil {
		return err
	}
	return atomicfile.Write(f.path(name), data)
}

func (f folder) names() (names []string, err error) {
	entries, err := os.ReadDir(filepath.Clean(string(f)))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, entry := range entries {
		if name, ok := strings.CutSuffix(entry.Name(), extension); ok && !entry.IsDir() {
			names = append(names, name)
		}
	}
	return names, err
}
