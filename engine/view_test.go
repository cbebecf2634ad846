package engine

import (
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/engine/art"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/camera"
	"github.com/tendon/tendon/systems/particles"
	"github.com/tendon/tendon/systems/scene"
)

type (
	sprite = components.Sprite
	shape  = components.Shape
)

func TestHigherLayersCoverLowerOnesWhateverTheirNumbers(t *testing.T) {
	s := newStudio(t, Scene{})
	s.w.Spawn(at(16, 8), sprite{Image: "white", Tint: green, Layer: math.MaxInt})
	s.w.Spawn(at(12, 8), sprite{Image: "blue", Layer: 64})
	s.w.Spawn(at(8, 8), sprite{Image: "red"})
	s.w.Spawn(at(4, 8), sprite{Image: "white", Layer: math.MinInt})
	s.shoot().want(white, 2, 8).want(red, 6, 8).want(blue, 10, 8).want(green, 14, 8)
}

func TestOrderWithinALayerSurvivesChangesToTheEntities(t *testing.T) {
	s := newStudio(t, Scene{})
	first := s.w.Spawn(at(8, 8), sprite{Image: "white"})
	under := s.w.Spawn(at(8, 8), sprite{Image: "red"})
	s.w.Spawn(at(8, 7), sprite{Image: "blue"})
	s.shoot().want(blue, 8, 8)
	ecs.Add(s.w, under, components.Uniform(1))
	s.w.Destroy(first)
	s.step()
	s.shoot().want(blue, 8, 8)
}

func TestSortingByYCoversSpritesShapesAndDrawSystemsAlike(t *testing.T) {
	type custom struct{}
	s := newStudio(t, Scene{Layers: map[int]Layer{0: {SortY: true}}})
	Draw(s.w, 0, func(c *Canvas, _ ecs.Entity, _ *custom) { c.Sprite(components.Vec2{}, sprite{Image: "blue"}) })
	s.w.Spawn(at(8, 16), shape{Size: components.V(8, 8), Color: green})
	s.w.Spawn(at(8, 12), sprite{Image: "red"})
	s.w.Spawn(at(8, 8), custom{})
	top := s.w.Spawn(at(8, 4), sprite{Image: "white"})
	s.shoot().want(white, 8, 2).want(blue, 8, 6).want(red, 8, 10).want(green, 8, 14)
	ecs.Get[components.Position](s.w, top).Y = 17
	s.shoot().want(white, 8, 14)
}

func TestTintAndBlend(t *testing.T) {
	s := newStudio(t, Scene{})
	s.w.Spawn(at(32, 24), shape{Size: components.V(64, 16), Color: components.RGB(0x808080)})
	s.w.Spawn(at(8, 8), sprite{Image: "white", Tint: components.RGB(0xff8000)})
	s.w.Spawn(at(8, 24), sprite{Image: "red", Tint: white.WithAlpha(0.5)})
	s.w.Spawn(at(24, 24), sprite{Image: "red", Blend: components.BlendAdd, Tint: white.WithAlpha(0.25)})
	s.w.Spawn(at(40, 24), sprite{Image: "red", Blend: components.BlendMultiply})
	s.w.Spawn(at(56, 24), sprite{Image: "red", Tint: black.WithAlpha(0)})
	s.shoot().want(components.RGB(0xff8000), 8, 8).want(components.RGB(0xc04040), 8, 24).
		want(components.RGB(0xc08080), 24, 24).want(components.RGB(0x800000), 40, 24).want(components.RGB(0x808080), 56, 24)
}

func TestOriginFlipAndTheTreePlaceASprite(t *testing.T) {
	s := newStudio(t, Scene{})
	e := s.w.Spawn(at(32, 32), sprite{Image: "flag", Origin: components.V(-0.5, -0.5)})
	s.shoot().wantBox(red, 32, 32, 40, 40).wantBox(blue, 40, 32, 48, 40)
	ecs.Get[sprite](s.w, e).FlipX, ecs.Get[sprite](s.w, e).FlipY = true, true
	s.shoot().wantBox(red, 24, 24, 32, 32).wantBox(blue, 16, 24, 24, 32)
	s.w.Destroy(e)

	parent := s.w.Spawn(at(32, 8), components.Rotation{Angle: math.Pi / 2}, components.Uniform(2))
	s.w.Spawn(ecs.ChildOf(parent), at(10, 0), sprite{Image: "flag"})
	s.shoot().want(red, 24, 12, 39, 26).want(blue, 24, 29, 39, 43).want(black, 23, 20, 40, 20, 32, 11, 32, 44)
	s.w.Disable(parent)
	s.shoot().wantBox(black, 0, 0, 64, 64)
}

