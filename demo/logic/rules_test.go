package logic_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/tendon/tendon/assets"
	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/demo/logic"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/asset"
	"github.com/tendon/tendon/systems/input"
)

// edited returns the game's JSON files, with one change in one of them.
func edited(t *testing.T, name, old, with string) fstest.MapFS {
	files := fstest.MapFS{}
	for _, each := range []string{"enemies.json", "waves.json"} {
		data, err := fs.ReadFile(assets.Embedded(), each)
		if err != nil {
			t.Fatal(err)
		}
		if each == name {
			data = regexp.MustCompile(old).ReplaceAll(data, []byte(with))
		}
		files[each] = &fstest.MapFile{Data: data}
	}
	return files
}

func TestEditReachesEnemiesInTheAir(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, edited(t, "", "", "")); err != nil {
		t.Fatal(err)
	}
	n := emptyNight(t, os.DirFS(dir))
	defer asset.Of(n.World).Close()
	logic.Begin(n.World)
	n.until(func() bool { return len(all[logic.Bomber](n)) > 0 })

	faster := edited(t, "enemies.json", `"speed": \d+`, `"speed": 500`)["enemies.json"].Data
	n.check(os.WriteFile(filepath.Join(dir, "enemies.json"), faster, 0o644))
	for start := time.Now(); !asset.Of(n.World).Poll(); time.Sleep(10 * time.Millisecond) {
		if time.Since(start) > 20*time.Second {
			t.Fatal("the edit went unnoticed")
		}
	}
	n.check(systems.Reload(n.World))
	n.step(2)
	if bombers := all[logic.Bomber](n); len(bombers) != 1 || ecs.Get[components.Velocity](n.World, bombers[0]).X != -500 {
		t.Errorf("want the one bomber at its new speed, got %d bombers", len(bombers))
	}
}

func TestMistakesInTheRulesAreNamed(t *testing.T) {
	for _, c := range []struct{ file, old, with, want string }{
		{"waves.json", `"hornet"`, `"hornnet"`, `"hornnet" is unknown`},
		{"waves.json", `"count": 3`, `"count": 0`, "count is 0"},
		{"waves.json", `"y": 300`, `"y": 9000`, "y is 9000"},
		{"waves.json", `"gap"`, `"gaps"`, "gaps"},
		{"waves.json", `(?s).+`, `[]`, "no battle"},
		{"waves.json", `(?s).+`, `[{"name": "Quiet"}]`, `"Quiet" has no wave`},
		{"waves.json", `"airship"`, `"turret"`, "cannot fly alone"},
		{"enemies.json", `"speed": 75`, `"speed": 0`, "speed is 0"},
		{"enemies.json", `"diver"`, `"dive"`, `"dive" is unknown`},
		{"enemies.json", `"diver".*`, ``, `"diver" is missing`},
		{"enemies.json", `"reload": 0,`, `"reload": -1,`, "is -1"},
	} {
		w := ecs.NewWorld()
		asset.NewLibrary(edited(t, c.file, c.old, c.with)).Attach(w)
		err := errors.Join(systems.Install(w, "input", input.Module), logic.Install(w), w.Close())
		if err == nil || !strings.Contains(err.Error(), c.want) || !strings.Contains(err.Error(), c.file) {
			t.Errorf("%s with %s: got %v, want %s", c.file, c.with, err, c.want)
		}
	}
}
