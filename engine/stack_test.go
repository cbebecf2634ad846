package engine

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/asset"
	"github.com/tendon/tendon/systems/camera"
	"github.com/tendon/tendon/systems/scene"
)

type level struct{ Number int }

// diary notes what happens to the scenes that it makes.
type diary struct{ notes []string }

func (d *diary) note(words ...any) { d.notes = append(d.notes, fmt.Sprint(words...)) }

func (d *diary) scene(s Scene) Scene {
	s.Install = func(w *ecs.World) error {
		return systems.Install(w, "diary", func(m *systems.Module) {
			systems.EachTick(m, func(*ecs.World) { d.note("tick ", s.Name) })
			systems.Destroy(m, func(*ecs.World, ecs.Entity, *glow) { d.note("close ", s.Name) })
			events.Subscribe(m, func(_ *ecs.World, ev scene.Covered) { d.note(s.Name, " covered by ", ev.By) })
			events.Subscribe(m, func(_ *ecs.World, ev scene.Resumed) { d.note(s.Name, " resumed from ", ev.From, " with ", ev.Result) })
		})
	}
	s.Fill = func(w *ecs.World) error { d.note("fill ", s.Name); w.Spawn(glow{}); return nil }
	return s
}

func (d *diary) want(t *testing.T, want string) {
	t.Helper()
	if got := strings.Join(d.notes, ", "); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	d.notes = nil
}

func (d *diary) config(more ...Scene) Config {
	return Config{Scenes: append([]Scene{
		d.scene(Scene{Name: "a"}),
		d.scene(Scene{Name: "b", Args: Args(level{1})}),
		d.scene(Scene{Name: "hud", RunBelow: true}),
	}, more...)}
}

// ask plays a tick in which the top scene publishes the requests.
func ask(g *Game, requests ...any) error {
	type now struct{}
	events.Subscribe(g.World(), func(w *ecs.World, _ now) {
		for _, request := range requests {
			events.Publish(w, request)
		}
	}, events.Once())
	events.Enqueue(g.World(), now{})
	return g.Step()
}

func wantStack(t *testing.T, g *Game, want string) {
	t.Helper()
	if got := strings.Join(g.Stack(), " "); got != want {
		t.Errorf("the stack is %q, want %q", got, want)
	}
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("the error is %v, want one with %q", err, want)
	}
}

func TestTheStackChangesAfterTheTickAndCoveredScenesStandStill(t *testing.T) {
	var d diary
	g := newGame(t, d.config())
	must(t, ask(g, scene.Push{Name: "b"}))
	d.want(t, "fill a, tick a, fill b, a covered by b")
	must(t, ask(g, scene.Replace{Name: "hud"}))
	d.want(t, "tick b, fill hud, close b")
	must(t, ask(g, scene.Pop{Result: 7}))
	d.want(t, "tick a, tick hud, close hud, a resumed from hud with 7")
	must(t, ask(g, scene.Push{Name: "a"}, scene.Switch{Name: "b"}))
	d.want(t, "tick a, fill a, a covered by a, fill b, close a, close a")
	wantStack(t, g, "b")
}

func TestASceneThatPopsTwiceInATickClosesOnlyItself(t *testing.T) {
	g := newGame(t, new(diary).config())
	must(t, ask(g, scene.Push{Name: "b"}, scene.Push{Name: "b"}))
	must(t, ask(g, scene.Pop{}, scene.Pop{}, scene.Replace{Name: "a"}, scene.Push{Name: "hud"}))
	wantStack(t, g, "a b hud")
}

func TestWhatAClosingScenePublishesIsNoRequest(t *testing.T) {
	g := newGame(t, new(diary).config())
	systems.Destroy(g.World(), func(w *ecs.World, _ ecs.Entity, _ *glow) { events.Publish(w, scene.Switch{Name: "hud"}) })
	must(t, ask(g, scene.Switch{Name: "b"}))
	wantStack(t, g, "b")
}

func TestArgumentsAreAResourceWithDefaults(t *testing.T) {
	g := newGame(t, new(diary).config())
	for args, want := range map[any]int{nil: 1, level{5}: 5} {
		must(t, g.Switch("b", args))
		if got := ecs.Resource[level](g.World()).Number; got != want {
			t.Errorf("given %v the level is %d, want %d", args, got, want)
		}
	}
}

func TestASceneThatCannotOpenLeavesTheStackAsItWas(t *testing.T) {
	closed := 0
	fail := func(how func() error) func(*ecs.World) error {
		return func(w *ecs.World) error {
			ecs.Defer(w, func() { closed++ })
			events.Publish(w, scene.Quit{})
			return how()
		}
	}
	g := newGame(t, new(diary).config(
		Scene{Name: "install", Install: fail(func() error { return errors.New("no module") })},
		Scene{Name: "fill", Fill: fail(func() error { panic("no map") })},
	))
	w := g.World()
	for request, want := range map[any]string{
		scene.Push{Name: "B"}:                    `no scene is named "B"; use one of ["a" "b"`,
		scene.Replace{Name: "b", Args: &level{}}: "of type *engine.level; give it a engine.level",
		scene.Switch{Name: "a", Args: 3}:         "takes no arguments",
		scene.Switch{Name: "install"}:            "no module",
		scene.Replace{Name: "fill"}:              "no map",
	} {
		wantError(t, ask(g, request), want)
		if wantStack(t, g, "a"); g.World() != w || g.Done() {
			t.Errorf("%v disturbed the open scene", request)
		}
	}
	if closed != 2 {
		t.Errorf("%d of the 2 half-made worlds were closed", closed)
	}
}