func TestAnEnlargedFrameShowsNothingOfItsNeighbours(t *testing.T) {
	s := newStudio(t, Scene{})
	e := s.w.Spawn(at(32, 32), components.Uniform(5), sprite{Image: "sheet", Frame: 1})
	s.shoot().wantBox(green, 12, 12, 52, 52)
	*ecs.Get[sprite](s.w, e) = sprite{Image: "blue"}
	s.shoot().wantBox(blue, 12, 12, 52, 52)
}

func TestLargeTilesLeaveNoSeamAtAnyScale(t *testing.T) {
	s := newStudio(t, Scene{})
	art.SetImage(s.w, "wide", stripes(slices.Repeat([]color.Color{red}, 80)...))
	s.w.Spawn(at(31.3, 32), components.Scale{X: 1, Y: 9}, sprite{Image: "wide", Origin: components.V(0.5, 0)})
	s.w.Spawn(at(31.3, 32), components.Scale{X: 1, Y: 9}, sprite{Image: "wide", Origin: components.V(-0.5, 0)})
	s.shootAt(150, 150, 1).wantBox(red, 0, 0, 150, 150)
}

func TestDifferentImagesAdditiveSpritesAndShapesShareABatch(t *testing.T) {
	s := newStudio(t, Scene{})
	for i := range 1000 {
		s.w.Spawn(at(8, 8), sprite{Image: []string{"red", "blue", "sheet"}[i%3], Blend: components.Blend(i % 2), Layer: i % 5})
	}
	s.w.Spawn(at(8, 8), shape{Radius: 3, Layer: 2})
	s.w.Spawn(at(-5, 8), sprite{Image: "red"})
	s.w.Spawn(at(8, 8), sprite{Image: "red", Hidden: true})
	s.shoot()
	if got := s.Timing(); got.Batches != 1 || got.Sprites != 1000 {
		t.Errorf("%d sprites took %d batches, want 1000 in 1", got.Sprites, got.Batches)
	}
}

func TestASpriteIsDrawnWhileAnyOfItShows(t *testing.T) {
	s := newStudio(t, Scene{})
	s.w.Spawn(at(-4.5, 32), components.Rotation{Angle: math.Pi / 4}, sprite{Image: "red"})
	s.w.Spawn(at(300, 8), components.Scale{X: 30, Y: 1}, sprite{Image: "blue", Origin: components.V(0.5, 0)})
	s.shoot().want(red, 0, 32).wantBox(blue, 60, 4, 64, 12)
}

func TestTheCameraMovesTheWorldButNotTheScreenLayers(t *testing.T) {
	s := newStudio(t, Scene{Layers: map[int]Layer{1: {Screen: true}, -1: {Distance: 0.75}}})
	s.w.Spawn(at(1e9+4, 40), sprite{Image: "red"})
	s.w.Spawn(at(4, 4), sprite{Image: "blue", Layer: 1})
	c := camera.Of(s.w)
	c.Position, c.Zoom = components.V(1e9, 32), 2
	s.shoot().wantBox(red, 32, 40, 48, 56).wantBox(blue, 0, 0, 8, 8)
	c.Angle = math.Pi / 2
	s.shoot().wantBox(red, 40, 16, 56, 32).wantBox(blue, 0, 0, 8, 8)

	s.w.Spawn(at(32, 32), sprite{Image: "white", Layer: -1})
	c.Position, c.Zoom, c.Angle = components.V(72, 32), 1, 0
	s.shoot().wantBox(white, 18, 28, 26, 36)
	c.Shake(20, time.Second)
	s.shoot().wantBox(white, 18, 33, 26, 41).wantBox(blue, 0, 0, 8, 8)
}

func TestParticlesAreDrawnInTheirLayerAndBetweenTicks(t *testing.T) {
	s := newStudio(t, Scene{})
	must(t, systems.Install(s.w, "particles", particles.Module))
	s.w.Spawn(at(28, 8), sprite{Image: "red", Layer: 2})
	particles.Burst(s.w, components.V(8, 8), 1, particles.Effect{
		Layer: 1, Color: green, EndColor: green, Scale: 8, Velocity: components.V(8*DefaultTPS, 0),
	})
	s.step()
	s.step()
	s.shootAt(64, 64, 0.25).wantBox(green, 14, 4, 22, 12)
	s.shoot().wantBox(green, 20, 4, 24, 12)
}

