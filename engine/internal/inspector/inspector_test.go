package inspector

import (
	"bytes"
	"errors"
	"image"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"pgregory.net/rapid"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/ecs/save"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/internal/property"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/collision"
	"github.com/tendon/tendon/systems/motion"
)

var tabs = [...]string{"Systems", "Events", "Timers", "Faults", "Entities"}

func TestPauseStepAndSpeedDecideTheNumberOfTicks(t *testing.T) {
	d := newDesk(t)
	ticksIn := func(updates int) uint64 {
		before := systems.Ticks(d.w)
		d.run(updates)
		return systems.Ticks(d.w) - before
	}
	equal(t, ticksIn(8), 8)
	d.click("+")
	equal(t, ticksIn(8), 16)
	for range 3 {
		d.click("−")
	}
	d.want("1/4")
	equal(t, ticksIn(8), 2)
	d.press(pauseKey)
	equal(t, ticksIn(8), 0)
	d.next.Keys = []ebiten.Key{stepKey}
	equal(t, ticksIn(8), 1)
	d.Toggle()
	equal(t, d.Share(0.25), 0.25)
	d.Toggle()
	equal(t, ticksIn(8), 8)
}

func TestSlowMotionIsDrawnEvenly(t *testing.T) {
	c, ticks := clock{power: -2}, 0
	for update := range 10 {
		ticks += c.due()
		equal(t, float64(ticks)+c.share(0.5), (float64(update)+1.5)/4)
	}
}

func arena(t testing.TB, w *ecs.World, n int, collisions bool) {
	must(t, systems.Install(w, "motion", motion.Module))
	if collisions {
		must(t, systems.Install(w, "collision", collision.Module))
	}
	must(t, systems.Install(w, "rules", func(m *systems.Module) {
		events.Every(m, 7*step, Alarm{})
		systems.On(m, func(w *ecs.World, e ecs.Entity, h *Health, _ components.CollisionEnter) {
			h.Points++
			events.After(w.Owner(e), time.Second, Hit{e})
		})
	}))
	for i := range n {
		w.Spawn(Health{}, components.Position{X: float64(i%316) * 40, Y: float64(i/316) * 40}, components.Velocity{X: float64(i*37%101 - 50)},
			components.Collider{Radius: 6}, components.Sprite{Image: "mote.png"})
	}
}

func TestLookingPausingAndSteppingLeaveNoSignInASave(t *testing.T) {
	for _, collisions := range []bool{true, false} {
		d, plain := newDesk(t), ecs.NewWorld()
		arena(t, d.w, 30, collisions)
		arena(t, plain, 30, collisions)
		for _, label := range append(tabs[:], "Pause", "Step", "Step", "Pause", "+", "−", "−", "Pick") {
			d.click(label)
			d.run(4)
			equal(t, len(d.subject.overlay.find(d.subject, &d.frame)) > 0, collisions)
		}
		d.clickAt(image.Pt(40, 1))
		d.search("mote")
		d.click("Pause")
		for range systems.Ticks(d.w) {
			must(t, systems.Tick(plain, step))
		}
		var got, want bytes.Buffer
		must(t, errors.Join(save.Write(d.w, &got), save.Write(plain, &want)))
		equal(t, bytes.Equal(got.Bytes(), want.Bytes()), true)
		equal(t, systems.Paused(d.w) || systems.TimeScale(d.w) != 1, false)
	}
}

func TestItFollowsTheTopSceneUnlessAnotherIsChosen(t *testing.T) {
	d := newDesk(t)
	d.w.Spawn(Health{})
	d.want("Health")
	d.next.Scenes = append(d.next.Scenes, &flat{name: "menu", world: ecs.NewWorld()})
	d.want("This scene has no entities.")
	d.click("menu  2/2")
	d.want("Health", "level 1/2")
	d.next.Scenes = d.next.Scenes[1:]
	d.wantNo("Health")
}

func TestOfManyCollidersThoseAroundThePointerAreOutlined(t *testing.T) {
	d := newDesk(t)
	arena(t, d.w, 20_000, true)
	d.scene.view, d.next.Pointer = components.Transform{A: 0.1, D: 0.1}, image.Pt(600, 120)
	d.update()
	for range 3 {
		found := d.subject.overlay.find(d.subject, &d.frame)
		equal(t, len(found) > maxOutlines/2 && len(found) <= 2*maxOutlines, true)
		for _, o := range found {
			equal(t, o.Center.Near(components.V(6000, 1200), 1500), true)
		}
	}
}

func TestAnyInputAtAnySizeKeepsThePanelOnTheScreen(t *testing.T) {
	d := newDesk(t)
	arena(t, d.w, 40, true)
	d.w.Spawn(Odd{}, Nested{List: []int{1}}, Scalars{})
	d.Report("site", errors.New("a fault"))
	d.next.Size = image.Point{} // before the first frame
	d.update()
	property.Check(t, func(r *rapid.T) {
		size := image.Pt(rapid.IntRange(100, 1400).Draw(r, "width"), rapid.IntRange(60, 900).Draw(r, "height"))
		d.next.Size, d.tab = size, tab(rapid.IntRange(0, len(tabs)-1).Draw(r, "tab"))
		for range 10 {
			d.next.Keys = rapid.SliceOfN(rapid.SampledFrom([]ebiten.Key{ebiten.KeyEnter, ebiten.KeyBackspace, ebiten.KeyArrowLeft}), 0, 2).Draw(r, "keys")
			d.next.Runes, d.next.Wheel = []rune(rapid.StringN(0, 3, -1).Draw(r, "text")), rapid.Float64Range(-9, 9).Draw(r, "wheel")
			d.clickAt(image.Pt(d.panel.X+rapid.IntRange(0, widest).Draw(r, "x"), rapid.IntRange(0, size.Y).Draw(r, "y")))
			for _, m := range d.ui.Marks {
				if b := m.Box; b.X < 0 || b.Y < 0 || b.W < 0 || b.H < 0 || b.X+b.W > size.X || b.Y+b.H > size.Y {
					r.Fatalf("%+v is outside a screen of %v", m, size)
				}
			}
		}
	})
}
