package screens_test

import (
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tendon/tendon/assets"
	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/demo/logic"
	"github.com/tendon/tendon/demo/profile"
	"github.com/tendon/tendon/demo/screens"
	"github.com/tendon/tendon/demo/ui"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/engine"
	"github.com/tendon/tendon/engine/controls"
	"github.com/tendon/tendon/engine/enginetest"
	"github.com/tendon/tendon/engine/slots"
	"github.com/tendon/tendon/engine/sound"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/input"
)

// session is one start of the game, on the files in a folder.
type session struct {
	*enginetest.Game
	t       *testing.T
	profile *profile.Profile
	log     *strings.Builder
}

func start(t *testing.T, dir string) session {
	t.Helper()
	notes := new(strings.Builder)
	p := profile.Open(slots.OpenDir(dir), notes)
	g := enginetest.New(t, engine.Config{
		Width: logic.Width, Height: logic.Height, Assets: assets.Embedded(),
		Controls: []controls.Bindings{ui.Controls()}, Scenes: screens.All(p, func() uint64 { return 1 }),
	})
	if err := screens.Open(g.Game, p); err != nil {
		t.Fatal(err)
	}
	return session{g, t, p, notes}
}

// press taps each action in turn.
func (s session) press(actions ...input.Action) {
	for _, a := range actions {
		s.Tap(a)
		s.Step(2)
	}
}

func (s session) expect(stack ...string) {
	s.t.Helper()
	if !slices.Equal(s.Stack(), stack) {
		s.t.Fatalf("the scenes are %v, want %v", s.Stack(), stack)
	}
}

func (s session) await(name string) {
	s.t.Helper()
	s.Until(10*time.Minute, func() bool { return s.Scene() == name })
	s.Run(time.Second)
}

// closeWindow does what the game does when its window is closed.
func (s session) closeWindow() {
	if err := screens.SaveRun(s.Game.Game, s.profile); err != nil {
		s.t.Fatal(err)
	}
}

func TestContinueResumesWhereTheRunWasLeft(t *testing.T) {
	for name, leave := range map[string]func(session){
		"from the menu":            func(s session) { s.press(logic.Break, ui.Up, ui.Confirm); s.expect(screens.Title) },
		"by closing the window":    session.closeWindow,
		"by closing it in a pause": func(s session) { s.press(logic.Break); s.closeWindow() },
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			first := start(t, dir)
			first.press(ui.Confirm)
			first.Run(20 * time.Second)
			left := logic.StatusOf(first.World())
			leave(first)

			var logged strings.Builder
			log.SetOutput(&logged)
			defer log.SetOutput(os.Stderr)
			second := start(t, dir)
			second.press(ui.Confirm)
			second.expect(screens.Battle, screens.Pause)
			if logged.Len() > 0 {
				t.Errorf("continuing logged %s", &logged)
			}
			second.press(ui.Confirm)
			second.expect(screens.Battle)
			if got := logic.StatusOf(second.World()); got != left || got.Hull == 1 {
				t.Errorf("continued at %+v, left at %+v", got, left)
			}
		})
	}
}

func TestPauseStopsTheBattleAndRestartBeginsAgain(t *testing.T) {
	s := start(t, t.TempDir())
	s.press(ui.Confirm)
	s.Run(20 * time.Second)
	battle := s.World()
	s.press(logic.Break)
	paused := systems.Now(battle)
	s.Run(time.Second)
	if systems.Now(battle) != paused {
		t.Error("the battle went on")
	}
	s.press(ui.Down, ui.Confirm)
	s.expect(screens.Battle)
	if got := logic.StatusOf(s.World()); got.Hull != 1 || got.City != 1 {
		t.Errorf("restarted at %+v", got)
	}
}

func TestLossKeepsTheBestScoreAndEndsTheSavedRun(t *testing.T) {
	dir := t.TempDir()
	s := start(t, dir)
	s.press(ui.Confirm)
	s.closeWindow()
	ecs.Resource[logic.Score](s.World()).Points = 5000
	events.Publish(s.World(), logic.Damage{To: ecs.Resource[logic.Run](s.World()).City, Amount: 100})
	s.Step(1)
	s.closeWindow()
	s.await(screens.Result)
	s.closeWindow()
	s.press(ui.Down, ui.Confirm)
	s.expect(screens.Title)

	if again := start(t, dir).profile; again.Best != 5000 || again.HasRun() {
		t.Errorf("the best score is %d, and a run is saved: %v", again.Best, again.HasRun())
	}
}