func TestRunawayRequestsAreStopped(t *testing.T) {
	again := func(request any) func(*ecs.World) error {
		return func(w *ecs.World) error { events.Publish(w, request); return nil }
	}
	g := newGame(t, new(diary).config(Scene{Name: "loop", Fill: again(scene.Replace{Name: "loop"})}))
	wantError(t, ask(g, scene.Push{Name: "loop"}), "open each other")
	var err error
	for i := 0; err == nil && i <= maxDepth; i++ {
		err = ask(g, scene.Push{Name: "a"})
	}
	wantError(t, err, "deeper than 256")
}

func TestASystemCannotPullItsWorldAwayButCanAskForLater(t *testing.T) {
	g := newGame(t, new(diary).config())
	systems.EachTick(g.World(), func(w *ecs.World) {
		for _, err := range []error{Of(w).Switch("b", nil), Of(w).Step(), Of(w).Close()} {
			wantError(t, err, "Game.Later")
		}
		Of(w).Later(func() error { return g.Switch("b", nil) })
	})
	must(t, g.Step())
	wantStack(t, g, "b")
	must(t, g.Close())
	wantError(t, g.Step(), "closed game")
}

func TestEveryEndingCallsOnQuitOnceThenClosesFromTheTop(t *testing.T) {
	for name, request := range map[string]any{"ticks": nil, "quit": scene.Quit{}, "last pop": scene.Pop{}} {
		t.Run(name, func(t *testing.T) {
			var d diary
			config := d.config()
			config.Headless, config.Ticks = true, 1
			config.OnQuit = func(g *Game) error { d.note("quit with ", g.World().Len()); return nil }
			g := newGame(t, config)
			events.Publish(g.World(), scene.Push{Name: "b"})
			want := "fill a, fill b, a covered by b, tick b, quit with 1, close b, close a"
			if request != nil {
				events.Publish(g.World(), request)
				want = strings.Replace(want, "tick b, ", "", 1)
			}
			must(t, g.Run())
			d.want(t, want)
		})
	}
}

func TestAHeadlessRunGoesOnAfterAFaultAndReturnsItOnce(t *testing.T) {
	g := newGame(t, Config{Headless: true, Ticks: 500, TPS: 50, Scenes: []Scene{{Name: "a"}}})
	var now time.Duration
	systems.EachTick(g.World(), func(w *ecs.World) { now = systems.Now(w); panic("every tick") })
	if err := g.Run(); len(ecs.Faults(err)) != 1 || now != 10*time.Second {
		t.Errorf("Run stopped at %v with %v, want 10s and one fault", now, err)
	}
}

func TestABadConfigurationNamesTheField(t *testing.T) {
	one := []Scene{{Name: "a"}}
	for want, config := range map[string]Config{
		"no scene":           {},
		"Scenes[0] has no":   {Scenes: []Scene{{}}},
		`are named "a"`:      {Scenes: append(one, one...)},
		"Width and Height":   {Scenes: one, Width: 100},
		"TPS is -1":          {Scenes: one, TPS: -1},
		"Ticks is -5":        {Scenes: one, Ticks: -5},
		"screenshot needs a": {Scenes: one, Headless: true, Screenshot: "a.png"},
	} {
		wantError(t, Run(config), want)
	}
}

func TestASteadyStepAllocatesNothing(t *testing.T) {
	g := newGame(t, Config{Scenes: []Scene{{Name: "a"}}})
	g.World().Spawn(at(0, 0), components.Sprite{})
	if n := testing.AllocsPerRun(100, func() { _ = g.Step() }); n != 0 {
		t.Errorf("a step makes %v allocations", n)
	}
}

func TestAnAssetEditReloadsCoveredScenesToo(t *testing.T) {
	folder := t.TempDir()
	write := func(data string) { must(t, os.WriteFile(filepath.Join(folder, "level.json"), []byte(data), 0o666)) }
	write(`{"Number": 1}`)
	var seen level
	g := newGame(t, Config{Assets: os.DirFS(folder), Scenes: []Scene{{Name: "a", Install: func(w *ecs.World) error {
		return systems.Install(w, "data", func(*systems.Module) { seen = asset.Must(asset.JSON[level](w, "level.json")) })
	}}, {Name: "pause"}}})
	events.Publish(g.World(), scene.Push{Name: "pause"})
	must(t, g.Step())
	write(`{"Number": 2}`)
	for deadline := time.Now().Add(10 * time.Second); seen.Number != 2; time.Sleep(5 * time.Millisecond) {
		if must(t, g.Step()); time.Now().After(deadline) {
			t.Fatal("the edit never arrived")
		}
	}
}

func TestAFaultInASceneThatIsBeingCoveredShowsAtOnce(t *testing.T) {
	g := newGame(t, new(diary).config())
	events.Subscribe(g.World(), func(*ecs.World, scene.Covered) { panic("smothered") })
	wantError(t, ask(g, scene.Push{Name: "b"}), "smothered")
}

func TestASceneOpensWithItsCameraInPlace(t *testing.T) {
	g, err := New(Config{Scenes: []Scene{{Name: "a", Fill: func(w *ecs.World) error {
		c := camera.Of(w)
		c.Follow, c.Lag, c.Max = w.Spawn(components.Position{X: 5000, Y: 990}), time.Second, components.V(9000, 1000)
		return nil
	}}}})
	if err != nil {
		t.Fatal(err)
	}
	defer g.Close()
	if err := g.Switch("a", nil); err != nil {
		t.Fatal(err)
	}
	if got, want := camera.Of(g.World()).Position, components.V(5000, 820); got != want {
		t.Errorf("before the first tick the camera is at %v, want %v", got, want)
	}
}
