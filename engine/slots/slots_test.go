package slots_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/ecs/save"
	"github.com/tendon/tendon/engine/slots"
	"github.com/tendon/tendon/systems"
)

// open returns empty slots: in local storage in a browser, and in a temporary
// folder elsewhere.
func open(t *testing.T) *slots.Slots {
	if runtime.GOOS != "js" {
		return slots.OpenDir(filepath.Join(t.TempDir(), "not", "made", "yet"))
	}
	s, err := slots.Open(t.Name())
	must(t, err)
	return s
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func holds(t *testing.T, s *slots.Slots, name, want string) {
	t.Helper()
	if got, err := s.Read(name); err != nil || string(got) != want {
		t.Errorf("Read(%q) = %q, %v; want %q", name, got, err, want)
	}
}

func TestASlotHoldsWhatWasLastWritten(t *testing.T) {
	s := open(t)
	if _, err := s.Read("auto"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("reading a missing slot: %v", err)
	}
	names := []string{"Zoë's run 2", "auto", "v1.2", strings.Repeat("é", 100), "夜"}
	for _, name := range names {
		for _, data := range []string{"first", "", "\x00\xff" + name} {
			must(t, s.Write(name, []byte(data)))
			holds(t, s, name, data)
		}
	}
	must(t, s.Delete("v1.2"))
	must(t, s.Delete("v1.2"))
	if got, err := s.List(); err != nil || !slices.Equal(got, slices.Delete(names, 2, 3)[:4]) {
		t.Errorf("List = %q, %v", got, err)
	}
}

func TestSavingFromASystemStoresTheEndOfTheTick(t *testing.T) {
	s, w := open(t), ecs.NewWorld()
	systems.EachTick(w, func(w *ecs.World) {
		must(t, s.Save("auto", w))
		w.Spawn(Score{})
	})
	must(t, systems.Tick(w, 0))
	again := ecs.NewWorld()
	if must(t, s.Load("auto", again)); again.Len() != 1 {
		t.Errorf("the slot has %d entities", again.Len())
	}
	must(t, s.Write("auto", []byte("scribble")))
	if err := s.Load("auto", ecs.NewWorld()); !errors.Is(err, save.ErrDamaged) {
		t.Errorf("loading a damaged slot: %v", err)
	}
}

func TestSettingAsideNeverOverwrites(t *testing.T) {
	s := open(t)
	for _, name := range []string{"auto", strings.Repeat("é", 100)} {
		kept := map[string]string{}
		for _, data := range []string{"a", "b", "c"} {
			must(t, s.Write(name, []byte(data)))
			aside, err := s.SetAside(name)
			must(t, err)
			kept[data] = aside
		}
		for data, aside := range kept {
			holds(t, s, aside, data)
		}
		if _, err := s.SetAside(name); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("setting a missing slot aside: %v", err)
		}
	}
}

func TestANameNeverLeavesTheFolder(t *testing.T) {
	s := open(t)
	for _, name := range []string{"", ".", "..", "../x", `..\x`, "a/b", "/x", "C:x", "a\x00", "a\n", "\xff",
		"nul", "COM1.txt", "lpt²", "x.", " x", strings.Repeat("x", 201)} {
		_, readErr := s.Read(name)
		_, asideErr := s.SetAside(name)
		_, openErr := slots.Open(name)
		for _, err := range []error{s.Write(name, nil), s.Delete(name), readErr, asideErr, openErr} {
			if err == nil || !strings.Contains(err.Error(), "the name") {
				t.Errorf("%q: %v", name, err)
			}
		}
	}
	if names, err := s.List(); len(names) > 0 || err != nil {
		t.Errorf("List = %q, %v", names, err)
	}
}

func TestOpenUsesTheUsersDataFolder(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("checks the folders of Linux")
	}
	home, data := t.TempDir(), t.TempDir()
	t.Setenv("HOME", home)
	for xdg, want := range map[string]string{"relative": home + "/.local/share", data: data} {
		t.Setenv("XDG_DATA_HOME", xdg)
		s, err := slots.Open("my game")
		must(t, err)
		must(t, s.Write("auto", []byte("x")))
		_, err = os.Stat(want + "/my game/auto.save")
		must(t, err)
	}
}
