package engine

import (
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/systems"
)

func TestShapesCoverTheirArea(t *testing.T) {
	v := components.V
	for name, c := range map[string]struct {
		shape   shape
		area    float64
		in, out []int
	}{
		"rectangle":     {shape{Size: v(20, 10), Origin: v(-0.5, 0.5)}, 200, []int{32, 22, 51, 31}, []int{31, 25, 40, 32}},
		"frame":         {shape{Size: v(20, 20), Stroke: 2}, 160, []int{21, 21, 42, 32}, []int{32, 32, 20, 32}},
		"circle":        {shape{Radius: 20}, 400 * math.Pi, []int{32, 32, 13, 32}, []int{16, 16}},
		"ring":          {shape{Radius: 20, Stroke: 4}, 160 * math.Pi, []int{12, 32}, []int{32, 32}},
		"round corners": {shape{Size: v(40, 20), Radius: 8}, 800 - 64*(4-math.Pi), []int{12, 31, 32, 22}, []int{12, 22}},
		"line":          {shape{Points: []components.Vec2{v(-20, 0), v(20, 0)}, Stroke: 2}, 80, []int{13, 31}, []int{11, 31, 32, 33}},
		"hairline":      {shape{Points: []components.Vec2{v(-15, -20), v(15, 20)}, Stroke: 0.5}, 25, nil, []int{40, 20}},
		"open line":     {shape{Points: []components.Vec2{v(0, -20), v(0, 0), v(20, 0)}, Open: true, Stroke: 2}, 80, []int{31, 32}, []int{42, 22}},
		"hairpins":      {shape{Points: []components.Vec2{v(-20, -8), v(20, 0), v(-20, 0), v(20, 8)}, Open: true, Stroke: 2}, 243 - 2*10, []int{32, 31, 32, 32}, []int{55, 32}},
		"clockwise":     {shape{Points: []components.Vec2{v(0, 0), v(20, 0), v(0, 20), v(0, 0)}}, 200, []int{34, 34}, []int{46, 46}},
		"anticlockwise": {shape{Points: []components.Vec2{v(0, 0), v(0, 20), v(20, 0)}}, 200, []int{34, 34}, []int{46, 46}},
		"concave":       {shape{Points: []components.Vec2{v(-20, 20), v(0, -20), v(20, 20), v(0, 0)}}, 400, []int{32, 24}, []int{32, 40}},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStudio(t, Scene{})
			s.w.Spawn(at(32, 32), c.shape)
			p := s.shoot().want(white, c.in...).want(black, c.out...)
			var area float64
			for i := range 64 * 64 {
				r, _, _, _ := p.At(i%64, i/64).RGBA()
				area += float64(r) / 0xffff
			}
			if math.Abs(area/c.area-1) > 0.03 {
				t.Errorf("it covers %.1f pixels, want %.1f", area, c.area)
			}
		})
	}
}

func TestTextIsPlacedByItsOriginAndSharpAtAnyResolution(t *testing.T) {
	s := newStudio(t, Scene{})
	e := s.w.Spawn(at(32, 32), components.Text{Value: "HH", Size: 20, Color: green})
	text := ecs.Get[components.Text](s.w, e)
	small, _ := s.shoot().extent(green)
	if middle := small.Min.Add(small.Max).Div(2); small.Dy() < 12 || small.Dy() > 15 || max(middle.X, middle.Y) > 33 || min(middle.X, middle.Y) < 30 {
		t.Errorf("the text covers %v, want capitals of about 14 around (32, 32)", small)
	}

	p := s.shootAt(512, 512, 1)
	large, solid := p.extent(green)
	_, empty := p.extent(black)
	if blurred := 512*512 - solid - empty; large.Dy() < 110 || large.Dy() > 120 || blurred > solid/4 {
		t.Errorf("at 8 times the size it covers %v, with %d solid and %d blurred pixels", large, solid, blurred)
	}

	text.Origin = components.V(-0.5, -0.5)
	if got, _ := s.shoot().extent(green); got.Min.X < 32 || got.Min.X > 35 || got.Min.Y < 32 || got.Min.Y > 38 {
		t.Errorf("from the top left it covers %v", got)
	}
	text.Origin, text.Value = components.V(0.5, 0.5), "HH\nH"
	if got, _ := s.shootAt(128, 128, 1).extent(green); got.Max.X > 64 || got.Max.X < 58 || got.Max.Y > 64 || got.Max.Y < 52 {
		t.Errorf("from the bottom right it covers %v", got)
	}
}

