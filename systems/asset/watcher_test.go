package asset_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/asset"
)

func write(t *testing.T, dir, name, text string) {
	t.Helper()
	path := filepath.Join(dir, name)
	must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(t, os.WriteFile(path, []byte(text), 0o644))
}

// pollUntil does what the engine does, until done reports true.
func pollUntil(t *testing.T, w *ecs.World, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(10 * time.Second); !done(); time.Sleep(2 * time.Millisecond) {
		if asset.Of(w).Poll() {
			must(t, systems.Reload(w))
		}
		if time.Now().After(deadline) {
			t.Fatalf("never saw %s; errors: %v", what, asset.Of(w).Errors())
		}
	}
}

func awaitNumber(t *testing.T, w *ecs.World, name string, want int) {
	t.Helper()
	pollUntil(t, w, name+" at "+strconv.Itoa(want), func() bool {
		got, _ := asset.JSON[int](w, name)
		return got == want && len(asset.Of(w).Errors()) == 0
	})
}

func TestAnEditIsSeenHoweverItIsSaved(t *testing.T) {
	const name = "a/b/n.json"
	for how, save := range map[string]func(t *testing.T, dir, text string){
		"in place": func(t *testing.T, dir, text string) { write(t, dir, name, text) },
		"by renaming over it": func(t *testing.T, dir, text string) {
			write(t, dir, name+".tmp", text)
			must(t, os.Rename(filepath.Join(dir, name+".tmp"), filepath.Join(dir, name)))
		},
		"after moving it to a backup": func(t *testing.T, dir, text string) {
			must(t, os.Rename(filepath.Join(dir, name), filepath.Join(dir, name+"~")))
			write(t, dir, name, text)
		},
		"by swapping a folder": func(t *testing.T, dir, text string) {
			write(t, dir, "new/b/n.json", text)
			must(t, os.Rename(filepath.Join(dir, "a"), filepath.Join(dir, "old"+text)))
			must(t, os.Rename(filepath.Join(dir, "new"), filepath.Join(dir, "a")))
		},
		"by making the root again": func(t *testing.T, dir, text string) {
			must(t, os.RemoveAll(dir))
			write(t, dir, name, text)
		},
		"many times over": func(t *testing.T, dir, text string) {
			for i := range 50 {
				write(t, dir, name, strconv.Itoa(100+i))
			}
			write(t, dir, name, text)
		},
	} {
		t.Run(how, func(t *testing.T) {
			dir := filepath.Join(t.TempDir(), "assets")
			write(t, dir, name, "1")
			w := worldOn(t, os.DirFS(dir))
			awaitNumber(t, w, name, 1)
			for n := 2; n < 5; n++ {
				save(t, dir, strconv.Itoa(n))
				awaitNumber(t, w, name, n)
			}
		})
	}
}

func TestEveryViewOfARealFolderIsWatched(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "real/n.json", "1")
	root, err := os.OpenRoot(filepath.Join(dir, "real"))
	must(t, err)
	defer root.Close()
	sub, err := fs.Sub(os.DirFS(dir), "real")
	must(t, err)
	views := []fs.FS{root.FS(), sub}
	must(t, os.Mkdir(filepath.Join(dir, "links"), 0o755))
	if os.Symlink(filepath.Join(dir, "real/n.json"), filepath.Join(dir, "links/n.json")) == nil {
		views = append(views, os.DirFS(filepath.Join(dir, "links")))
	}
	for i, fsys := range views {
		w := worldOn(t, fsys)
		awaitNumber(t, w, "n.json", i+1)
		write(t, dir, "real/n.json", strconv.Itoa(i+2))
		awaitNumber(t, w, "n.json", i+2)
	}
}

func TestABrokenEditKeepsTheLastGoodVersion(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "assets")
	write(t, dir, "enemies.json", `{"bomber": {"armor": 1}}`)
	w := worldOn(t, os.DirFS(dir))
	must(t, systems.Install(w, "enemies", Enemies))
	enemy, library := ecs.Get[Enemy](w, w.Spawn(Enemy{Kind: "bomber"})), asset.Of(w)

	for i, breakIt := range []func(){
		func() { write(t, dir, "enemies.json", `{"bomber": {"armor": "x"}}`) },
		func() { must(t, os.Remove(filepath.Join(dir, "enemies.json"))) },
		func() { must(t, os.RemoveAll(dir)) },
	} {
		breakIt()
		pollUntil(t, w, "the error", func() bool { return len(library.Errors()) == 1 })
		must(t, systems.Reload(w))
		if enemy.Stats.Armor != i+1 {
			t.Fatalf("armor is %d, want the last good %d", enemy.Stats.Armor, i+1)
		}
		write(t, dir, "enemies.json", `{"bomber": {"armor": `+strconv.Itoa(i+2)+`}}`)
		pollUntil(t, w, "Load after the mend", func() bool { return enemy.Stats.Armor == i+2 && len(library.Errors()) == 0 })
	}
}

func TestAMissingFileIsSeenWhenItComes(t *testing.T) {
	dir := t.TempDir()
	w := worldOn(t, os.DirFS(dir))
	_, err := asset.JSON[int](w, "new/folder/n.json")
	wantError(t, err, "does not exist")
	write(t, dir, "new/folder/N.json", "1")
	pollUntil(t, w, "the near match", func() bool { return asset.Of(w).Errors()[0].Error() != err.Error() })
	must(t, os.Rename(filepath.Join(dir, "new/folder/N.json"), filepath.Join(dir, "new/folder/n.json")))
	awaitNumber(t, w, "new/folder/n.json", 1)
}

func TestANameThatIsNoLongerAskedForLeavesNoError(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "n.json", "1")
	w := worldOn(t, os.DirFS(dir))
	awaitNumber(t, w, "n.json", 1)
	_, err := asset.JSON[int](w, "typo.json")
	wantError(t, err, "does not exist")
	write(t, dir, "n.json", "2")
	awaitNumber(t, w, "n.json", 2)
}

func TestAnAssetFollowsTheOtherFilesThatItsLoaderRead(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "maps/index", "../parts/one")
	write(t, dir, "parts/one", "old")
	w := worldOn(t, os.DirFS(dir))
	follow := func(f *asset.File) (string, error) {
		part, err := f.Open(string(f.Data))
		if err != nil {
			return "", err
		}
		return loadText(part)
	}
	asset.Must(asset.Get(w, "maps/index", follow))
	write(t, dir, "parts/one", "new")
	pollUntil(t, w, "the new part", func() bool { return asset.Must(asset.Get(w, "maps/index", follow)) == "new" })
}

func TestSavingTheSameContentOrAnotherFileReloadsNothing(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "same.json", "1")
	write(t, dir, "marker.json", "1")
	w := worldOn(t, os.DirFS(dir))
	awaitNumber(t, w, "same.json", 1)
	awaitNumber(t, w, "marker.json", 1)
	write(t, dir, "same.json", "1")
	write(t, dir, "unused.json", "1")
	write(t, dir, "marker.json", "{") // its error shows that the writes before it were seen
	pollUntil(t, w, "the marker", func() bool { return len(asset.Of(w).Errors()) == 1 })
	if v := asset.Of(w).Version(); v != 0 {
		t.Errorf("the version went to %d", v)
	}
}
