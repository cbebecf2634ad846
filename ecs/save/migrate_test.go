package save_test

import (
	"bytes"
	"fmt"
	"log/slog"
	"strconv"
	"testing"
	"time"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/ecs/save"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
)

const here = "github.com/tendon/tendon/ecs/save_test."

// earlierRelease has a type named unit as a component, a resource and an event.
func earlierRelease() (*ecs.World, ecs.Entity) {
	type unit struct {
		HP    int
		Speed string
	}
	w := ecs.NewWorld()
	*ecs.Resource[unit](w) = unit{1, "10"}
	events.After(w, time.Second, unit{2, "20"})
	return w, w.Spawn(unit{300, "30"})
}

func TestAChangeThatWouldLoseAValueNamesTheFieldAndChangesNothing(t *testing.T) {
	type unit struct {
		HP    int8
		Speed string
	}
	old, e := earlierRelease()
	w := newGame(func(m *systems.Module) {
		ecs.StoreOf[unit](m.World())
		ecs.Resource[unit](m.World()).HP = 9
		events.Every(m, time.Second, pulse{})
	})
	before := written(t, w)
	mentions(t, save.Read(w, bytes.NewReader(written(t, old))), e.String(), "unit.HP", "300", "int8", "ConvertField")
	equal(t, bytes.Equal(written(t, w), before), true)
}

func TestMigrationsReachComponentsResourcesAndEventsOnce(t *testing.T) {
	type soldier struct{ Health, Speed int }
	var heard soldier
	setup := func(m *systems.Module) {
		save.RenameType[soldier](m, here+"unit")
		save.RenameField[soldier](m, "HP", "Health")
		save.ConvertField(m, "Speed", func(old string, s *soldier) { s.Speed, _ = strconv.Atoi(old) })
	}
	old, e := earlierRelease()
	for _, saves := range []int{1, 2} {
		w := old
		for range saves {
			w = restored(t, w, setup)
			equal(t, *ecs.Get[soldier](w, e), soldier{300, 30})
			equal(t, *ecs.Resource[soldier](w), soldier{1, 10})
		}
		events.Subscribe(w, func(_ *ecs.World, s soldier) { heard = s })
		tick(t, w, time.Second)
		equal(t, heard, soldier{2, 20})
		equal(t, w.Spawn(soldier{}).Index(), e.Index()+1)
	}
}

func TestConvertReplacesAWholeValue(t *testing.T) {
	type unit string
	type unitV1 struct {
		HP    int
		Speed string
	}
	old, e := earlierRelease()
	w := restored(t, old, func(m *systems.Module) {
		save.Convert(m, func(old unitV1) unit { return unit(fmt.Sprint(old)) })
	})
	equal(t, *ecs.Get[unit](w, e), "{300 30}")
}

func TestARenameNeverMixesTwoTypesUp(t *testing.T) {
	setup := func(m *systems.Module) { save.RenameType[tally](m, here+"rumour") }
	old := ecs.NewWorld()
	a, b := old.Spawn(rumour{1}), old.Spawn(tally{2})
	w := restored(t, old, setup)
	equal(t, [2]tally{*ecs.Get[tally](w, a), *ecs.Get[tally](w, b)}, [2]tally{{1}, {2}})

	w.Spawn(rumour{})
	mentions(t, save.Write(w, new(bytes.Buffer)), "rumour is in use")
	ecs.Add(old, a, tally{3})
	mentions(t, save.Read(newGame(setup), bytes.NewReader(written(t, old))), "both "+here+"tally")
}

func TestDropTypeDiscardsIt(t *testing.T) {
	old, e := earlierRelease()
	w := restored(t, old, func(m *systems.Module) { save.DropType(m, here+"unit") })
	equal(t, w.Alive(e), true)
	equal(t, bytes.Contains([]byte(dumped(t, w)), []byte("unit")), false)
}

func TestAMigrationThatCannotBeRightFailsInstall(t *testing.T) {
	for want, setup := range map[string]func(*systems.Module){
		"no saved field Z":  func(m *systems.Module) { save.RenameField[pos](m, "A", "Z") },
		"still has":         func(m *systems.Module) { save.DropField[pos](m, "X") },
		"rename the field":  func(m *systems.Module) { save.ConvertField(m, "X", func(float64, *pos) {}) },
		"look alike":        func(m *systems.Module) { save.Convert(m, func(p pos) pos { return p }) },
		"is not a struct":   func(m *systems.Module) { save.DropField[int](m, "X") },
		"in earlier saves":  func(m *systems.Module) { save.RenameType[pos](m, here+"pos") },
		"func() cannot be ": func(m *systems.Module) { save.Convert(m, func(func()) pos { return pos{} }) },
	} {
		mentions(t, systems.Install(ecs.NewWorld(), "migrations", setup), want)
	}
}

func TestUnusedTypesAreLoggedKeptAndWrittenBack(t *testing.T) {
	var log bytes.Buffer
	defer slog.SetDefault(slog.Default())
	slog.SetDefault(slog.New(slog.NewTextHandler(&log, nil)))
	w := ecs.NewWorld()
	gone, stays := w.Spawn(stray{"a"}), w.Spawn(stray{"b"})
	ecs.Resource[tally](w).N = 4
	events.Enqueue(w, rumour{5})

	middle := restored(t, w)
	mentions(t, fmt.Errorf("%s", &log), "save_test.stray", "save_test.tally", "save_test.rumour")
	middle.Destroy(gone)
	last := restored(t, middle)
	equal(t, ecs.NewQuery[stray](last).Count(), 1)
	equal(t, ecs.Get[stray](last, stays).Text, "b")
	events.Subscribe(last, func(w *ecs.World, r rumour) { ecs.Resource[tally](w).N += r.N })
	tick(t, last, 0)
	equal(t, ecs.Resource[tally](last).N, 9)
}

func TestAMismatchFoundLaterIsAFaultAndKeepsTheBytes(t *testing.T) {
	type unit struct{ HP int }
	old, e := earlierRelease()
	w := restored(t, old)
	equal(t, ecs.Get[unit](w, e), nil)
	equal(t, *ecs.Resource[unit](w), unit{})
	mentions(t, systems.Tick(w, 0), "unit.Speed", "kept")
	added := w.Spawn(unit{7})

	mended := restored(t, w, func(m *systems.Module) { save.DropField[unit](m, "Speed") })
	equal(t, [3]int{ecs.Get[unit](mended, e).HP, ecs.Get[unit](mended, added).HP, ecs.Resource[unit](mended).HP}, [3]int{300, 7, 1})
}
