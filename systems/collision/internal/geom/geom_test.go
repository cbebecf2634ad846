package geom

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tendon/tendon/components"
)

// anyShape returns a shape near the origin. Half lie on a coarse grid, where
// edges and corners coincide.
func anyShape(t *testing.T, r *rand.Rand) *Shape {
	number := func(n int) float64 { return r.Float64() * float64(n) }
	angle, scale := number(7), vec{X: number(4) - 2, Y: 0.5 + number(1)}
	if r.IntN(2) == 0 {
		number = func(n int) float64 { return float64(r.IntN(n)) }
		angle, scale = 0, vec{X: 1, Y: 1}
	}
	var c components.Collider
	switch r.IntN(3) {
	case 0:
		c.Radius = number(5)
	case 1:
		c.Size = vec{X: 2 * number(5), Y: 2 * number(5)}
	default:
		n := 3 + r.IntN(5)
		for i := range n {
			c.Points = append(c.Points, components.Polar(2*math.Pi*(float64(i)+r.Float64()/2)/float64(n), 4))
		}
		if r.IntN(2) == 0 {
			slices.Reverse(c.Points)
		}
	}
	at := components.NewTransform(vec{X: number(16), Y: number(16)}, angle, scale)
	s := new(Shape)
	if err := Check(&c); err != nil || !s.Place(&c, &at) {
		t.Fatalf("cannot place %v: %v", c, err)
	}
	return s
}

func moved(s *Shape, d vec) *Shape {
	m := new(Shape)
	m.SetMoved(s, d)
	return m
}

// gap returns the distance between two shapes that do not cross, from their points alone.
func gap(a, b *Shape) float64 {
	points := func(s *Shape) []vec {
		if s.kind == circle {
			return []vec{s.center}
		}
		return s.AppendPoints(nil)
	}
	least := math.Inf(1)
	for _, sides := range [][2][]vec{{points(a), points(b)}, {points(b), points(a)}} {
		for i, from := range sides[0] {
			edge := sides[0][(i+1)%len(sides[0])].Sub(from)
			for _, p := range sides[1] {
				along := min(max(p.Sub(from).Dot(edge)/max(edge.LenSq(), 1e-300), 0), 1)
				least = min(least, p.Dist(from.Add(edge.Scale(along))))
			}
		}
	}
	return least - a.radius - b.radius
}

func TestOverlapGivesTheShortestWayOut(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	overlaps := 0
	for range 30000 {
		a, b := anyShape(t, r), anyShape(t, r)
		c, ok := Overlap(a, b)
		if back, okBack := Overlap(b, a); ok != okBack || ok && math.Abs(back.Depth-c.Depth) > 1e-9 {
			t.Fatalf("%v and %v overlap by %v one way and %v the other", a, b, c, back)
		}
		if !ok {
			if gap(a, b) < -2*Slop {
				t.Fatalf("the overlap of %v and %v is missed", a, b)
			}
			continue
		}
		overlaps++
		out := moved(a, c.Normal.Scale(c.Depth))
		if _, still := Overlap(out, b); still || math.Abs(gap(out, b)) > Slop {
			t.Fatalf("%v does not put %v beside %v", c, a, b)
		}
		if _, still := Overlap(moved(a, components.Polar(r.Float64()*7, max(c.Depth-3*Slop, 0))), b); !still {
			t.Fatalf("there is a shorter way than %v for %v out of %v", c, a, b)
		}
	}
	if overlaps < 3000 {
		t.Fatalf("only %d overlaps were tried", overlaps)
	}
}

func TestCastStopsAtTheFirstTouch(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	hits := 0
	for range 30000 {
		a, b := anyShape(t, r), anyShape(t, r)
		d := vec{X: float64(r.IntN(9)-4) * 5, Y: float64(r.IntN(9)-4) * 5}
		hit, ok := Cast(a, d, b)
		if _, inside := Overlap(a, b); inside != hit.Inside {
			t.Fatalf("%v by %v at %v: %+v, but inside is %v", a, d, b, hit, inside)
		} else if inside {
			continue
		}
		free := 1.0
		if ok {
			hits++
			free = hit.Time
			there := moved(a, d.Scale(free))
			if g := gap(there, b); math.Abs(g) > 1e-4 || math.Abs(hit.Normal.Len()-1) > 1e-9 || hit.Normal.Dot(d) > 1e-9 {
				t.Fatalf("%v by %v at %v: %+v leaves a gap of %g", a, d, b, hit, g)
			}
			if _, _, dist := b.Closest(Meeting(there, b, hit.Normal)); math.Abs(dist) > 1e-3 {
				t.Fatalf("%v by %v at %v: %+v meets %g from the surface", a, d, b, hit, dist)
			}
		}
		for i := range 21 {
			if c, _ := Overlap(moved(a, d.Scale(free*float64(i)/20)), b); c.Depth > 2*Slop {
				t.Fatalf("%v by %v passes through %v before %+v", a, d, b, hit)
			}
		}
	}
	if hits < 2000 {
		t.Fatalf("only %d hits were tried", hits)
	}
}

func TestCheckNamesWhatIsWrong(t *testing.T) {
	v := components.V
	for want, c := range map[string]components.Collider{
		"more than one":  {Radius: 1, Size: v(1, 1)},
		"Radius of -1":   {Radius: -1},
		"Radius of NaN":  {Radius: math.NaN()},
		"Size of (+Inf":  {Size: v(math.Inf(1), 1)},
		"Points[1]; kee": {Points: []vec{v(0, 0), v(1e13, 0), v(0, 1)}},
		"no area":        {Points: []vec{v(0, 0), v(1, 1)}},
		"dent":           {Points: []vec{v(0, 0), v(4, 0), v(1, 1), v(0, 4)}},
		"at most 256":    {Points: make([]vec, 257)},
	} {
		if err := Check(&c); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want it to say %q", err, want)
		}
	}
}

func TestPolygonMayRepeatPointsAndHaveStraightCorners(t *testing.T) {
	v := components.V
	c := components.Collider{Points: []vec{v(0, 0), v(2, 0), v(4, 0), v(4, 0), v(4, 4), v(0, 4), v(0, 0)}}
	var s Shape
	if at := components.Identity(); Check(&c) != nil || !s.Place(&c, &at) {
		t.Fatal("refused:", Check(&c))
	}
	if point, normal, dist := s.Closest(v(3, -2)); point != v(3, 0) || normal != v(0, -1) || dist != 2 {
		t.Errorf("closest is %v facing %v, %g away", point, normal, dist)
	}
}