func TestTextTakesItsTurnAmongTheLayers(t *testing.T) {
	s := newStudio(t, Scene{})
	s.w.Spawn(at(32, 32), components.Text{Value: "HH", Size: 40, Color: green})
	s.w.Spawn(at(32, 32), shape{Size: components.V(64, 64), Color: blue})
	s.w.Spawn(at(16, 32), components.Scale{X: 4, Y: 8}, sprite{Image: "red", Layer: 1})
	if got, _ := s.shoot().wantBox(red, 0, 0, 32, 64).extent(green); got.Empty() {
		t.Error("the text is under the shape of its own layer")
	}
}

type glow struct{ Size int }

func TestAShaderDrawsInOrderAtItsEntity(t *testing.T) {
	s := newStudio(t, Scene{})
	shader, err := ebiten.NewShader([]byte("//kage:unit pixels\npackage main\nfunc Fragment() vec4 { return vec4(0, 1, 0, 1) }"))
	must(t, err)
	Draw(s.w, 1, func(c *Canvas, _ ecs.Entity, g *glow) {
		c.Target().DrawRectShader(g.Size, g.Size, shader, &ebiten.DrawRectShaderOptions{GeoM: c.GeoM()})
	})
	s.w.Spawn(at(8, 8), glow{16})
	s.w.Spawn(at(8, 8), sprite{Image: "red"})
	s.w.Spawn(at(24, 24), sprite{Image: "blue", Layer: 2})
	s.shootAt(128, 128, 1).want(red, 15, 15).want(green, 16, 16, 47, 16).want(blue, 44, 44).want(black, 48, 16)
}

func TestDrawSystemsEndWithTheirModuleAndAreNotDoubledByReload(t *testing.T) {
	s := newStudio(t, Scene{})
	var calls string
	install := func(name string) {
		must(t, systems.Install(s.w, name, func(m *systems.Module) { EachFrame(m, 0, func(*Canvas) { calls += name }) }))
	}
	install("a")
	install("b")
	s.shoot()
	must(t, systems.Reload(s.w))
	install("a")
	s.shoot()
	systems.Uninstall(s.w, "a")
	s.shoot()
	if calls != "ababb" {
		t.Errorf("the calls were %q, want ab, ab and b", calls)
	}
}

func TestAFaultIsShownForAWhileAndTheGameGoesOn(t *testing.T) {
	s := newStudio(t, Scene{})
	broken := errors.New("out of ink")
	Draw(s.w, 0, func(c *Canvas, _ ecs.Entity, g *glow) {
		if g.Size == 0 {
			panic(broken)
		}
		c.Sprite(components.Vec2{}, sprite{Image: "blue"})
	})
	bad := s.w.Spawn(glow{})
	s.w.Spawn(at(32, 56), glow{1})
	s.shootAt(320, 320, 1).want(blue, 160, 280).want(bannerRed, 1, 1)
	err := s.Step()
	if faults := ecs.Faults(err); !errors.Is(err, broken) || len(faults) != 1 || faults[0].Entity != bad || !strings.Contains(err.Error(), "glow") {
		t.Errorf("Step returned %v, want one fault with the type and the entity", err)
	}

	s.w.Destroy(bad)
	for range noticeSeconds*DefaultTPS + 1 {
		s.step()
	}
	s.shootAt(320, 320, 1).want(black, 1, 1)

	systems.EachTick(s.w, func(*ecs.World) { panic(broken) })
	if err := s.Step(); !errors.Is(err, broken) {
		t.Errorf("Step returned %v, want the system's fault", err)
	}
	s.shootAt(320, 320, 1).want(blue, 160, 280).want(bannerRed, 1, 1)
}
