package logic_test

import (
	"bytes"
	"io/fs"
	"os/exec"
	"strconv"
	"testing"
	"time"

	"github.com/tendon/tendon/assets"
	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/demo/logic"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/ecs/save"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/asset"
	"github.com/tendon/tendon/systems/input"
	"github.com/tendon/tendon/systems/random"
)

// night is a world with the rules installed, and no view.
type night struct {
	*ecs.World
	t   testing.TB
	run *logic.Run
}

func emptyNight(t testing.TB, files fs.FS, modules ...func(*systems.Module)) night {
	t.Helper()
	w := ecs.NewWorld()
	n := night{w, t, ecs.Resource[logic.Run](w)}
	t.Cleanup(func() { n.check(w.Close()) })
	asset.NewLibrary(files).Attach(w)
	n.check(systems.Install(w, "input", input.Module))
	n.check(logic.Install(w))
	for i, setup := range modules {
		n.check(systems.Install(w, strconv.Itoa(i), setup))
	}
	return n
}

func newNight(t testing.TB, seed uint64, modules ...func(*systems.Module)) night {
	t.Helper()
	n := emptyNight(t, assets.Embedded(), modules...)
	random.Seed(n.World, seed)
	logic.Begin(n.World)
	return n
}

// calmNight has no raid, so a test decides what flies.
func calmNight(t testing.TB) night {
	n := newNight(t, 1)
	ecs.NewQuery[logic.AirRaid](n.World).DestroyAll()
	return n
}

func (n night) check(err error) {
	if err != nil {
		n.t.Helper()
		n.t.Fatal(err)
	}
}

func (n night) step(ticks int) {
	for range ticks {
		n.check(systems.Tick(n.World, time.Second/60))
	}
}

// until steps to the first tick after which the condition holds, and returns how many that took.
func (n night) until(cond func() bool) (ticks int) {
	n.t.Helper()
	for ; !cond(); ticks++ {
		if ticks > 15*60*60 {
			n.t.Fatalf("still waiting after 15 minutes, at %+v", n.status())
		}
		n.step(1)
	}
	return ticks
}

func (n night) status() logic.Status { return logic.StatusOf(n.World) }

func (n night) over() bool { return n.run.Phase.Over() }

func (n night) launch(kind logic.Kind, x, y float64) {
	events.Publish(n.World, logic.Launch{Kind: kind, At: components.V(x, y)})
}

func (n night) kill(e ecs.Entity) { events.Publish(n.World, logic.Damage{To: e, Amount: 1e9}) }

func (n night) hash() uint64 {
	hash, err := save.Hash(n.World)
	n.check(err)
	return hash
}

func all[T any](n night) (found []ecs.Entity) {
	for e := range ecs.NewQuery[T](n.World).All() {
		found = append(found, e)
	}
	return found
}

func (n night) count(s logic.Signal) *int {
	heard := new(int)
	events.SubscribeKey(n.World, s, func(*ecs.World, logic.Flow) { *heard++ }, events.Transient())
	return heard
}

func TestLogicImportsNoEbitengine(t *testing.T) {
	deps, err := exec.Command("go", "list", "-deps", ".").Output()
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Contains(deps, []byte("tendon/ecs")) || bytes.Contains(deps, []byte("ebiten")) {
		t.Errorf("the logic depends on:\n%s", deps)
	}
}
