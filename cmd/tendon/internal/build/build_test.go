package build

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"testing/fstest"
)

func builderOf(t *testing.T, files map[string]string) (b *Builder, root string) {
	root, tree := t.TempDir(), fstest.MapFS{}
	for name, content := range files {
		tree[name] = &fstest.MapFile{Data: []byte(content)}
	}
	if err := os.CopyFS(root, tree); err != nil {
		t.Fatal(err)
	}
	t.Chdir(filepath.Join(root, "game"))
	b, err := New(t.Context(), ".", t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	return b, root
}

func TestSourcesAreWhatABuildReadsEvenIfItFails(t *testing.T) {
	b, root := builderOf(t, map[string]string{
		"game/go.mod":       "module game\ngo 1.26\nrequire lib v0.0.0\nreplace lib => ../lib\n",
		"game/main.go":      "package main\nimport (\"embed\"; _ \"lib\")\n//go:embed art *.txt\nvar files embed.FS\nfunc main() { broken( }\n",
		"game/art/ship.png": "",
		"game/words.txt":    "",
		"lib/go.mod":        "module lib\n",
		"lib/lib.go":        "package lib\n",
	})
	s, err := b.Sources(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]bool{
		"game/main.go": true, "game/new/new.go": true, "game/go.mod": true, "lib/lib.go": true,
		"game/art/new/ship.png": true, "game/more.txt": true,
		"game/main_test.go": false, "game/.#main.go": false, "game/main.go~": false, "game/art/.ship.png.swp": false,
		"game/save.json": false, "game/logs/today.txt": false, "elsewhere/main.go": false,
	} {
		if got := s.File(filepath.Join(root, name)); got != want {
			t.Errorf("File(%s) is %v", name, got)
		}
	}
	for name, want := range map[string]bool{"game": true, "lib/new": true, "game/.git": false, ".": false} {
		if got := s.Folder(filepath.Join(root, name)); got != want {
			t.Errorf("Folder(%s) is %v", name, got)
		}
	}
}

func TestFlagsInGOFLAGSAreKept(t *testing.T) {
	t.Setenv("GOFLAGS", "-tags=cheats -ldflags=-X=main.word=kept")
	b, _ := builderOf(t, map[string]string{
		"game/go.mod":  "module game\n",
		"game/main.go": "//go:build cheats && tendondev\npackage main\nvar word string\nfunc main() { print(word) }\n",
	})
	program, err := b.Game(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if out, err := exec.Command(program).CombinedOutput(); err != nil || string(out) != "kept" {
		t.Errorf("the game printed %q, %v", out, err)
	}
}
