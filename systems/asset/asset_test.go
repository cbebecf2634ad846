package asset_test

import (
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/internal/race"
	"github.com/tendon/tendon/systems/asset"
)

func TestMain(m *testing.M) {
	slog.SetDefault(slog.New(slog.DiscardHandler))
	m.Run()
}

func worldOn(t *testing.T, fsys fs.FS) *ecs.World {
	w, library := ecs.NewWorld(), asset.NewLibrary(fsys)
	library.Attach(w)
	t.Cleanup(func() { must(t, library.Close()) })
	return w
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got %v, want an error with %q", err, part)
		}
	}
}

func loadText(f *asset.File) (string, error) { return string(f.Data), nil }

// caseBlind opens names in any letter case, as Windows and macOS do.
type caseBlind struct{ fs.FS }

func (c caseBlind) Open(name string) (fs.File, error) { return c.FS.Open(strings.ToLower(name)) }

func TestABadNameFailsAlikeOnEverySystem(t *testing.T) {
	files := fstest.MapFS{"art/ship.png": {}}
	for _, fsys := range []fs.FS{files, caseBlind{files}} {
		for name, want := range map[string]string{
			"art/Ship.PNG":  `letter case counts, did you mean "art/ship.png"?`,
			"ART/ship.png":  `letter case counts, did you mean "art/ship.png"?`,
			"art/shiip.png": `does not exist; did you mean "art/ship.png"?`,
			"art/tank.wav":  "does not exist",
			`art\ship.png`:  `write "art/ship.png"`,
			"../ship.png":   "not a path inside",
			"/art/ship.png": "not a path inside",
			"art":           "it is a folder",
			"":              "the name is empty",
		} {
			_, err := asset.Get(worldOn(t, fsys), name, loadText)
			wantError(t, err, "asset: "+name+": ", want)
		}
		_, err := asset.Get(worldOn(t, fsys), "./art/ship.png", loadText)
		must(t, err)
	}
}

func TestNoFilesAtAllIsToldApartFromAMissingFile(t *testing.T) {
	_, err := asset.Get(ecs.NewWorld(), "a.txt", loadText)
	wantError(t, err, "has no asset files")
	_, err = asset.Get(worldOn(t, os.DirFS(filepath.Join(t.TempDir(), "gone"))), "a.txt", loadText)
	if wantError(t, err, "nor does the asset folder"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("%v does not match fs.ErrNotExist", err)
	}
}

func TestAFileIsDecodedOnceForAllWorlds(t *testing.T) {
	first, second := worldOn(t, fstest.MapFS{"a": {Data: []byte("x")}}), ecs.NewWorld()
	asset.Of(first).Attach(second)
	calls := 0
	for _, w := range []*ecs.World{first, second, first} {
		asset.Must(asset.Get(w, "a", func(*asset.File) (int, error) { calls++; return 0, nil }))
	}
	if text := asset.Must(asset.Get(first, "a", loadText)); calls != 1 || text != "x" {
		t.Errorf("%d calls, and %q as another type", calls, text)
	}
}

func TestAFailureIsListedOnceUntilPutMendsIt(t *testing.T) {
	w := worldOn(t, fstest.MapFS{"a": {}})
	for range 3 {
		_, err := asset.Get(w, "a", func(f *asset.File) (byte, error) { return f.Data[9], nil })
		wantError(t, err, "asset: a: ", "panicked")
	}
	library := asset.Of(w)
	if errs := library.Errors(); len(errs) != 1 {
		t.Fatalf("errors: %v", errs)
	}
	before := library.Version()
	if asset.Put(w, "a", byte(7)); len(library.Errors()) != 0 || library.Version() == before {
		t.Errorf("after Put: errors %v, version %d", library.Errors(), library.Version())
	}
}

func TestOnceBuildsOnce(t *testing.T) {
	w, calls := ecs.NewWorld(), 0
	for range 2 {
		if got := asset.Must(asset.Once(w, "n", func() (int, error) { calls++; return calls, nil })); got != 1 {
			t.Errorf("got %d, want 1", got)
		}
	}
}

func TestAHugeFileIsRefusedUnread(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "big", "")
	must(t, os.Truncate(filepath.Join(dir, "big"), asset.MaxFileSize+1))
	_, err := asset.Get(worldOn(t, os.DirFS(dir)), "big", loadText)
	wantError(t, err, "over the limit of 256 MiB")
}

func TestWorldsOnSeveralGoroutinesShareALibrary(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "a.json", "[1]")
	library := asset.Of(worldOn(t, os.DirFS(dir)))
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			w := ecs.NewWorld()
			library.Attach(w)
			if got, err := asset.JSON[[]int](w, "a.json"); err != nil || got[0] != 1 || library.Poll() {
				t.Error(got, err)
			}
		})
	}
	group.Wait()
}

func TestACachedAssetAndAQuietPollAllocateNothing(t *testing.T) {
	if race.Enabled {
		t.Skip("the race detector allocates")
	}
	dir := t.TempDir()
	write(t, dir, "a.json", `{"speed": 1}`)
	w := worldOn(t, os.DirFS(dir))
	if n := testing.AllocsPerRun(100, func() {
		asset.Must(asset.JSON[Stats](w, "a.json"))
		asset.Must(asset.Get(w, "a.json", loadText))
		asset.Of(w).Poll()
		asset.Of(w).Errors()
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
