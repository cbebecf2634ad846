package save_test

import (
	"bytes"
	"fmt"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/ecs/save"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/internal/property"
	"github.com/tendon/tendon/systems"
)

type (
	pos   struct{ X, Y float64 }
	label struct {
		text string
		on   bool
	}
	tag  struct{}
	fuse struct{ timer events.Timer }
	bag  struct {
		Items map[ecs.Entity][]int
		Bulk  [40]int32
	}
	// stray, tally and rumour have no system, so a world meets them after Read.
	stray  struct{ Text string }
	tally  struct{ N int }
	rumour struct{ N int }

	hit   struct{ To ecs.Entity }
	pulse struct{ N int }
)

func (h hit) Target() ecs.Entity { return h.To }

// game is a world with a log of all that its systems saw.
type game struct {
	w       *ecs.World
	log     []string
	handles []ecs.Entity
}

func startGame() *game {
	g := new(game)
	g.w = newGame(g.setup)
	return g
}

func (g *game) note(args ...any) { g.log = append(g.log, fmt.Sprintln(args...)) }

func (g *game) setup(m *systems.Module) {
	systems.Start(m, func(w *ecs.World, e ecs.Entity, p *pos) { g.note("start", e) })
	systems.Update(m, func(w *ecs.World, e ecs.Entity, p *pos) { p.X += w.Delta() })
	systems.LateUpdate(m, func(w *ecs.World, e ecs.Entity, l *label) { l.on = !l.on })
	systems.Change(m, func(w *ecs.World, e ecs.Entity, l *label, old label) { g.note("change", e, *l, old) })
	systems.Change(m, func(w *ecs.World, e ecs.Entity, p *pos, old pos) { g.note("move", e, *p, old) })
	systems.Destroy(m, func(w *ecs.World, e ecs.Entity, b *bag) { g.note("destroy", e, len(b.Items)) })
	systems.Awake(m, func(w *ecs.World, e ecs.Entity, f *fuse) { f.timer = events.After(w.Owner(e), 5*time.Second, hit{e}) })
	systems.Load(m, func(w *ecs.World, e ecs.Entity, _ *tag) {
		events.Every(w.Owner(e), 2*time.Second, pulse{1})
		events.After(w.Owner(e), time.Second, pulse{2})
		events.Subscribe(w.Owner(e), func(w *ecs.World, p pulse) { g.note("heard", e, p) })
	})
	systems.On(m, func(w *ecs.World, e ecs.Entity, f *fuse, h hit) {
		g.note("hit", e, f.timer.Running(w))
		events.Enqueue(w, pulse{3})
		w.DestroyLater(e)
	})
	events.Every(m, 3*time.Second, pulse{4})
	events.After(m, 2*time.Second, pulse{5})
	events.Subscribe(m, func(w *ecs.World, p pulse) { g.note("pulse", p, systems.Now(w)) })
}

type step struct{ op, a, b int }

