package view_test

import (
	"bytes"
	"errors"
	"testing"
	"time"

	"github.com/tendon/tendon/assets"
	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/demo/logic"
	"github.com/tendon/tendon/demo/ui"
	"github.com/tendon/tendon/demo/view"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/engine"
	"github.com/tendon/tendon/engine/controls"
	"github.com/tendon/tendon/engine/enginetest"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/internal/race"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/random"
	"github.com/tendon/tendon/systems/transform"
)

// flown is a battle that the pilot flies, with whatever else is installed.
func flown(t *testing.T, install func(*ecs.World) error) *enginetest.Game {
	return enginetest.New(t, engine.Config{
		Width: logic.Width, Height: logic.Height, Assets: assets.Embedded(), Controls: []controls.Bindings{ui.Controls()},
		Scenes: []engine.Scene{{
			Name: "battle",
			Install: func(w *ecs.World) error {
				return errors.Join(logic.Install(w), systems.Install(w, "pilot", logic.Pilot), install(w))
			},
			Fill: func(w *ecs.World) error {
				random.Seed(w, 1)
				logic.Begin(w)
				return nil
			},
		}},
	})
}

func TestViewNeverChangesTheGame(t *testing.T) {
	seen, unseen := flown(t, view.Install), flown(t, func(*ecs.World) error { return nil })
	seconds := 480 // a whole run, and the start of the next
	if race.Enabled {
		seconds = 60
	}
	for second := range seconds {
		seen.Step(60)
		unseen.Step(60)
		if a, b := logic.StatusOf(seen.World()), logic.StatusOf(unseen.World()); a != b {
			t.Fatalf("after %d s the game is at %+v with the view, and at %+v without", second+1, a, b)
		}
	}
}

func TestEachEnemyHasOneFigureInItsPlaceAfterReloadAndRestore(t *testing.T) {
	g := flown(t, view.Install)
	events.Publish(g.World(), logic.Launch{Kind: logic.AirshipKind, At: components.V(900, 300)})
	g.Run(8 * time.Second)
	check := func(when string) {
		t.Helper()
		g.Step(1)
		w := g.World()
		figures := ecs.NewQuery[view.Figure](w)
		flying := 0
		ecs.NewQuery[components.Animation](w).Each(func(_ ecs.Entity, a *components.Animation) {
			if a.Clip == "flying" {
				flying++
			}
		})
		if want := ecs.NewQuery[logic.Enemy](w).Count() + 1; figures.Count() != want || flying != want || want < 6 {
			t.Errorf("%s: %d figures and %d sprites, want %d", when, figures.Count(), flying, want)
		}
		figures.Each(func(e ecs.Entity, f *view.Figure) {
			if got, want := transform.Position(w, f.View), transform.Position(w, e); got != want {
				t.Errorf("%s: a figure is at %v, want %v", when, got, want)
			}
		})
	}
	check("at first")
	if err := systems.Reload(g.World()); err != nil {
		t.Fatal(err)
	}
	check("after Reload")
	var file bytes.Buffer
	if err := errors.Join(g.Save(&file), g.Restore(&file)); err != nil {
		t.Fatal(err)
	}
	check("after Restore")
}

func TestSteadyTickAllocatesNothingWithTheView(t *testing.T) {
	if race.Enabled {
		t.Skip("the race detector allocates")
	}
	// Five turrets and the pilot trade shots and hits. Only something new in the sky makes the view allocate.
	g := flown(t, view.Install)
	w := g.World()
	ecs.NewQuery[logic.AirRaid](w).DestroyAll()
	events.Publish(w, logic.Launch{Kind: logic.AirshipKind, At: components.V(900, 300)})
	ecs.Get[logic.Enemy](w, ecs.Resource[logic.Run](w).Boss).Reload = 0
	ecs.NewQuery[logic.Health](w).Each(func(_ ecs.Entity, h *logic.Health) { h.Now = 1e9 })
	g.Run(10 * time.Minute) // until every buffer has grown to its size
	if total := testing.AllocsPerRun(1, func() { g.Step(600) }); total > 0 {
		t.Errorf("%g allocations in 600 ticks", total)
	}
}
