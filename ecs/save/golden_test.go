package save_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/ecs/save"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
)

// The types in testdata/version1.save. Neither they nor the file may change.
type (
	v1Values struct {
		Bool    bool
		Ints    [2]int8
		I16     int16
		I32     int32
		Int     int
		U8      uint8
		U16     uint16
		U32     uint32
		Uint    uint
		F32     float32
		F64     float64
		C64     complex64
		C128    complex128
		text    string
		Random  rand.PCG
		When    time.Time
		Boxed   []any
		Lists   [][]int
		Map     map[string]*int
		Nothing struct{}
	}
	v1Ship struct {
		HP      int
		Escort  ecs.Entity
		Reload  events.Timer
		Escaped ecs.Entity
	}
	v1Name  string
	v1Flame struct{}
	v1Event string
)

func version1Values() v1Values {
	return v1Values{
		true, [2]int8{-1, 1}, -16, -32, -64, 8, 16, 32, 64, 0.5, math.Inf(-1), 1i, 2 - 1i, "夜", *rand.NewPCG(1, 2),
		time.Date(1940, 9, 7, 16, 0, 0, 1, time.UTC), []any{nil, true, "s", 1.5, -1, uint8(2)}, [][]int{nil, {}, {1}},
		map[string]*int{"one": new(1), "none": nil}, struct{}{},
	}
}

func version1Module(log *[]string) func(*systems.Module) {
	note := func(args ...any) { *log = append(*log, fmt.Sprint(args...)) }
	return func(m *systems.Module) {
		systems.Load(m, func(w *ecs.World, e ecs.Entity, _ *v1Ship) {
			w.Spawn(v1Flame{}, ecs.ChildOf(e))
			events.Every(w.Owner(e), 5*time.Second, v1Event("load timer"))
			events.Subscribe(w.Owner(e), func(w *ecs.World, ev v1Event) { note(ev, " at ", systems.Now(w)) })
		})
		systems.Start(m, func(_ *ecs.World, _ ecs.Entity, n *v1Name) { note("start ", *n) })
		systems.Change(m, func(_ *ecs.World, _ ecs.Entity, s *v1Ship, old v1Ship) { note("hp ", old.HP, " to ", s.HP) })
		systems.Destroy(m, func(_ *ecs.World, _ ecs.Entity, n *v1Name) { note("destroy ", *n) })
		events.After(m, 7*time.Second, v1Event("setup timer"))
	}
}

func TestVersion1OpensForever(t *testing.T) {
	var log []string
	w := newGame(version1Module(&log))
	must(t, save.ReadFile(w, "testdata/version1.save"))
	if got := *ecs.Resource[v1Values](w); !reflect.DeepEqual(got, version1Values()) {
		t.Errorf("got %+v", got)
	}
	var e ecs.Entity
	var ship v1Ship
	ecs.NewQuery[v1Ship](w).Each(func(found ecs.Entity, s *v1Ship) { e, ship = found, *s })
	children := slices.Collect(w.Children(e))
	equal(t, fmt.Sprint(w.Len(), e, ship.Escort, ship.Escaped, children), "5 e64v1 e192v1 e193v1 [e128v2 e194v1 e192v1]")
	equal(t, [3]bool{w.Alive(ship.Escaped), w.Enabled(children[1]), w.Enabled(ship.Escort)}, [3]bool{false, false, true})
	equal(t, ship.Reload.Left(w), 3*time.Second)
	for range 3 {
		tick(t, w, time.Second)
	}
	equal(t, fmt.Sprintf("%q", log), `["posted at 4s" "queued at 4s" "start new" "hp 9 to 8" "destroy new" `+
		`"load timer at 6s" "reloaded at 6s" "setup timer at 8s"]`)
}