// Every battle is saved at its refit and continued in a new session, with F5 pressed on the way.
func TestRunIsWonThroughEveryRefit(t *testing.T) {
	dir := t.TempDir()
	s := start(t, dir)
	s.press(ui.Confirm)
	for battle := 1; ; battle++ {
		w := s.World()
		if got := logic.StatusOf(w).Battle; got != battle {
			t.Fatalf("at battle %d, want %d", got, battle)
		}
		s.press(ui.Reload)
		raiders := ecs.NewQuery[logic.Enemy](w)
		systems.SetTimeScale(w, 10)
		s.Until(time.Minute, func() bool {
			raiders.Each(func(e ecs.Entity, _ *logic.Enemy) { events.Publish(w, logic.Damage{To: e, Amount: 100}) })
			return s.Scene() != screens.Battle
		})
		if s.Scene() == screens.Result {
			if phase := logic.StatusOf(w).Phase; phase != logic.Won || battle != len(logic.Battles(w)) {
				t.Errorf("ended in phase %d of battle %d", phase, battle)
			}
			return
		}
		s.closeWindow()
		s = start(t, dir)
		s.press(ui.Confirm)
		s.await(screens.Refit)
		s.press(ui.Right, ui.Confirm)
	}
}

func TestOptionsLastToTheNextStart(t *testing.T) {
	dir := t.TempDir()
	s := start(t, dir)
	s.press(ui.Down, ui.Confirm, ui.Left, ui.Down, ui.Down, ui.Confirm)
	events.Publish(s.World(), controls.Captured{Control: "Space"})

	w := start(t, dir).World()
	bound := controls.Of(w).Bindings(0)
	if music := sound.Of(w).Volumes().Music; music != .5 || bound[logic.Up][0] != "Space" || bound[logic.Fire][0] != "W" {
		t.Errorf("music is at %g, up is %v and fire is %v", music, bound[logic.Up], bound[logic.Fire])
	}
}

func TestPointerWorksTheMenus(t *testing.T) {
	s := start(t, t.TempDir())
	input.MovePointer(s.World(), components.V(10, 10))
	s.press(ui.Click)
	s.expect(screens.Title)
	input.MovePointer(s.World(), components.V(logic.Width/2, 406))
	s.press(ui.Click)
	s.expect(screens.Title, screens.Options)
}

func TestDamagedFileIsReportedAndSetAsideAndTheGameStarts(t *testing.T) {
	for _, c := range []struct{ slot, content string }{
		{"run", ""}, {"run", "not a save"},
		{"settings", ""}, {"settings", `{"music": 0.2, "best"`}, {"settings", `{"music": 7}`},
		{"settings", `{"keys": {"fire": "Spcae"}}`}, {"settings", `{"keys": {"dance": "J"}}`},
	} {
		dir := t.TempDir()
		store := slots.OpenDir(dir)
		if err := store.Write(c.slot, []byte(c.content)); err != nil {
			t.Fatal(err)
		}
		s := start(t, dir)
		s.press(ui.Confirm)
		s.expect(screens.Battle)
		s.profile.Commit(s.World())
		s.closeWindow()

		aside := c.slot + ".damaged-1"
		if kept, err := store.Read(aside); err != nil || string(kept) != c.content {
			t.Errorf("%v: kept %q, %v", c, kept, err)
		}
		if len(s.profile.Notices()) != 1 || !strings.Contains(s.log.String(), aside) || s.profile.Music != .6 {
			t.Errorf("%v: music is at %g, and the log is %q", c, s.profile.Music, s.log)
		}
	}
}

func TestSettingsFromAWindowsEditorAreRead(t *testing.T) {
	dir := t.TempDir()
	if err := slots.OpenDir(dir).Write("settings", []byte("\ufeff{\r\n\"best\": 42\r\n}\r\n")); err != nil {
		t.Fatal(err)
	}
	if s := start(t, dir); s.profile.Best != 42 || s.log.Len() > 0 {
		t.Errorf("the best score is %d, and the log is %q", s.profile.Best, s.log)
	}
}

func TestRunThatCannotBeSavedIsNotLeft(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "data")
	s := start(t, dir)
	if err := os.WriteFile(dir, nil, 0o644); err != nil {
		t.Fatal(err)
	}
	s.press(ui.Confirm, logic.Break, ui.Up, ui.Confirm)
	s.expect(screens.Battle, screens.Pause)
	if !strings.Contains(s.log.String(), "could not be saved") {
		t.Errorf("the log is %q", s.log)
	}
}
