package engine

import (
	"bytes"
	"errors"
	"testing"
	"testing/iotest"
	"time"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/ecs/save"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/camera"
	"github.com/tendon/tendon/systems/motion"
	"github.com/tendon/tendon/systems/scene"
)

func saved(t *testing.T, g *Game) []byte {
	t.Helper()
	var data bytes.Buffer
	must(t, g.Save(&data))
	return data.Bytes()
}

func TestRestoreBringsBackTheStackWithoutFilling(t *testing.T) {
	var d diary
	original := newGame(t, d.config())
	must(t, ask(original, scene.Push{Name: "b", Args: level{4}}, scene.Push{Name: "hud"}))
	d.notes = nil

	g, err := New(d.config())
	must(t, err)
	defer g.Close()
	must(t, g.Restore(iotest.OneByteReader(bytes.NewReader(saved(t, original)))))
	wantStack(t, g, "a b hud")
	must(t, ask(g, scene.Pop{}))
	d.want(t, "tick b, tick hud, close hud, b resumed from hud with <nil>")
	if got := ecs.Resource[level](g.World()).Number; got != 4 || g.World().Len() != 1 {
		t.Errorf("the scene has level %d and %d entities, want 4 and 1", got, g.World().Len())
	}
}

func chase() Config {
	return Config{Scenes: []Scene{{
		Name: "chase",
		Install: func(w *ecs.World) error {
			return errors.Join(
				systems.Install(w, "motion", motion.Module),
				systems.Install(w, "view", func(m *systems.Module) { Draw(m, 0, func(*Canvas, ecs.Entity, *glow) {}) }),
			)
		},
		Fill: func(w *ecs.World) error {
			c := camera.Of(w)
			c.Follow = w.Spawn(at(0, 0), components.Velocity{X: 50}, sprite{}, shape{Radius: 2}, components.Text{Value: "go"})
			c.Lag, c.Max = time.Second, components.V(5000, 5000)
			c.Shake(5, time.Second)
			return nil
		},
	}}}
}

func play(t *testing.T, g *Game, ticks int) {
	for range ticks {
		must(t, g.Step())
	}
}

func TestARestoredGameGoesOnExactlyAsTheOriginal(t *testing.T) {
	original, copied := newGame(t, chase()), newGame(t, chase())
	play(t, original, 20)
	must(t, copied.Restore(bytes.NewReader(saved(t, original))))
	play(t, original, 20)
	play(t, copied, 20)
	if !bytes.Equal(saved(t, original), saved(t, copied)) {
		t.Error("the two games differ")
	}
}

func TestDrawingLeavesNoTraceInASave(t *testing.T) {
	needDisplay(t)
	drawn, headless := newGame(t, chase()), newGame(t, chase())
	for range 5 {
		play(t, drawn, 1)
		play(t, headless, 1)
		studio{drawn, t, drawn.World()}.shootAt(64, 36, 0.5)
	}
	if !bytes.Equal(saved(t, drawn), saved(t, headless)) {
		t.Error("the two games differ")
	}
}

func TestADamagedSaveLeavesTheOpenScenesAsTheyWere(t *testing.T) {
	g := newGame(t, new(diary).config())
	must(t, ask(g, scene.Push{Name: "b"}))
	data, w := saved(t, g), g.World()
	for i := range data {
		if i > 40 && i%41 != 0 { // all of the header, and a sample of the worlds
			continue
		}
		flipped := bytes.Clone(data)
		flipped[i] ^= 1 << (i % 8)
		for _, bad := range [][]byte{data[:i], flipped} {
			if err := g.Restore(bytes.NewReader(bad)); !errors.Is(err, save.ErrDamaged) && !errors.Is(err, save.ErrNewer) {
				t.Fatalf("with damage at byte %d the error is %v", i, err)
			}
		}
	}
	if wantStack(t, g, "a b"); g.World() != w {
		t.Error("the top world was replaced")
	}
	must(t, g.Step())

	older := newGame(t, Config{Scenes: []Scene{{Name: "a"}}})
	wantError(t, older.Restore(bytes.NewReader(data)), `no scene is named "b"`)
}

func TestASceneThatCannotBeSavedIsNamedAndNothingIsWritten(t *testing.T) {
	type hook struct{ Call func() }
	g := newGame(t, new(diary).config())
	must(t, ask(g, scene.Push{Name: "b"}))
	g.World().Spawn(hook{})
	var data bytes.Buffer
	if wantError(t, g.Save(&data), `scene "b"`); data.Len() > 0 {
		t.Errorf("%d bytes were written", data.Len())
	}
}

func TestASaveWithNoCameraLeavesTheScenesOwn(t *testing.T) {
	var data bytes.Buffer
	must(t, save.Write(ecs.NewWorld(), &data))
	g := newGame(t, Config{Scenes: []Scene{{Name: "a", Fill: func(w *ecs.World) error { return save.Read(w, &data) }}}})
	if c := camera.Of(g.World()); c.Screen.IsZero() || c.Position != c.Screen.Scale(0.5) {
		t.Errorf("the camera is at %v of %v", c.Position, c.Screen)
	}
}
