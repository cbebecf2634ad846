package engine

import (
	"cmp"
	"fmt"
	"image"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/engine/art"
	"github.com/tendon/tendon/internal/kittest"
	"github.com/tendon/tendon/internal/race"
)

// crowd is a scene of sprites with four images in a random order, all on the screen.
type crowd struct {
	kittest.Population
	name          string
	layers        int
	sortY, turned bool
}

type member struct {
	x, y, angle  float64
	image, layer int
}

var crowdImages = [...]string{"enemy0.png", "enemy1.png", "enemy2.png", "enemy3.png"}

func (c crowd) members() []member {
	random := rand.New(rand.NewPCG(1, 2))
	members := make([]member, c.N)
	for i := range members {
		members[i] = member{random.Float64() * 1280, random.Float64() * 720, random.Float64() * 6, random.IntN(4), random.IntN(cmp.Or(c.layers, 1))}
	}
	return members
}

func (c crowd) game(t testing.TB) *Game {
	g := newGame(t, Config{Width: 1280, Height: 720, Scenes: []Scene{{Name: "crowd", Layers: map[int]Layer{0: {SortY: c.sortY}}}}})
	w := g.World()
	for _, name := range crowdImages {
		art.SetImage(w, name, stripes(red))
	}
	members := c.members()
	c.Spawn(t, w, func(i int) []any {
		m := members[i]
		parts := []any{at(m.x, m.y), sprite{Image: crowdImages[m.image], Layer: m.layer}}
		if c.turned {
			parts = append(parts, components.Rotation{Angle: m.angle})
		}
		return parts
	})
	return g
}

// BenchmarkDraw times the processor's part of a frame. The baseline makes one
// DrawImage call per sprite, and neither culls, sorts nor smooths.
func BenchmarkDraw(b *testing.B) {
	needDisplay(b)
	var crowds []crowd
	for _, p := range kittest.Populations(16, 1000, 100_000) {
		crowds = append(crowds, crowd{Population: p, name: "Layers", layers: 4},
			crowd{Population: p, name: "SortY", sortY: true}, crowd{Population: p, name: "Turned", layers: 4, turned: true})
	}
	for _, c := range crowds {
		name := fmt.Sprint(c.name, "/", c.Population)
		b.Run(name+"/bare", func(b *testing.B) {
			members := c.members()
			var images [len(crowdImages)]*ebiten.Image
			for i := range images {
				images[i] = ebiten.NewImageFromImage(stripes(red))
			}
			timeFrames(b, c.N, func() {}, func(screen *ebiten.Image) {
				screen.Fill(black)
				options := ebiten.DrawImageOptions{Filter: ebiten.FilterLinear}
				for _, m := range members {
					options.GeoM.Reset()
					options.GeoM.Translate(-4, -4)
					if c.turned {
						options.GeoM.Rotate(m.angle)
					}
					options.GeoM.Translate(m.x, m.y)
					screen.DrawImage(images[m.image], &options)
				}
			})
		})
		b.Run(name+"/tendon", func(b *testing.B) {
			g := c.game(b)
			timeFrames(b, c.N, func() { must(b, g.Step()) }, g.Draw)
		})
	}
}

// timeFrames times draw alone: the tick before it and the GPU's work after it
// are left out.
func timeFrames(b *testing.B, sprites int, tick func(), draw func(*ebiten.Image)) {
	screen := ebiten.NewImageWithOptions(image.Rect(0, 0, 1280, 720), &ebiten.NewImageOptions{Unmanaged: true})
	defer screen.Deallocate()
	const warmUp = 4
	var spent time.Duration
	for i := range warmUp + b.N {
		if i == warmUp {
			spent = 0
			b.ResetTimer()
		}
		tick()
		began := time.Now()
		draw(screen)
		spent += time.Since(began)
		screen.At(0, 0) // waits for the GPU, which may be this processor
		display.nextFrame()
	}
	b.ReportMetric(float64(spent)/float64(b.N), "ns/op")
	b.ReportMetric(float64(spent)/float64(b.N*sprites), "ns/sprite")
}

func TestASteadyFrameAllocatesNothingInOurCode(t *testing.T) {
	needDisplay(t)
	if race.Enabled {
		t.Skip("the race detector allocates")
	}
	g := crowd{Population: kittest.Population{N: 2000, Kinds: 1}, layers: 3, sortY: true, turned: true}.game(t)
	w := g.World()
	Draw(w, 1, func(c *Canvas, _ ecs.Entity, _ *glow) { c.Shape(components.Vec2{}, shape{Radius: 9, Stroke: 2}) })
	EachFrame(w, 2, func(c *Canvas) { c.Sprite(components.V(9, 9), sprite{Image: crowdImages[0]}) })
	parent := w.Spawn(at(50, 50), glow{}, shape{Size: components.V(9, 9)})
	w.Spawn(ecs.ChildOf(parent), components.Text{Value: "steady"})
	screen := ebiten.NewImage(1280, 720)
	frames := func(n int) {
		for range n {
			must(t, g.Update())
			g.Draw(screen)
			display.nextFrame()
		}
	}
	frames(5)
	defer func(rate int) { runtime.MemProfileRate = rate }(runtime.MemProfileRate)
	runtime.MemProfileRate = 1
	before := ourAllocations()
	frames(10)
	for site, n := range ourAllocations() {
		if n > before[site] {
			t.Errorf("%s made %d allocations in 10 frames", site, n-before[site])
		}
	}
}

// ourAllocations counts by function what this module has allocated, itself or
// through the standard library, leaving out tests and Ebitengine's own.
func ourAllocations() map[string]int64 {
	runtime.GC()
	runtime.GC()
	n, _ := runtime.MemProfile(nil, true)
	records := make([]runtime.MemProfileRecord, n+1000)
	n, _ = runtime.MemProfile(records, true)
	counts := map[string]int64{}
	for _, record := range records[:n] {
		frames := runtime.CallersFrames(record.Stack())
		frame, more := frames.Next()
		for more && !strings.HasPrefix(frame.Function, "github.com/") {
			frame, more = frames.Next()
		}
		if strings.Contains(frame.Function, "/tendon/") && !strings.HasSuffix(frame.File, "_test.go") {
			counts[frame.Function] += record.AllocObjects
		}
	}
	return counts
}
