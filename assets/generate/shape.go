package main

import "math"

type point struct{ x, y float64 }

// A shape is a set of closed outlines. They all wind one way, so those that overlap unite.
type shape [][]point

// poly joins x, y pairs with straight lines.
func poly(xy ...float64) shape {
	outline := points(xy)
	area := 0.0
	for i, p := range outline {
		q := outline[(i+1)%len(outline)]
		area += p.x*q.y - q.x*p.y
	}
	if area < 0 {
		for i, j := 0, len(outline)-1; i < j; i, j = i+1, j-1 {
			outline[i], outline[j] = outline[j], outline[i]
		}
	}
	return shape{outline}
}

// curve is poly with its corners rounded off. A pair given twice stays sharp.
func curve(xy ...float64) shape {
	control := points(xy)
	var out []float64
	for i, b := range control {
		a, c := control[(i+len(control)-1)%len(control)], control[(i+1)%len(control)]
		for t := 0.0; t < 1; t += 1.0 / 16 {
			wa, wc := (1-t)*(1-t)/2, t*t/2
			out = append(out, a.x*wa+b.x*(1-wa-wc)+c.x*wc, a.y*wa+b.y*(1-wa-wc)+c.y*wc)
		}
	}
	return poly(out...)
}

func rect(x, y, w, h float64) shape { return poly(x, y, x+w, y, x+w, y+h, x, y+h) }

func disc(x, y, r float64) shape { return oval(x, y, r, r) }

func oval(x, y, rx, ry float64) shape {
	var out []float64
	for i := range 64 {
		sin, cos := math.Sincos(float64(i) * math.Pi / 32)
		out = append(out, x+rx*cos, y+ry*sin)
	}
	return poly(out...)
}

// line strokes a path of x, y pairs, with square ends and cut corners.
func line(width float64, xy ...float64) shape {
	path := points(xy)
	var s shape
	var last point
	for i := range len(path) - 1 {
		a, b := path[i], path[i+1]
		k := width / 2 / math.Hypot(b.x-a.x, b.y-a.y)
		d := point{(b.x - a.x) * k, (b.y - a.y) * k}
		if i > 0 {
			s = join(s, poly(a.x-last.y, a.y+last.x, a.x-d.y, a.y+d.x, a.x+last.y, a.y-last.x, a.x+d.y, a.y-d.x))
		} else {
			a = point{a.x - d.x, a.y - d.y}
		}
		if i == len(path)-2 {
			b = point{b.x + d.x, b.y + d.y}
		}
		s = join(s, poly(a.x-d.y, a.y+d.x, b.x-d.y, b.y+d.x, b.x+d.y, b.y-d.x, a.x+d.y, a.y-d.x))
		last = d
	}
	return s
}

func join(shapes ...shape) shape {
	var all shape
	for _, s := range shapes {
		all = append(all, s...)
	}
	return all
}

// through returns the shape with every point passed through f.
func (s shape) through(f func(p point) point) shape {
	out := make(shape, len(s))
	for i, outline := range s {
		for _, p := range outline {
			out[i] = append(out[i], f(p))
		}
	}
	return out
}

func (s shape) moved(dx, dy float64) shape {
	return s.through(func(p point) point { return point{p.x + dx, p.y + dy} })
}

func (s shape) bounds() (lo, hi point) {
	lo, hi = s[0][0], s[0][0]
	for _, outline := range s {
		for _, p := range outline {
			lo, hi = point{min(lo.x, p.x), min(lo.y, p.y)}, point{max(hi.x, p.x), max(hi.y, p.y)}
		}
	}
	return lo, hi
}

func points(xy []float64) []point {
	out := make([]point, len(xy)/2)
	for i := range out {
		out[i] = point{xy[2*i], xy[2*i+1]}
	}
	return out
}
