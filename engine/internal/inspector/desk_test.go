package inspector

import (
	"image"
	"io"
	"log/slog"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/engine/internal/inspector/widget"
	"github.com/tendon/tendon/systems"
)

func TestMain(m *testing.M) {
	slog.SetDefault(slog.New(slog.NewTextHandler(io.Discard, nil)))
	os.Exit(m.Run())
}

const step = time.Second / 50

// flat is a scene whose sprites are 20 wide and 10 high, and whose layer 9 is
// fixed to the screen.
type flat struct {
	name  string
	world *ecs.World
	view  components.Transform
}

func (s *flat) Name() string                                  { return s.name }
func (s *flat) World() *ecs.World                             { return s.world }
func (s *flat) View() components.Transform                    { return s.view }
func (s *flat) SpriteSize(*components.Sprite) components.Vec2 { return components.V(20, 10) }
func (s *flat) TextSize(*components.Text) components.Vec2     { return components.V(40, 16) }

func (s *flat) LayerView(layer int) components.Transform {
	if layer == 9 {
		return components.Identity()
	}
	return s.view
}

// desk works an open inspector as a person does: by what it shows.
type desk struct {
	Inspector
	t     testing.TB
	w     *ecs.World
	scene *flat
	next  Frame
}

func newDesk(t testing.TB) *desk {
	d := &desk{t: t, w: ecs.NewWorld()}
	t.Cleanup(func() { _ = d.w.Close() })
	d.scene = &flat{"level", d.w, components.Identity()}
	d.next = Frame{Scenes: []Scene{d.scene}, Size: image.Pt(1280, 800), Density: 1, Step: step}
	d.Toggle()
	return d
}

// update is one turn of the engine's loop.
func (d *desk) update() {
	ticks := d.Update(d.next)
	d.next.Input = widget.Input{Pointer: d.next.Pointer}
	for range ticks {
		d.Tick(func() time.Duration {
			for _, fault := range ecs.Faults(systems.Tick(d.w, step)) {
				d.Report(fault.System, fault)
			}
			return time.Millisecond
		})
	}
}

func (d *desk) run(updates int) {
	for range updates {
		d.update()
	}
}

// lines returns the texts that show, from the top down and from left to right.
func (d *desk) lines() (lines [][]widget.Mark) {
	marks := slices.DeleteFunc(slices.Clone(d.ui.Marks), func(m widget.Mark) bool { return m.Text == "" })
	middle := func(m widget.Mark) int { return m.Box.Y + m.Box.H/2 }
	slices.SortStableFunc(marks, func(a, b widget.Mark) int { return middle(a) - middle(b) })
	for i, m := range marks {
		if i == 0 || middle(m)-middle(marks[i-1]) > 4 {
			lines = append(lines, nil)
		}
		lines[len(lines)-1] = append(lines[len(lines)-1], m)
	}
	for _, line := range lines {
		slices.SortFunc(line, func(a, b widget.Mark) int { return a.Box.X - b.Box.X })
	}
	return lines
}

func (d *desk) text() string {
	var all []string
	for _, line := range d.lines() {
		for _, m := range line {
			all = append(all, strings.Fields(m.Text)...)
		}
	}
	return strings.Join(all, " ")
}

func (d *desk) want(texts ...string) {
	d.t.Helper()
	d.update()
	for _, text := range texts {
		if !strings.Contains(d.text(), text) {
			d.t.Fatalf("%q does not show in: %s", text, d.text())
		}
	}
}

func (d *desk) wantNo(text string) {
	d.t.Helper()
	if d.update(); strings.Contains(d.text(), text) {
		d.t.Fatalf("%q shows in: %s", text, d.text())
	}
}

// find returns a point on the lowest text that is label, or on one further right.
func (d *desk) find(label string, further int) image.Point {
	d.t.Helper()
	d.update()
	for _, line := range slices.Backward(d.lines()) {
		if i := slices.IndexFunc(line, func(m widget.Mark) bool { return m.Text == label }); i >= 0 {
			return image.Pt(line[i+further].Box.X+1, line[i+further].Box.Y+widget.Row/2)
		}
	}
	d.t.Fatalf("%q does not show in: %s", label, d.text())
	return image.Point{}
}

func (d *desk) clickAt(p image.Point) {
	d.next.Pointer, d.next.Click = p, true
	d.update()
}

func (d *desk) click(label string) {
	d.t.Helper()
	d.clickAt(d.find(label, 0))
}

func (d *desk) press(keys ...ebiten.Key) {
	d.next.Keys = keys
	d.update()
}

func (d *desk) write(text string) {
	d.next.Runes = []rune(text)
	d.update()
}

// edit types over the value beside a name.
func (d *desk) edit(name, text string) {
	d.t.Helper()
	d.clickAt(d.find(name, 1))
	d.write(text)
	d.press(ebiten.KeyEnter)
}

func (d *desk) search(text string) {
	d.clickAt(image.Pt(d.panel.X+20, 2*barHeight+12))
	d.write(text)
	d.press(ebiten.KeyEnter)
}

func equal[T comparable](t testing.TB, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("got %v, want %v", got, want)
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type Health struct{ Points int }

type Hit struct{ Victim ecs.Entity }

func (h Hit) Target() ecs.Entity { return h.Victim }

type Alarm struct{}
