package watch

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

type goFiles struct{}

func (goFiles) File(path string) bool   { return filepath.Ext(path) == ".go" }
func (goFiles) Folder(path string) bool { return filepath.Base(path) != ".git" }

func TestEveryWayOfChangingASourceIsAnEditAndNothingElseIs(t *testing.T) {
	root, outside := t.TempDir(), t.TempDir()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	in := func(name string) string { return filepath.Join(root, name) }
	write := func(path string) {
		must(os.MkdirAll(filepath.Dir(path), 0o777))
		must(os.WriteFile(path, []byte("package x"), 0o666))
	}
	write(in("main.go"))
	write(in(".git/hook.go"))
	write(filepath.Join(outside, "lib/deep/lib.go"))
	w, err := New(func(err error) { t.Error(err) })
	must(err)
	defer w.Close()
	w.Watch(goFiles{}, root)

	for _, step := range []struct {
		name string
		edit bool
		do   func()
	}{
		{"a write in place", true, func() { write(in("main.go")) }},
		{"a rename over it", true, func() { write(in("tmp")); must(os.Rename(in("tmp"), in("main.go"))) }},
		{"a change of mode", false, func() { must(os.Chmod(in("main.go"), 0o600)) }},
		{"a file of the game's", false, func() { write(in("saves/slot1")) }},
		{"the removal of its folder", false, func() { must(os.RemoveAll(in("saves"))) }},
		{"a file in a hidden folder", false, func() { write(in(".git/hook.go")) }},
		{"a file in new folders", true, func() { write(in("a/b/c/c.go")) }},
		{"that file again", true, func() { write(in("a/b/c/c.go")) }},
		{"a folder made again", true, func() { must(os.RemoveAll(in("a"))); write(in("a/b/c/c.go")) }},
		{"a file in that", true, func() { write(in("a/b/c/c.go")) }},
		{"a tree moved in", true, func() { must(os.Rename(filepath.Join(outside, "lib"), in("lib"))) }},
		{"a tree renamed", true, func() { must(os.Rename(in("lib"), in("kit"))) }},
		{"a file in the renamed tree", true, func() { write(in("kit/deep/lib.go")) }},
		{"a tree moved out", true, func() { must(os.Rename(in("kit"), filepath.Join(outside, "kit"))) }},
		{"a file that has left", false, func() { write(filepath.Join(outside, "kit/deep/lib.go")) }},
		{"a deletion", true, func() { must(os.Remove(in("main.go"))) }},
	} {
		step.do()
		edited, wait := false, 150*time.Millisecond
		if step.edit {
			wait = 10 * time.Second
		}
		for resting := false; !resting; wait = 150 * time.Millisecond {
			select {
			case <-w.Edits():
				edited = true
			case <-time.After(wait):
				resting = true
			}
		}
		if edited != step.edit {
			t.Errorf("%s: edit is %v, want %v", step.name, edited, step.edit)
		}
	}
}