func TestThePictureKeepsItsProportionsOnAnyScreen(t *testing.T) {
	s := newStudio(t, Scene{})
	s.w.Spawn(at(0, 8), sprite{Image: "red"})
	s.shootAt(200, 128, 1).wantBox(red, 36, 8, 44, 24)
}

func TestOnlyAnOverlayShowsTheSceneBeneath(t *testing.T) {
	fill := func(w *ecs.World) error { w.Spawn(at(12, 8), sprite{Image: "blue", Layer: -9}); return nil }
	s := newStudio(t, Scene{}, Scene{Name: "overlay", Overlay: true, Fill: fill}, Scene{Name: "opaque", Fill: fill})
	s.w.Spawn(at(8, 8), sprite{Image: "red"})
	events.Publish(s.w, scene.Push{Name: "overlay"})
	s.step()
	s.shoot().want(red, 6, 8).want(blue, 10, 8)
	events.Publish(s.World(), scene.Replace{Name: "opaque"})
	s.step()
	s.shoot().want(black, 6, 8).want(blue, 10, 8)
}

func TestChangedImagesShowInTheNextFrame(t *testing.T) {
	s := newStudio(t, Scene{})
	live := ebiten.NewImage(8, 8)
	art.SetImage(s.w, "live", live)
	s.w.Spawn(at(8, 8), sprite{Image: "red"})
	s.w.Spawn(at(24, 8), sprite{Image: "live"})
	s.shoot().want(red, 8, 8).want(black, 24, 8)
	live.Fill(blue)
	s.shoot().want(blue, 24, 8)
	art.SetImage(s.w, "red", stripes(green))
	s.shoot().want(green, 8, 8).want(blue, 24, 8)
}

func TestAMissingImageOrFrameIsMarkedAndNamed(t *testing.T) {
	s := newStudio(t, Scene{})
	s.w.Spawn(at(8, 56), sprite{Image: "nothing.png"})
	s.w.Spawn(at(40, 56), sprite{Image: "sheet", Frame: 3})
	s.shootAt(640, 640, 1).want(components.RGB(0xff00ff), 80, 560, 400, 560).want(bannerRed, 2, 2)
	if err := s.Step(); err == nil || !strings.Contains(err.Error(), `frame 3 of "sheet"; use 0 to 2`) {
		t.Errorf("the fault is %v, want the frame and the sheet", err)
	}
}

var bannerRed = components.RGB(0x7e0e14)

func TestNumbersOutOfAllRangeNeverStopTheFrame(t *testing.T) {
	s := newStudio(t, Scene{Layers: map[int]Layer{0: {SortY: true}}})
	good := s.w.Spawn(at(8, 8), sprite{Image: "red", Layer: 1})
	for _, n := range []float64{math.NaN(), math.Inf(1), math.Inf(-1), 1e300, -1e30, 4e8, 1e-300} {
		v := components.V(n, n)
		for _, look := range []any{
			sprite{Image: "blue"}, sprite{Image: "blue", Origin: v},
			shape{Radius: 5}, shape{Radius: n}, shape{Size: v}, shape{Radius: 5, Stroke: n}, shape{Size: v, Radius: 2},
			shape{Points: []components.Vec2{{}, v}}, shape{Points: []components.Vec2{{}, {X: n}, {X: 1, Y: 1}, {Y: n}}},
			components.Text{Value: "far"}, components.Text{Value: "big", Size: n},
		} {
			s.w.Spawn(at(32, 32), look)
			s.w.Spawn(at(n, n), look)
			s.w.Spawn(at(32, 32), components.Uniform(n), look)
			s.w.Spawn(at(32, 32), components.Rotation{Angle: n}, look)
		}
	}
	for range 2 {
		s.step()
		s.shootAt(64, 64, 0.5).want(red, 8, 8)
	}
	c := camera.Of(s.w)
	c.Position.X, c.Zoom = math.NaN(), math.Inf(1)
	s.step()
	s.shootAt(64, 64, 0.5)
	c.Position.X, c.Zoom = 32, 1
	*ecs.Get[components.Position](s.w, good) = at(12, 8)
	s.step()
	s.shootAt(64, 64, 0.5).want(red, 10, 8)
}