func (g *game) do(t tester, s step) {
	w := g.w
	pick := func(n int) (e ecs.Entity) {
		if len(g.handles) > 0 {
			e = g.handles[n%len(g.handles)]
		}
		return e
	}
	e := pick(s.a)
	parts := []any{
		pos{Y: float64(s.b)}, label{text: fmt.Sprint(s.b)}, tag{}, fuse{},
		bag{Items: map[ecs.Entity][]int{e: {s.b}, pick(s.b): nil}}, stray{fmt.Sprint(s.a)},
	}
	switch s.op {
	case 0, 1, 2:
		g.handles = append(g.handles, w.Spawn(parts[s.a%6], parts[s.b%6]))
	case 3:
		for i := range s.b {
			g.handles = append(g.handles, w.Spawn([]any{pos{X: float64(i)}, stray{}}[s.a%2]))
		}
	case 4:
		for i := range s.b {
			w.Destroy(pick(len(g.handles) + 1000 - s.a%3*s.b + i))
		}
	case 5:
		w.Destroy(e)
	case 6:
		w.DestroyLater(e)
	case 7:
		g.note(w.SetParent(e, pick(s.b)) == nil)
	case 8:
		[]func(ecs.Entity){w.Enable, w.Disable}[s.b%2](e)
	case 9:
		[]func(){
			func() { ecs.Add(w, e, tag{}) }, func() { ecs.Add(w, e, fuse{}) }, func() { ecs.Add(w, e, pos{}) },
			func() { ecs.Add(w, e, stray{"late"}) }, func() { ecs.Add(w, e, parts[4].(bag)) },
			func() { ecs.Remove[tag](w, e) }, func() { ecs.Remove[fuse](w, e) }, func() { ecs.Remove[stray](w, e) },
		}[s.b%8]()
	case 10:
		if p := ecs.Get[pos](w, e); p != nil {
			p.Y++
		}
	case 11:
		events.Enqueue(w, hit{e})
		events.Enqueue(w, rumour{s.b})
		must(t, events.Post(w, pulse{s.b}))
	case 12:
		events.After(w.Owner(e), time.Duration(s.b)*time.Second/50, pulse{s.b})
		events.Every(w, time.Duration(1+s.b)*time.Second, rumour{s.b})
	case 13:
		systems.SetPaused(w, s.a%4 == 0)
		systems.SetTimeScale(w, float64(s.b%7)/3)
	case 14:
		ecs.Resource[tally](w).N += s.b
	case 15:
		must(t, systems.Reload(w))
	case 16:
		g.note(slices.Collect(w.Entities(ecs.With[pos](), ecs.Exact())), slices.Collect(w.Children(e)), w.Enabled(e))
	case 17:
		if s.a%4 == 0 {
			w.Clear()
		}
	default:
		tick(t, w, time.Duration(s.b)*10*time.Millisecond)
	}
}

func steps(t *rapid.T, name string) []step {
	return rapid.SliceOfN(rapid.Custom(func(t *rapid.T) step {
		// Rapid favours small numbers, and multiplying spreads them out.
		n := func(label string, limit int) int { return rapid.IntRange(0, limit-1).Draw(t, label) * 7 % limit }
		return step{n("op", 23), n("a", 1000), n("b", 300)}
	}), 10, 60).Draw(t, name)
}

func TestAWorldReadBackGoesOnExactlyAsTheOriginal(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		original, copied := startGame(), startGame()
		for _, s := range steps(t, "before") {
			original.do(t, s)
		}
		if rapid.Bool().Draw(t, "into a used world") {
			tick(t, copied.w, 0)
			for _, s := range steps(t, "use") {
				copied.do(t, s)
			}
			copied.w.Clear()
			tick(t, copied.w, 0)
		}
		data := written(t, original.w)
		must(t, save.Read(copied.w, bytes.NewReader(data)))
		original.log, copied.log, copied.handles = nil, nil, slices.Clone(original.handles)
		equal(t, hash(t, copied.w), hash(t, original.w))

		for _, s := range steps(t, "after") {
			original.do(t, s)
			copied.do(t, s)
		}
		equal(t, fmt.Sprint(copied.log), fmt.Sprint(original.log))
		equal(t, slices.Equal(copied.handles, original.handles), true)
		equal(t, hash(t, copied.w), hash(t, original.w))
	})
}

func TestEqualWorldsGiveEqualBytes(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		a, b := startGame(), startGame()
		ecs.StoreOf[stray](b.w) // The order of first use must not show.
		for _, s := range steps(t, "steps") {
			a.do(t, s)
			b.do(t, s)
		}
		data, c := written(t, a.w), startGame()
		must(t, save.Read(c.w, bytes.NewReader(data)))
		equal(t, bytes.Equal(written(t, b.w), data), true)
		equal(t, bytes.Equal(written(t, c.w), data), true)
	})
}
