//go:build unix

package atomicfile

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

func TestWriteKeepsLinksAndPermissions(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := errors.Join(os.WriteFile("real", []byte("old"), 0o600), os.Chmod("real", 0o640), os.Symlink("real", "link"),
		Write("link", []byte("ne"), []byte("w"))); err != nil {
		t.Fatal(err)
	}
	data, _ := os.ReadFile("real")
	if info, err := os.Stat("real"); err != nil || string(data) != "new" || info.Mode() != 0o640 {
		t.Errorf("got %q, %v, %v", data, info, err)
	}
}

func TestWriteClearsOnlyItsOwnStaleLeftovers(t *testing.T) {
	t.Chdir(t.TempDir())
	old := time.Now().Add(-2 * time.Hour)
	for name, changed := range map[string]time.Time{".tmp-a1": old, ".tmp-a2": time.Now(), ".tmp-ab3": old, "a4": old} {
		if err := errors.Join(os.WriteFile(name, nil, 0o600), os.Chtimes(name, changed, changed)); err != nil {
			t.Fatal(err)
		}
	}
	if err := Write("a"); err != nil {
		t.Fatal(err)
	}
	if got, _ := filepath.Glob("*"); !slices.Equal(got, []string{".tmp-a2", ".tmp-ab3", "a", "a4"}) {
		t.Error(got)
	}
}
